// Package colour finds the colours of markup, JavaScript and CSS with the generated tokenizers.
package colour

import (
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/lexer"
)

// Colour is the number of a class in the stepper's style sheet, such as "c1".
type Colour int

// The colours.
const (
	Plain Colour = iota
	Tag
	Attribute
	Directive
	String
	Keyword
	Literal
	Faint
)

// A Brush is called for each piece that is not plain, in order, with offsets in bytes.
type Brush func(c Colour, start, end int)

// shifted returns a brush for a text that starts at an offset.
func (paint Brush) shifted(by int) Brush {
	return func(c Colour, start, end int) { paint(c, start+by, end+by) }
}

// Markup paints a template or a component, with the code in it.
func (paint Brush) Markup(src string, mode lexer.Mode) {
	tag, inDirective := "", false
	for token := range lexer.Tokens(src, lexer.Options{Mode: mode}) {
		text, start, end := token.In(src), int(token.Start), int(token.End)
		switch token.Kind {
		case lexer.StartTag, lexer.EndTag:
			tag = text
			paint(Tag, start, end)
		case lexer.TagClose, lexer.SelfClose:
			paint(Tag, start, end)
		case lexer.AttrName:
			inDirective = false
			paint(Attribute, start, end)
		case lexer.DirectiveName, lexer.Colon, lexer.Argument, lexer.Dot, lexer.Modifier, lexer.OpenDelimiter, lexer.CloseDelimiter:
			inDirective = true
			paint(Directive, start, end)
		case lexer.Value:
			if inDirective && len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
				paint.shifted(start + 1).Script(text[1 : len(text)-1])
			} else if !inDirective {
				paint(String, start, end)
			}
		case lexer.Expression:
			paint.shifted(start).Script(text)
		case lexer.CharRef:
			paint(Literal, start, end)
		case lexer.Text:
			switch tag {
			case "<script":
				paint.shifted(start).Script(text)
			case "<style":
				paint.shifted(start).Style(text)
			}
		case lexer.Space, lexer.Equals, lexer.BOM:
		default:
			paint(Faint, start, end)
		}
	}
}

// Script paints JavaScript or TypeScript. With no parser to ask, it takes a slash
// for the start of a regular expression wherever no operand comes before it.
func (paint Brush) Script(src string) {
	s := js.NewScanner(src)
	s.Flags |= js.FlagModule
	var (
		memory  [64]js.Token
		braces  []js.Kind // what opened each: LBrace or TemplateHead
		before  js.Kind
		operand bool
	)
	for !s.Done() {
		for _, t := range s.Scan(memory[:0]) {
			c := Plain
			switch t.Kind {
			case js.Name:
				c = nameColour(src[t.Start:t.End], before, src[t.End:])
			case js.String, js.OpenString, js.TemplateTail, js.OpenTemplate, js.Regexp:
				c = String
			case js.Number, js.BigInt:
				c = Literal
			case js.LineComment, js.BlockComment, js.OpenComment, js.LineBreak: // the last may be a comment
				if strings.TrimSpace(src[t.Start:t.End]) != "" {
					paint(Faint, t.Start, t.End)
				}
				continue
			case js.TemplateHead:
				c, braces = String, append(braces, t.Kind)
			case js.LBrace:
				braces = append(braces, t.Kind)
			case js.RBrace: // the scanner yields here, as it does after a slash
				if top := len(braces) - 1; top >= 0 {
					if braces[top] == js.TemplateHead {
						s.Seek(t.Start, js.StateInTemplate)
					}
					braces = braces[:top]
				}
			case js.Product:
				if src[t.Start] == '/' && !operand && before != js.Less {
					s.Seek(t.Start, js.StateInRegexp)
				}
			default:
			}
			if c != Plain {
				paint(c, t.Start, t.End)
			}
			before = t.Kind
			operand = c == String || c == Literal || t.Kind == js.Name && c != Keyword || t.Kind == js.RParen || t.Kind == js.RBracket
		}
	}
}

func nameColour(name string, before js.Kind, rest string) Colour {
	switch {
	case before == js.Dot || before == js.QuestionDot || strings.HasPrefix(rest, ":"):
	case name == "true" || name == "false" || name == "null" || name == "undefined" || name == "this":
		return Literal
	case jstext.IsKeyword(name) || jstext.IsStrictKeyword(name) || name == "await" || name == "async" || name == "as" || name == "from":
		return Keyword
	}
	if strings.HasPrefix(rest, "(") {
		return Directive
	}
	return Plain
}

// Style paints CSS.
func (paint Brush) Style(src string) {
	var pending []css.Token // whether they are a selector or a declaration shows at their end
	flush := func(selector bool) {
		inValue := false
		for _, t := range pending {
			inValue = inValue || t.Kind == css.Colon
			switch {
			case t.Kind == css.Comment || t.Kind == css.OpenComment:
				paint(Faint, t.Start, t.End)
			case t.Kind == css.String || t.Kind == css.URL:
				paint(String, t.Start, t.End)
			case t.Kind == css.AtKeyword:
				paint(Keyword, t.Start, t.End)
			case t.Kind == css.Whitespace:
			case selector:
				paint(Tag, t.Start, t.End)
			case t.Kind == css.Number || t.Kind == css.Dimension || t.Kind == css.Percentage || t.Kind == css.Hash:
				paint(Literal, t.Start, t.End)
			case t.Kind == css.Function:
				paint(Directive, t.Start, t.End-len("("))
			case !inValue:
				paint(Attribute, t.Start, t.End)
			}
		}
		pending = pending[:0]
	}
	for t := range css.NewScanner(src).All() {
		if t.Kind == css.LBrace || t.Kind == css.RBrace || t.Kind == css.Semicolon {
			flush(t.Kind == css.LBrace)
		} else {
			pending = append(pending, t)
		}
	}
	flush(true)
}
