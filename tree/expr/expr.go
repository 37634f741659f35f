// Package expr reads the JavaScript and TypeScript in Vue templates. It accepts
// what Vue's compiler accepts, and gives typed trees whose ranges are in the
// file, also where the code has character references.
//
// There are three ways in. [Parser.Check] adds Vue's errors in expressions to
// those of tree.Parse. [Analyze] parses all the code in a template and resolves
// its names. [Parse] reads one piece of code.
package expr

import (
	"strings"

	"github.com/vuelex/vuelex/internal/entity"
	"github.com/vuelex/vuelex/internal/jstext"
	"github.com/vuelex/vuelex/tree"
)

// InvalidExpression is the code of this package's diagnostics. Their range is
// the offending token, and Related is the whole piece of code.
const InvalidExpression tree.Code = "invalid-expression"

// A Parser reuses its memory from one call to the next, so each result is valid
// only until the next call. The zero value is ready. It is not safe for concurrent use.
type Parser struct {
	Limits tree.Limits

	parser   parser
	resolver resolver
}

// Parse reads a piece of src that stands at the given place.
//
// The result is a *Params for tree.InParameters, a *Block for a handler with a
// semicolon, and otherwise an Expr. It is nil for blank code, and with an error,
// which is a *tree.ErrorList or wraps tree.ErrLimit.
func Parse(src string, code tree.Piece, place tree.Place) (Node, error) {
	return new(Parser).Parse(src, code, place)
}

// Parse is like the function Parse.
func (p *Parser) Parse(src string, code tree.Piece, place tree.Place) (Node, error) {
	p.parser.arena.reset()
	root, problem, err := p.read(src, code, place)
	if problem != nil {
		return nil, &tree.ErrorList{Diagnostics: []tree.Diagnostic{*problem}}
	}
	return root, err
}

// Check is for tree.Options.CheckExpression.
func (p *Parser) Check(src string, code tree.Piece, place tree.Place) (*tree.Diagnostic, error) {
	if isWord(code.Content) {
		return nil, nil
	}
	p.parser.arena.reset()
	_, problem, err := p.read(src, code, place)
	return problem, err
}

// read adds the tree of a piece to the arena.
func (p *Parser) read(src string, code tree.Piece, place tree.Place) (Node, *tree.Diagnostic, error) {
	text := source{Range: code.Range, text: code.Content, shifts: p.parser.code.shifts[:0]}
	switch place {
	case tree.InArgument:
		text.Start = min(text.Start+1, text.End)
		text.End = min(text.Start+int32(len(text.text)), text.End)
	case tree.InInterpolation:
		text.align(src, entity.InText)
	default:
		text.align(src, entity.InAttribute)
	}
	form := expressionForm
	if place == tree.InParameters {
		form = parametersForm
	} else if place == tree.InHandler && strings.IndexByte(code.Content, ';') >= 0 {
		form = statementsForm
	}
	if isWord(code.Content) && jstext.TrimStart(code.Content) != "" {
		return p.parser.wholeWord(text, form), nil, nil
	}
	return p.readSource(text, form, code.Range)
}

func (p *Parser) readSource(text source, form form, whole Range) (Node, *tree.Diagnostic, error) {
	if jstext.TrimStart(text.text) == "" {
		return nil, nil, nil
	}
	if p.parser.maxDepth = p.Limits.ExpressionDepth; p.parser.maxDepth <= 0 {
		p.parser.maxDepth = p.Limits.WithDefaults().ExpressionDepth
	}
	root := p.parser.parse(text, form)
	if root != nil || p.parser.refusal != nil {
		return root, nil, p.parser.refusal
	}
	return nil, &tree.Diagnostic{Code: InvalidExpression, Range: p.parser.culprit, Message: p.parser.message(), Related: whole}, nil
}

// isWord reports whether Vue 3 takes code for one name without parsing it. That
// goes for keywords too, and for any character from U+00A0 on.
func isWord(code string) bool {
	for i := range len(code) {
		if !wordByte[code[i]] || code[i] == 0xC2 && i+1 < len(code) && code[i+1] < 0xA0 {
			return false
		}
	}
	return code != "" && code[0]-'0' >= 10
}

var wordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '$' || isWordChar(byte(c))
	}
	return table
}()

// isWordChar is \w in a regular expression.
func isWordChar(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' }

// wholeWord returns the tree of code for which isWord holds.
func (p *parser) wholeWord(code source, form form) Node {
	if form == parametersForm {
		return p.onlyParam(put(&p.idents, Ident{code.Range, code.text}))
	}
	switch code.text {
	case "true", "false":
		return put(&p.literals, Literal{code.Range, Boolean, code.text})
	case "null":
		return put(&p.literals, Literal{code.Range, Null, code.text})
	case "this":
		return put(&p.literals, Literal{code.Range, Keyword, code.text})
	}
	return put(&p.idents, Ident{code.Range, code.text})
}
