package tree

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/lexer/track"
	"github.com/vuelex/vuelex/tree/internal/mend"
)

// recovery parses a mended source, and moves the result back onto the original.
type recovery struct {
	*mend.Repair
	src  string
	opts Options

	// misread says that the parser took text that was put in for content. The guess was then wrong.
	misread bool
}

// recovered takes Vue's tree and faults, and returns those that the author meant.
// If it has no better guess, it returns them as they are.
func recovered(root *Root, faults error, opts Options) (*Root, error) {
	config := track.Config{Mode: opts.Mode, Namespace: opts.Namespace, Delimiters: opts.Delimiters, IsVoidTag: opts.IsVoidTag}
	r := recovery{mend.Source(root.Source, config, budget.In(&opts.Limits).Account()), root.Source, opts, false}
	if r.Repair == nil {
		return root, faults
	}
	meant, err := Parse(r.Source, r.mendedOptions())
	if meant == nil {
		return nil, err
	}
	remaining := r.remaining(listIn(err))
	r.root(meant)
	if r.misread || !curesAny(listIn(faults), remaining) {
		return root, faults
	}
	meant.opts = root.opts
	return meant, r.explain(remaining).Err()
}

func listIn(err error) *ErrorList {
	list := new(ErrorList)
	errors.As(err, &list)
	return list
}

func (r *recovery) mendedOptions() Options {
	opts := r.opts
	opts.Recover, opts.Limits.InputBytes = false, math.MaxInt
	opts.Limits.Diagnostics += min(len(r.Mistakes), math.MaxInt-opts.Limits.Diagnostics) // some merely follow from those
	if opts.CheckExpression != nil {
		opts.CheckExpression = r.checkExpression
	}
	return opts
}

// checkExpression shows the caller's check the original source.
func (r *recovery) checkExpression(_ string, code Piece, place Place) (*Diagnostic, error) {
	r.piece(&code)
	if r.misread || r.Explains(code.Start) {
		return nil, nil
	}
	d, err := r.opts.CheckExpression(r.src, code, place)
	if d == nil {
		return nil, err
	}
	forward := func(at Range) Range { return Range{Start: r.ToMended(at.Start), End: r.ToMended(at.End)} }
	return &Diagnostic{Code: d.Code, Range: forward(d.Range), Message: d.Message, Related: forward(d.Related)}, err
}

// remaining returns the faults of the mended source that no mistake explains.
func (r *recovery) remaining(faults *ErrorList) *ErrorList {
	list := &ErrorList{Omitted: faults.Omitted}
	for _, d := range faults.Diagnostics {
		d.Range, d.Related = r.ToOriginal(d.Range), r.ToOriginal(d.Related)
		if d.Code == InvalidExpression || !r.Explains(d.Start) {
			list.Diagnostics = append(list.Diagnostics, d)
		}
	}
	return list
}

// curesAny reports whether one of Vue's faults is gone. If none is, what looked like a mistake was meant.
func curesAny(before, after *ErrorList) bool {
	type fault struct {
		Code
		at int32
	}
	left := make(map[fault]bool, len(after.Diagnostics))
	for _, d := range after.Diagnostics {
		left[fault{d.Code, d.Start}] = true
	}
	return before.Omitted > after.Omitted || slices.ContainsFunc(before.Diagnostics, func(d Diagnostic) bool { return !left[fault{d.Code, d.Start}] })
}

// explain returns the mistakes and the remaining faults, from top to bottom.
func (r *recovery) explain(remaining *ErrorList) *ErrorList {
	most := r.opts.Limits.Diagnostics
	var all []Diagnostic
	for _, m := range r.Mistakes[:min(len(r.Mistakes), most)] {
		all = append(all, r.describe(m))
	}
	all = append(all, remaining.Diagnostics...)
	slices.SortStableFunc(all, func(a, b Diagnostic) int { return cmp.Compare(a.Start, b.Start) })
	if len(all) < most {
		return &ErrorList{Diagnostics: all}
	}
	return &ErrorList{Diagnostics: all[:most], Omitted: len(r.Mistakes) + len(remaining.Diagnostics) + remaining.Omitted - most}
}

