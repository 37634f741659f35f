package style

import "github.com/vuelex/vuelex/internal/base/budget"

// start and end return the offsets of a span that is not empty.
func (w *writer) start(s span) int32 { return w.tokens[s.from].Start }
func (w *writer) end(s span) int32   { return w.tokens[s.to-1].End }

// drop writes what is before a span, and passes the span or what is left of it.
func (w *writer) drop(s span) {
	if !s.empty() {
		w.copyTo(max(w.cursor, w.start(s)))
		w.cursor = w.end(s)
	}
}

// dropIndent drops the blanks before a combinator that has come to start a selector.
func (w *writer) dropIndent(s span) {
	if !s.empty() && w.part(s.from, s.to).kind != descendant {
		w.drop(span{s.from, w.trim(s, false).from})
	}
}

// dropAround drops all of outer but inner, and calls between in the place of inner.
func (w *writer) dropAround(outer, inner span, between func()) {
	w.drop(span{outer.from, inner.from})
	between()
	w.drop(span{inner.to, outer.to})
}

func (w *writer) list(selectors span, in place) {
	for s := range w.each(selectors) {
		w.selector(s, in)
	}
}

func (w *writer) selector(s span, in place) {
	l := w.survey(s, in)
	if l.forks {
		w.fork(s, l.exit, in)
		return
	}
	held := l.holder.kind != none
	endsDeep := w.rule.deep || l.exit.kind == deep || (held || l.exit.kind == slotted) && w.reachesDeep(s, l, in)
	scoped := !in.deep && l.exit.kind != slotted && (!held || l.anchor != l.holder)
	if w.rule.nests {
		scoped = endsDeep
	}

	if l.exit.kind == global {
		w.dropAround(s, w.first(w.arguments(l.exit)), func() {})
	} else {
		w.drop(span{s.from, l.start})
		if l.anchor.kind == none {
			w.dropIndent(span{l.start, s.to})
		}
		if !held {
			w.rule.deep = endsDeep
		}
		w.head(s, l, in, scoped)
		w.exit(l, in)
		if l.exit.kind == deep && l.exit.opener == 0 && l.exit.from == l.start {
			w.dropIndent(span{l.exit.to, s.to})
		}
	}
	w.rule.deep = endsDeep
	w.rule.gathers = w.rule.gathers || w.rule.nests && !endsDeep
}

// reachesDeep reports whether scoping a selector gets to a :deep, and does not leave by another exit first.
func (w *writer) reachesDeep(s span, l layout, in place) bool {
	budget.SpendOn[token](w.account, int(s.to-s.from)) // each level of brackets asks again
	inAny := func(list span) bool {
		for inner := range w.each(list) {
			if w.reachesDeep(inner, w.survey(inner, place{deep: true}), place{}) {
				return true
			}
		}
		return false
	}
	if l.exit.kind == deep || l.exit.kind == slotted && inAny(w.first(w.arguments(l.exit))) {
		return true
	}
	if l.exit.kind != none {
		s.to = l.exit.from
	}
	for at := l.holder.from; l.holder.kind != none && at < s.to; {
		p := w.part(at, s.to)
		at = p.to
		if p.kind >= matches && w.holds(p, in) && inAny(w.branches(p, in)) {
			return true
		}
	}
	return false
}

// head writes the attribute, and the pseudo-classes that change, up to the exit.
func (w *writer) head(s span, l layout, in place, scoped bool) {
	if l.exit.kind != none {
		s.to = l.exit.from
	}
	handsDown := l.anchor.kind == matches && l.holder.kind == none // the selectors in it get the attribute
	mark := func(offset int32) {
		if scoped && !handsDown {
			w.copyTo(offset)
			w.attribute(in.slotted)
		}
	}
	if l.anchor.kind == none {
		mark(max(w.cursor, w.start(s)))
	}
	if l.holder.kind == none && in.fork == 0 && !handsDown { // as in nearly all selectors
		if l.anchor.kind != none {
			mark(w.end(l.anchor.span))
		}
		return
	}
	for at := l.start; at < s.to; {
		p := w.part(at, s.to)
		at = p.to
		if p.opener != 0 {
			isAnchor := p == l.anchor
			isHolder := l.holder.kind != none && p.from >= l.holder.from && p.kind >= matches && w.holds(p, in)
			branches := w.branches(p, in)
			w.dropAround(w.arguments(p), branches, func() {
				if isHolder || isAnchor && handsDown {
					w.list(branches, place{deep: in.deep || !isAnchor, slotted: in.slotted})
				}
			})
		}
		if p == l.anchor {
			mark(w.end(p.span))
		}
	}
}

// exit writes what stands for one of Vue's own pseudo-classes or combinators.
// Of several selectors in its parentheses, Vue keeps only the first.
func (w *writer) exit(l layout, in place) {
	p, inner := l.exit, w.first(w.arguments(l.exit))
	isSpaced := l.before.kind == descendant && l.before.from >= l.start
	switch {
	case p.kind == pierce:
		w.drop(p.span)
		w.out.Byte(' ')
	case p.kind == deep && p.opener == 0:
		if isSpaced {
			p.from = l.before.from
		}
		w.drop(p.span)
	case p.kind == deep:
		w.dropAround(p.span, inner, func() {
			if !isSpaced {
				w.out.Byte(' ')
			}
		})
	case p.kind == slotted:
		selector := w.trim(inner, true)
		w.dropAround(p.span, span{inner.from, selector.to}, func() {
			if !selector.empty() {
				w.selector(selector, place{deep: in.deep, slotted: true})
			}
		})
	}
}

// fork writes a selector once for each branch of a pseudo-class.
func (w *writer) fork(s span, p part, in place) {
	w.copyTo(w.start(s))
	separator := ""
	for branch := range w.each(w.arguments(p)) {
		budget.SpendOn[token](w.account, int(s.to-s.from)) // forks multiply, even where little is written
		w.out.Write(separator)
		w.cursor, separator = w.start(s), ", "
		in.fork, in.branch = p.opener, branch
		w.selector(s, in)
		w.copyTo(w.end(s))
		if in.slotted {
			break // :slotted() has room for one selector
		}
	}
}
