package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/css/cssvar"
	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/js/strict"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

// A fault is a syntax error with the start of the attribute, interpolation or block
// whose code has it. By that, a new one is told from one that the source had elsewhere.
type fault struct {
	tree.Diagnostic
	owner int32
}

// noOwner is for errors in the markup, which an edit may move anywhere.
const noOwner = -1

// checker collects the faults of one file at a time.
type checker struct {
	opts        tree.Options
	expressions expr.Parser
	scripts     js.Parser
	sheets      style.Compiler

	root   *tree.Root
	src    string
	code   []placedCode // what Vue's parser has accepted
	faults []fault
}

type placedCode struct {
	tree.Piece
	place tree.Place
}

// mostFaults is how many errors a file may have, since all must be kept to tell the new ones.
const mostFaults = 100_000

func newChecker(opts tree.Options) *checker {
	c := &checker{opts: opts}
	c.opts.Limits.Diagnostics = max(opts.Limits.Diagnostics, mostFaults)
	c.expressions.Limits = opts.Limits
	if opts.CheckExpression == nil {
		c.opts.CheckExpression = func(src string, code tree.Piece, place tree.Place) (*tree.Diagnostic, error) {
			d, err := c.expressions.Check(src, code, place)
			if d == nil {
				budget.SpendOn[[2]placedCode](c.account(), 1)
				c.code = append(c.code, placedCode{code, place})
			}
			return d, err
		}
	}
	return c
}

func (c *checker) account() *budget.Account { return budget.In(&c.opts.Limits).Account() }

// parse starts on a file.
func (c *checker) parse(src string) (_ *tree.Root, err error) {
	c.src, c.code, c.faults = src, nil, nil
	c.root, err = tree.Parse(src, c.opts)
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) && list.Omitted > 0 {
		return nil, fmt.Errorf("%w: there are more than %d syntax errors", tree.ErrLimit, len(list.Diagnostics))
	}
	for _, d := range diagnostics(err) {
		owner := int32(noOwner)
		if d.Code == tree.InvalidExpression {
			owner = c.ownerOf(d.Related)
		}
		c.faults = append(c.faults, fault{d, owner})
	}
	return c.root, err
}

func (c *checker) ownerOf(code tree.Range) int32 {
	if n := c.root.NodeAt(code.Start); n != nil {
		return n.Span().Start
	}
	return noOwner
}

// finish returns the faults of the template, and of the other blocks that are wanted. It fails only at a limit.
func (c *checker) finish(wanted func(tree.Range) bool) ([]fault, error) {
	lang := c.language()
	for _, code := range c.code {
		c.verify(code, lang)
	}
	for a := range tree.All[*tree.Attribute](c.root) {
		if d := a.Directive; d != nil && d.Name == "for" && d.For == nil {
			c.report(a.Start, a.Range, `v-for needs the form "item in items"`)
		}
	}
	for _, n := range c.root.Children {
		if e, ok := n.(*tree.Element); ok && c.opts.Mode == tree.SFC && wanted(e.Range) {
			if err := c.block(e); err != nil {
				return nil, err
			}
		}
	}
	return c.faults, nil
}

// language returns that of the module which the template is compiled into. A bare template may end up in any.
func (c *checker) language() js.Lang {
	if c.opts.Mode != tree.SFC {
		return js.TS
	}
	typed := false
	for _, n := range c.root.Children {
		if e, ok := n.(*tree.Element); ok && e.Tag == "script" {
			lang, _ := js.LangOf(langOf(e))
			if typed = lang.HasTypes(); !typed {
				break
			}
		}
	}
	if typed {
		return js.TS
	}
	return js.JS
}

// verify reads code as it will stand in the module, with its free names as properties.
func (c *checker) verify(code placedCode, lang js.Lang) {
	text, place := code.Content, code.place
	if place == tree.InArgument {
		place = tree.InValue // since the text lacks its brackets
	}
	found, _ := c.expressions.AnalyzePiece(text, tree.Piece{Range: tree.Range{End: int32(len(text))}, Content: text}, place)
	if found == nil || len(found.Expressions) == 0 {
		return
	}
	var compiled strings.Builder
	done := int32(0)
	for _, ref := range found.Refs {
		if !ref.Free() {
			continue
		}
		compiled.WriteString(text[done:ref.Start] + "_")
		done = ref.End
		if ref.Spelling == expr.Plain {
			compiled.WriteString("." + ref.In(text))
		}
	}
	compiled.WriteString(text[done:])
	if place == tree.InHandler && !c.namesEvent(code.Range) {
		place = tree.InValue // Vue reads an object of listeners as a handler, but passes it as a value
	}
	if problem := strict.Verify(&c.scripts, compiled.String(), place, js.Options{Lang: lang, Limits: c.opts.Limits}); problem != "" {
		c.faults = append(c.faults, fault{tree.Diagnostic{Code: tree.InvalidExpression, Range: code.Range, Message: problem}, c.ownerOf(code.Range)})
	}
}