func (r *recovery) describe(m mend.Mistake) Diagnostic {
	d := Diagnostic{Range: m.Culprit, Related: m.Related}
	name, culprit := message.Clip(m.Name.In(r.src)), m.Culprit.In(r.src)
	switch m.Kind {
	case mend.OpenValue:
		d.Code, d.Message = MissingQuote, message.OpenValue(m.Name.In(r.src), culprit[len(culprit)-1:])
	case mend.OpenTag:
		d.Code, d.Message = MissingTagEnd, fmt.Sprintf("the tag %s is not finished; end it with >", message.Clip(m.Related.In(r.src)))
	case mend.OpenInterpolation:
		d = missingInterpolationEnd(m.Culprit, culprit, cmp.Or(r.opts.Delimiters.Close, "}}"))
	case mend.OpenComment:
		d.Code, d.Message = MissingCommentEnd, "the comment is never closed; end it with -->"
	case mend.OpenElement:
		d = missingEndTag(m.Culprit, name, m.Related)
	case mend.StrayEndTag:
		d = strayEndTag(m.Culprit, name)
	case mend.WrongEndTag:
		d.Code, d.Message = StrayEndTag, fmt.Sprintf("%s does not match <%s>; write </%[2]s>", message.Clip(culprit), name)
	}
	return d
}

// shrinks moves a range back onto the original, and reports whether it held text that was put in.
func (r *recovery) shrinks(at *Range) bool {
	length := at.Len()
	*at = r.ToOriginal(*at)
	return at.Len() != length
}

// content is shrinks for a range that must be the author's own.
func (r *recovery) content(at *Range) {
	r.misread = r.shrinks(at) || r.misread
}

func (r *recovery) piece(p *Piece) { r.content(&p.Range) }

func (r *recovery) root(root *Root) {
	for _, at := range r.Dropped {
		i := sort.Search(len(root.Skipped), func(i int) bool { return root.Skipped[i].End > at })
		r.misread = r.misread || i == len(root.Skipped) || root.Skipped[i].Start > at
	}
	root.Source = r.src
	r.shrinks(&root.Range)
	for i := range root.Skipped {
		r.shrinks(&root.Skipped[i])
	}
	root.Skipped = slices.DeleteFunc(root.Skipped, func(at Range) bool { return at.Len() == 0 })
	r.nodes(root.Children)
}

func (r *recovery) nodes(nodes []Node) {
	for _, node := range nodes {
		switch n := node.(type) {
		case *Element:
			r.element(n)
		case *Text:
			r.misread = r.misread || r.Alters(n.Range)
			r.shrinks(&n.Range)
			n.Raw = n.In(r.src)
		case *Interpolation:
			n.Damaged = r.shrinks(&n.Range)
			r.piece(&n.Expression)
		case *Comment:
			n.Damaged = r.shrinks(&n.Range)
			r.piece(&n.Body)
		}
	}
}

func (r *recovery) element(e *Element) {
	name, tagLength := e.NameRange(), e.StartTag.Len()
	r.content(&name)
	if e.SelfClosing {
		slash := startTagCloser(e, r.Source)
		slash.End = slash.Start + 1
		e.SelfClosing = !r.shrinks(&slash)
	}
	for i := range e.Attrs {
		tagLength -= r.attribute(&e.Attrs[i])
	}
	r.shrinks(&e.Range)
	r.shrinks(&e.StartTag)
	r.shrinks(&e.EndName)
	r.shrinks(&e.Block)
	e.Damaged = r.shrinks(&e.EndTag) || e.StartTag.Len() != tagLength
	r.nodes(e.Children)
}

// attribute returns how many bytes were put into a.
func (r *recovery) attribute(a *Attribute) int {
	name, length := a.NameRange(), a.Len()
	r.content(&name)
	r.content(&a.ValueRange)
	a.Damaged = r.shrinks(&a.Range)
	if d := a.Directive; d != nil {
		r.piece(&d.Arg)
		for i := range d.Modifiers {
			r.piece(&d.Modifiers[i])
		}
		if loop := d.For; loop != nil {
			for _, part := range [...]*Piece{&loop.Value, &loop.Key, &loop.Index, &loop.Source} {
				r.piece(part)
			}
		}
	}
	if a.Quote != NoValue && a.End == a.ValueRange.Start && r.src[a.End-1] == '=' { // both quotes were put in
		a.Quote = Unquoted
	}
	return length - a.Len()
}
