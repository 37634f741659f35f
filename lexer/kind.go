package lexer

import "github.com/vuelex/vuelex/generated/vue3"

// Kind is a kind of token.
type Kind uint8

// The kinds of token. Vue 2 has no tokens for interpolations, references,
// CDATA or the parts of a directive: it finds those later, or never.
const (
	TooLarge       Kind = iota // the rest of an input that needs too much memory; empty, and the only token, from 2 GiB on
	BOM                        // a byte order mark at the start of the input
	Text                       // text
	CharRef                    // a character reference, in text or in a value
	OpenDelimiter              // the start of an interpolation
	Expression                 // all between the delimiters of an interpolation
	CloseDelimiter             // the end of an interpolation
	StartTag                   // "<" and a name
	EndTag                     // "</" and a name, with any whitespace between them
	TagClose                   // the ">" of a start or end tag
	SelfClose                  // "/>", with any whitespace inside it
	Space                      // whitespace in a tag
	Slash                      // a "/" in a tag that does not close it
	AttrName                   // the name of a plain attribute
	DirectiveName              // "v-name", or one of the shorthands ":", "@", "#" and "."
	Colon                      // the colon between a directive's name and its argument
	Argument                   // a directive's argument, with any brackets
	Dot                        // the dot before a modifier
	Modifier                   // a directive's modifier
	Equals                     // the "=" before a value
	Value                      // a value with its quotes, or the part of it on one side of a CharRef
	CommentOpen                // "<!--", or the "</" of an end tag whose name starts with no letter
	CommentText                // the inside of a comment
	CommentClose               // the end of a comment
	CDATAOpen                  // "<![CDATA["
	CDATAText                  // the inside of a CDATA section
	CDATAClose                 // "]]>"
	Declaration                // a whole declaration, such as a doctype
	Instruction                // a whole processing instruction
	Dropped                    // faulty input that Vue passes over
)

// String returns the kind's name.
func (k Kind) String() string {
	if k == TooLarge {
		return "TooLarge"
	}
	return vue3.Kind(k).String() // the values are those of the generated package
}
