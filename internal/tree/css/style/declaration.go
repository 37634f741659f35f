package style

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/message"
)

// colonCount has the colons of a statement: all, and those outside brackets.
type colonCount struct{ all, outer int }

const noLineComments = `CSS has no "//" comments: write /* … */`

func (r *reader) declaration(tokens []css.Token, colons colonCount, isCustom bool) {
	var property string
	var value []css.Token
	if colons.outer > 0 && tokens[0].Kind == css.Ident && tokens[1].Kind == css.Colon {
		property, value = r.scanner.Text(tokens[0]), tokens[2:]
	} else if property, value = r.oddProperty(tokens, colons); property == "" {
		return
	}
	if colons.all > 1 && !isCustom {
		r.checkColons(value)
	}
	if len(value) == 0 {
		return
	}
	if r.binds {
		r.bind(rangeOf(value[0], value[len(value)-1]))
	}
	if r.scoping() && (strings.HasSuffix(property, "animation") || strings.HasSuffix(property, "animation-name")) {
		r.noteAnimations(property, value)
	}
}

// oddProperty reads a declaration that does not start with a name and a colon.
// Vue lets signs stand around the name, as old browser hacks have them, but no second word.
func (r *reader) oddProperty(tokens []css.Token, colons colonCount) (property string, value []css.Token) {
	start := slices.IndexFunc(tokens, isWord)
	if colons.outer == 0 || start < 0 {
		r.notDeclaration(trimBlanks(tokens))
		return "", nil
	}
	end := start
	for depth := 0; end < len(tokens) && (depth > 0 || tokens[end].Kind != css.Colon && !isBlank(tokens[end].Kind)); end++ {
		depth += parenStep(tokens[end])
	}
	property = r.Source[tokens[start].Start:tokens[end-1].End]
	for i, t := range tokens[end:] {
		if t.Kind == css.Colon {
			return property, tokens[end+i+1:]
		}
		if isWord(t) && strings.ContainsFunc(r.scanner.Text(t), func(c rune) bool { return c < 0x80 && casing.IsWordByte(byte(c)) }) {
			r.notDeclaration(tokens[:end])
			return "", nil
		}
	}
	return property, nil
}

func (r *reader) notDeclaration(tokens []css.Token) {
	at := rangeOf(tokens[0], tokens[len(tokens)-1])
	if text := at.In(r.Source); strings.HasPrefix(text, "//") {
		r.report(at, noLineComments)
	} else {
		r.report(at, `"`+message.Clip(text)+`" is neither a declaration nor a rule: it lacks a ":" and a value, or a block`)
	}
}

// checkColons reports a colon in a value, which tells of a semicolon that is missing before it.
func (r *reader) checkColons(value []css.Token) {
	depth := 0
	for i, t := range value {
		switch depth += parenStep(t); {
		case t.Kind != css.Colon || depth != 0:
		case i > 0 && r.scanner.Text(value[i-1]) == "progid": // the filters of Internet Explorer
		default:
			// What stands before the colon is the next property, and before that the value ends.
			before := trimBlanks(value[:i])
			for len(before) > 0 && !isBlank(before[len(before)-1].Kind) {
				before = before[:len(before)-1]
			}
			if before = trimBlanks(before); len(before) > 0 {
				r.report(rangeOf(before[len(before)-1], before[len(before)-1]), `a ";" is missing after this value`)
			} else {
				r.report(rangeOf(t, t), `a value cannot have a ":" here: remove it, or end the declaration before it with ";"`)
			}
			return
		}
	}
}

// parenStep is 1 for a token that opens parentheses, and -1 for one that closes them.
func parenStep(t css.Token) int {
	switch t.Kind {
	case css.Function, css.LParen:
		return 1
	case css.RParen:
		return -1
	}
	return 0
}

func isWord(t css.Token) bool {
	switch t.Kind {
	case css.Ident, css.Function, css.Hash, css.Number, css.Percentage, css.Dimension, css.Delim, css.Comma, css.CDO, css.CDC, css.URL, css.BadURL:
		return true
	}
	return false
}