// namesEvent reports whether the v-on that has the code has an argument.
func (c *checker) namesEvent(code tree.Range) bool {
	a, ok := c.root.NodeAt(code.Start).(*tree.Attribute)
	return ok && a.Directive != nil && a.Directive.Arg.Len() > 0
}

func diagnostics(err error) []tree.Diagnostic {
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		return list.Diagnostics
	}
	return nil
}

func (c *checker) report(owner int32, at tree.Range, text string) {
	c.faults = append(c.faults, fault{tree.Diagnostic{Range: at, Message: text}, owner})
}

// take adds the diagnostics in an error, and returns any other.
func (c *checker) take(owner int32, err error) error {
	found := diagnostics(err)
	if found == nil {
		return err
	}
	for _, d := range found {
		c.faults = append(c.faults, fault{d, owner})
	}
	return nil
}

// block checks a block whose language is known. The parser has checked a template.
func (c *checker) block(e *tree.Element) error {
	if len(e.Children) == 0 || e.Tag == "template" {
		return nil
	}
	content, lang := tree.Range{Start: e.StartTag.End, End: e.Children[len(e.Children)-1].Span().End}, langOf(e)
	switch script, isScript := js.LangOf(lang); {
	case e.Tag == "script" && isScript:
		_, err := c.scripts.ParseRange(c.src, content, js.Options{Lang: script, Limits: c.opts.Limits})
		return c.take(e.Start, err)
	case e.Tag == "style":
		return c.style(e, content)
	case lang == "json" && !json.Valid([]byte(content.In(c.src))):
		c.report(e.Start, content, fmt.Sprintf("<%s> is not valid JSON", message.Clip(e.Tag)))
	}
	return nil
}

func langOf(block *tree.Element) string {
	if a := block.Attr("lang"); a != nil {
		return a.Value
	}
	return ""
}

// style checks a sheet if it is CSS, and its v-bind() calls in any language.
func (c *checker) style(e *tree.Element, content tree.Range) error {
	var errs tree.ErrorList
	if style.IsCSS(langOf(e)) {
		opts := style.Options{Scoped: e.Attr("scoped") != nil, Limits: c.opts.Limits}
		if err := c.sheets.Check(style.Sheet{Source: c.src, Range: content}, opts, &errs); err != nil {
			return err
		}
	}
	sheet, done := content.In(c.src), 0
	for _, call := range cssvar.Find(sheet, c.account()) {
		if call.Start < done { // it is part of another's expression
			continue
		}
		done = call.End
		at := tree.Range{Start: content.Start + int32(call.Argument.Start), End: content.Start + int32(call.Argument.End)}
		if quote := sheet[call.Argument.Start-1]; endsString(call.Expression, quote) {
			c.report(e.Start, at, fmt.Sprintf("a %c in the expression ends the string of its v-bind(): use the other kind of quote", quote))
		}
		if strings.ContainsAny(call.Expression, "\r\n") {
			c.report(e.Start, at, "the expression of a v-bind() must stand on one line")
		}
		_, err := c.scripts.Parse("("+call.Expression+")", js.Options{Limits: c.opts.Limits})
		if found := diagnostics(err); found != nil {
			errs.Add(tree.Diagnostic{Code: tree.InvalidExpression, Range: at, Message: "in v-bind(), " + found[0].Message}, c.opts.Limits)
		} else if err != nil {
			return err
		}
	}
	return c.take(e.Start, errs.Err())
}

// endsString reports whether text has a quote without a backslash, if that is the sign before it.
func endsString(text string, before byte) bool {
	quote := string(before)
	return (quote == `"` || quote == "'") && strings.Count(text, quote) > strings.Count(text, `\`+quote)
}
