// Package expr reads the JavaScript and TypeScript in Vue templates. It accepts
// what Vue's compiler accepts, and gives trees of package js whose ranges are
// in the file, also where the code has character references.
//
// There are three ways in. [Parser.Check] adds Vue's errors in expressions to
// those of tree.Parse. [Analyze] parses all the code in a template and resolves
// its names. [Parse] reads one piece of code.
//
// Diagnostics have the code [tree.InvalidExpression]. Their range is the
// offending token, and Related is the whole piece of code.
package expr

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/tree/js/usual"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/js"
)

// Range is a span of the file in bytes. It covers the code as it is written:
// the range of the operation in "a &amp;&amp; b" is 14 bytes long.
type Range = tree.Range

// A Parser reuses its memory from one call to the next, so each result is valid
// only until the next call. The zero value is ready. It is not safe for concurrent use.
type Parser struct {
	// Limits apply to Parse and Check. An analysis takes them from its options.
	Limits tree.Limits

	// Recover has Parse give a tree along with a syntax error, as js.Options.Recover
	// describes. An analysis takes that from its options too.
	Recover bool

	parser   parser
	usual    usual.Reader
	resolver resolver
	result   Analysis
	problems []problem
	refusal  error
	meter    budget.Meter
	lists    budget.Gauge[Expression] // counts those of result and problems
	unswept  int                      // bytes of code, since parseAlone last reset the arena
}

// Parse reads a piece of src that stands at the given place.
//
// The result is a *js.Params for tree.InParameters, a *js.Block for a handler with a
// semicolon, and otherwise a js.Expr. It is nil for blank code, and with an error,
// which is a *tree.ErrorList or wraps tree.ErrLimit.
func Parse(src string, code tree.Piece, place tree.Place) (js.Node, error) {
	return new(Parser).Parse(src, code, place)
}

// Parse is like the function Parse.
func (p *Parser) Parse(src string, code tree.Piece, place tree.Place) (js.Node, error) {
	return p.parse(src, code, place, p.Limits)
}

func (p *Parser) parse(src string, code tree.Piece, place tree.Place, limits tree.Limits) (js.Node, error) {
	p.parser.recovers = p.Recover
	root, diagnostic, err := p.parseAlone(src, code, place, limits)
	if diagnostic != nil {
		return root, &tree.ErrorList{Diagnostics: []tree.Diagnostic{*diagnostic}}
	}
	return root, err
}

// Check is for tree.Options.CheckExpression.
func (p *Parser) Check(src string, code tree.Piece, place tree.Place) (*tree.Diagnostic, error) {
	if p.isPlain(code.Content, place) {
		return nil, nil
	}
	p.parser.recovers = false
	_, diagnostic, err := p.parseAlone(src, code, place, p.Limits)
	return diagnostic, err
}

// sweepAfter is how many bytes of code leave their nodes in the arena. Taking
// them back after each piece would cost as much as parsing a short one.
const sweepAfter = 512

func (p *Parser) parseAlone(src string, code tree.Piece, place tree.Place, limits tree.Limits) (_ js.Node, _ *tree.Diagnostic, err error) {
	stage := p.meter.Begin(budget.In(&limits), limits.MemoryBytes)
	defer stage.End(&err)
	if p.unswept += len(code.Content); p.unswept > sweepAfter || stage.Account != p.parser.Account {
		p.sweep(stage.Account)
		p.unswept = len(code.Content)
	}
	p.parser.MaxDepth = limits.WithDefaults().ExpressionDepth
	root := p.parser.read(src, code, place)
	if p.parser.Refusal != nil || !p.parser.Fault.Failed() {
		return root, nil, p.parser.Refusal
	}
	diagnostic := (&problem{p.parser.Fault, code.Range}).diagnostic()
	return root, &diagnostic, nil
}

// sweep takes back all nodes and bindings, and has an account count the next.
func (p *Parser) sweep(account *budget.Account) {
	p.parser.sweep(account)
	p.resolver.reset(account)
	p.lists.Start(account)
}

// read parses a piece as Vue 3 does. The result is nil for blank code, a fault and a refusal.
func (p *parser) read(src string, code tree.Piece, place tree.Place) js.Node {
	p.Fault.Format, p.Refusal = "", nil
	if jstext.TrimStart(code.Content) == "" {
		return nil
	}
	form, at := expressionForm, code.Range
	switch {
	case place == tree.InArgument:
		at.Start = min(at.Start+1, at.End)
		at.End = min(at.Start+int32(len(code.Content)), at.End)
	case place == tree.InParameters:
		form = parametersForm
	case place == tree.InHandler && strings.IndexByte(code.Content, ';') >= 0:
		form = statementsForm
	}
	if isWord(code.Content) {
		return p.wholeWord(at, code.Content, form)
	}
	decoding := embedded.AllInAttribute
	if place == tree.InInterpolation {
		decoding = embedded.AllInText
	}
	p.Code.Set(src, at, code.Content, decoding)
	return p.parse(form)
}

// isPlain reports whether code is known to be valid without being parsed, as most is.
func (p *Parser) isPlain(code string, place tree.Place) bool {
	return wordLen(code) == len(code) || len(code) < p.Limits.WithDefaults().ExpressionDepth && p.usual.Read(code, place == tree.InParameters)
}

// isWord reports whether Vue 3 takes code for one name without parsing it. That
// goes for keywords too, and for any character from U+00A0 on.
func isWord(code string) bool { return code != "" && wordLen(code) == len(code) }

func wordLen(code string) int {
	if code == "" || code[0]-'0' < 10 {
		return 0
	}
	for i := range len(code) {
		if c := code[i]; !casing.IsNameByte(c) && (c < 0x80 || c == 0xC2 && i+1 < len(code) && code[i+1] < 0xA0) {
			return i
		}
	}
	return len(code)
}

// wholeWord returns the tree of code for which isWord holds.
func (p *parser) wholeWord(at Range, word string, form form) js.Node {
	if form == parametersForm {
		list := p.lists.Make(1)
		list[0] = p.idents.Put(js.Ident{Range: at, Name: word})
		return p.params.Put(js.Params{Range: at, List: list})
	}
	switch word {
	case "true", "false":
		return p.literals.Put(js.Literal{Range: at, Kind: js.Boolean, Raw: word})
	case "null":
		return p.literals.Put(js.Literal{Range: at, Kind: js.Null, Raw: word})
	case "this":
		return p.literals.Put(js.Literal{Range: at, Kind: js.Keyword, Raw: word})
	}
	return p.idents.Put(js.Ident{Range: at, Name: word})
}
