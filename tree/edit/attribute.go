package edit

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// togglesPre reports whether the edits give e a v-pre, or take its own away.
func (w *rewriter) togglesPre(e *tree.Element, p *plan) bool {
	for i := range e.Attrs {
		a := &e.Attrs[i]
		if q := w.plans[a.Range]; q != nil && (a.Name == "v-pre" || q.name != nil && *q.name == "v-pre") {
			return true
		}
	}
	return slices.ContainsFunc(p.added, func(a Attr) bool { return a.Name == "v-pre" })
}

func (w *rewriter) attributes(e *tree.Element, p *plan) {
	end := e.NameRange().End
	afterUnquoted := false
	for i := range e.Attrs {
		a := &e.Attrs[i]
		end = a.End
		if q := w.take(a); q.fate == kept {
			w.attribute(a, q)
			afterUnquoted = a.Quote == tree.Unquoted
		} else {
			w.removeAttribute(a, afterUnquoted)
		}
	}
	if len(p.added) == 0 {
		return
	}
	w.keep(end)
	seen := map[string]bool{}
	for _, a := range p.added {
		if seen[a.Name] {
			w.fail(ErrOverlap, e.Start, "the attribute %s is set twice", message.Clip(a.Name))
		}
		seen[a.Name] = true
		w.newAttr(w.attrSeparator(e), a)
	}
}

// removeAttribute takes the whitespace before a too, unless what follows needs it.
func (w *rewriter) removeAttribute(a *tree.Attribute, afterUnquoted bool) {
	r := a.Range
	if rest := w.src[r.End:]; strings.IndexAny(rest[:min(len(rest), 1)], blanks+">") == 0 || strings.HasPrefix(rest, "/") && !afterUnquoted {
		r.Start = w.spaceBefore(r.Start)
	}
	w.drop(r)
}

func (w *rewriter) attribute(a *tree.Attribute, p *plan) {
	var inName, inValue []splice
	for _, s := range p.splices {
		if within(s.Range, a.NameRange()) {
			inName = append(inName, s)
		} else {
			inValue = append(inValue, s)
		}
	}
	if p.name != nil && inName != nil || p.value != nil && inValue != nil {
		w.overlap(a.Start)
	}

	if p.name != nil {
		inName = []splice{{a.NameRange(), []piece{{meaning: *p.name}}}}
	}
	newValue := p.value
	if inName == nil {
		w.want.add(nameMarkOf(a), a.Name, a.Start)
	} else {
		name := w.splice(a.NameRange(), inName, nil, 0)
		w.checkName(name, a.Start)
		w.want.add(newNameMark, name, a.Start)
		if implied := impliedValue(a); newValue == nil && implied != "" && implied != impliedByName(name) {
			newValue = &implied
		}
	}

	value := a.Value
	switch {
	case inValue != nil:
		escaping := valueEscaping(a.Quote)
		value = w.splice(a.ValueRange, inValue, &escaping, entity.InAttribute)
	case newValue == nil || *newValue == value:
	case a.Quote == tree.NoValue:
		value = *newValue
		w.keep(a.End)
		w.write("=")
		w.writeValue(value, w.quote)
	default:
		value = *newValue
		w.drop(a.QuotedRange())
		w.writeValue(value, a.Quote)
	}
	w.want.add(valueMark, value, a.Start)
}

// impliedValue returns the variable that a v-bind without a value reads, or "".
func impliedValue(a *tree.Attribute) string {
	if d := a.Directive; d != nil && d.Name == "bind" && !d.Dynamic && a.Quote == tree.NoValue {
		return casing.Camel(d.Arg.Content)
	}
	return ""
}

// impliedByName is impliedValue for an attribute that is not written yet.
func impliedByName(name string) string {
	root, _ := tree.Parse("<a "+name+">", tree.Options{})
	for a := range tree.All[*tree.Attribute](root) {
		return impliedValue(a)
	}
	return ""
}
