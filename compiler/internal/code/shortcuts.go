package code

import (
	"github.com/vuelex/vuelex/internal/base/jstext"
	lex "github.com/vuelex/vuelex/internal/generated/usual"
	"github.com/vuelex/vuelex/internal/tree/js/global"
	"github.com/vuelex/vuelex/tree"
)

// describeUsual only buys speed. It gives what describe would, without parsing, or declines.
func (t *Table) describeUsual(e *Expr) bool {
	text, found := e.Text, &t.usual
	if len(text) >= t.longestUsual || !found.Read(text, e.place == tree.InParameters) {
		return false
	}
	if len(found.Names) == 0 {
		e.Word = text == "true" || text == "false" || text == "null"
		e.Shape = t.usualShape()
		return true
	}
	names := t.names.Make(len(found.Names))
	varies := false
	for i := range names {
		n, token := &names[i], &found.Names[i]
		n.Text, n.Start, n.End = text[token.Start:token.End], int32(token.Start), int32(token.End)
		n.shorthand = token.Kind == lex.Shorthand
		switch {
		case token.Kind == lex.Property:
		case token.Kind == lex.Parameter:
			n.Role = Declared
		case !global.InEither(n.Text):
			n.Role, varies = Free, true
		case n.Text == "require":
			return false
		default:
			n.Role = Global
		}
	}
	switch word := len(names[0].Text) == len(text); {
	case e.place == tree.InParameters:
		e.Word = word
	case word:
		e.Word = true
		if text != "undefined" {
			e.Shape, e.variable = Path, true
		}
	case !varies, len(names) == 1 && jstext.Trim(text) == names[0].Text:
		return false // whether it varies, or is a variable, takes a closer look
	default:
		e.Shape = t.usualShape()
	}
	e.Names, e.varies = names, varies
	return true
}

func (t *Table) usualShape() Shape {
	switch found := &t.usual; {
	case found.IsOperation() || !found.IsMember():
		return Other
	case found.IsOptional():
		return Chain
	}
	return Path
}
