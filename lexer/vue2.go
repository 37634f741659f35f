package lexer

import (
	"strings"

	"github.com/vuelex/vuelex/generated/vue2"
	"github.com/vuelex/vuelex/internal/jstext"
)

// vue2Tokens gives the whitespace around a template, which Vue 2 trims, as Space.
func vue2Tokens(src string, yield func(Token) bool) {
	var (
		scanner vue2.Scanner
		memory  [batchTokens]vue2.Token
	)
	content := strings.TrimPrefix(src, "\uFEFF") // to JavaScript the mark is whitespace too
	end := len(src) - len(content) + len(jstext.TrimEnd(content))
	scanner.Reset(src[:end])
	for batch := memory[:0]; !scanner.Done(); {
		batch = scanner.Scan(batch[:0])
		for _, t := range batch {
			if !yield(Token{Range{int32(t.Start), int32(t.End)}, vue2Kinds[t.Kind]}) {
				return
			}
		}
	}
	if end < len(src) {
		yield(Token{Range{int32(end), int32(len(src))}, Space})
	}
}

// vue2Kinds has the public kind for each of the machine's, which tell apart what only the tree needs to.
var vue2Kinds = [...]Kind{
	vue2.BOM:  BOM,
	vue2.Text: Text, vue2.RawText: Text, vue2.Tail: Text, vue2.UnclosedRaw: Text,
	vue2.Space: Space, vue2.Newline: Space,
	vue2.TagOpen: TagOpen, vue2.EndTagOpen: EndTagOpen, vue2.RawEndTagOpen: EndTagOpen,
	vue2.TagName: TagName, vue2.TagClose: TagClose, vue2.SelfClose: SelfClose,
	vue2.AttrName: AttrName, vue2.BracketedName: AttrName,
	vue2.Equals: Equals, vue2.Quote: Quote, vue2.Value: Value,
	vue2.CommentOpen: CommentOpen, vue2.CommentText: CommentText, vue2.CommentClose: CommentClose,
	vue2.Declaration: Declaration,
	vue2.Junk:        Dropped, vue2.Unfinished: Dropped,
}
