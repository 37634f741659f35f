package expr

import (
	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree/internal/embedded"
	"github.com/vuelex/vuelex/tree/js"
)

// parser hands code to package js as Vue hands it to JavaScript. Its piece
// holds the code, and after parse any fault or refusal.
type parser struct {
	embedded.Piece
	grammar  js.Parser
	recovers bool // faulty code gives a tree too

	// For the code that is one word, which Vue does not parse.
	idents   slab.Slab[js.Ident]
	literals slab.Slab[js.Literal]
	params   slab.Slab[js.Params]
	lists    slab.Slab[js.Expr]
}

// form is how Vue wraps a piece of code before it is parsed.
type form uint8

const (
	expressionForm form = iota // (code)
	parametersForm             // (code)=>{}
	argumentsForm              // ([]code), where the array stands in for a Vue 2 filter
	statementsForm             // code
	handlerForm                // code, as the body of Vue 2's listener
)

var (
	parentheses = &embedded.Frame{Before: []lex.Kind{lex.LParen}, After: []lex.Kind{lex.RParen}}
	standIn     = &embedded.Frame{Before: []lex.Kind{lex.LParen, lex.LBracket, lex.RBracket}, After: []lex.Kind{lex.RParen}}
	arrow       = &embedded.Frame{Before: []lex.Kind{lex.LParen}, After: []lex.Kind{lex.RParen, lex.Arrow, lex.LBrace, lex.RBrace}}

	forms = [...]struct {
		goal  embedded.Goal
		frame *embedded.Frame
	}{
		expressionForm: {embedded.Expression, parentheses},
		parametersForm: {embedded.Expression, arrow},
		argumentsForm:  {embedded.Expression, standIn},
		statementsForm: {embedded.Script, nil},
		handlerForm:    {embedded.FunctionBody, nil},
	}
)

// sweep takes back all nodes.
func (p *parser) sweep(account *budget.Account) {
	p.Sweep, p.Account, p.Mend = true, account, false
	p.idents.Start(account, 16)
	p.literals.Start(account, 0)
	p.params.Start(account, 0)
	p.lists.Start(account, 0)
}

// parse reads p.Code. The result is nil after a refusal, and after a fault that it has not recovered from.
func (p *parser) parse(form form) js.Node {
	if form == expressionForm {
		// Nearly all code means the same without the parentheses, which then need not be read.
		if x := p.readAs(embedded.Item, nil); x != nil {
			return x
		}
	}
	root := p.readAs(forms[form].goal, forms[form].frame)
	if root == nil && p.Frame != nil {
		p.explain(form)
	}
	if root == nil && p.recovers && p.Refusal == nil {
		fault := p.Fault
		p.Mend = true
		root = p.readAs(p.Goal, p.Frame)
		p.Fault, p.Refusal = fault, nil
	}
	p.Mend = false
	if p.Frame == nil {
		return root
	}
	return p.unwrap(root, form)
}

func (p *parser) readAs(goal embedded.Goal, frame *embedded.Frame) js.Node {
	p.Goal, p.Frame = goal, frame
	return p.grammar.ParseEmbedded(&p.Piece)
}

// unwrap takes Vue's wrapping off, unless the code has broken out of it, as "a) + (b" does.
func (p *parser) unwrap(x js.Node, form form) js.Node {
	switch x := x.(type) {
	case *js.Paren:
		return x.X
	case *js.Function:
		if form == parametersForm && x.Params.Range == p.Code.Range {
			return x.Params
		}
	}
	return x
}

// explain rewords a fault in which Vue's wrapping has a part, as the author knows nothing of that.
func (p *parser) explain(form form) {
	f := &p.Fault
	open := 0
	var last, unmatched lex.Token
	for _, raw := range p.Tokens[len(p.Frame.Before):] {
		if raw.Start == raw.End || p.Code.Locate(raw.Start, raw.End).Start >= f.Culprit.Start {
			break
		}
		last = raw
		switch raw.Kind {
		case lex.LParen:
			open++
		case lex.RParen:
			open--
			if open < 0 && unmatched.Kind != lex.RParen {
				unmatched = raw
			}
		}
	}
	atEnd := f.Culprit.Len() == 0 && f.Wanted != ""
	switch {
	case open < 0 && f.Wanted != "":
		*f = embedded.Fault{Culprit: p.Code.Locate(unmatched.Start, unmatched.End), Format: `this ")" closes nothing`}
	case atEnd && last.Kind == lex.LineComment:
		*f = embedded.Fault{Culprit: p.Code.Locate(last.Start, last.End), Format: `a line comment here hides the ")" that Vue adds; use "/* */"`}
	case f.Wanted != embedded.WantedCommaOrParen:
	case atEnd:
		f.Wanted = embedded.WantedParen
	case open == 0 && form == parametersForm:
		f.Wanted = `"," or the end of the parameters`
	case open == 0:
		f.Wanted = "an operator or the end of the expression"
	}
}
