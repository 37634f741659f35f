package style

// place is where a selector stands.
type place struct {
	deep    bool // below a :deep(), so that it is not scoped
	slotted bool // inside :slotted()

	// A selector that forks is written once for each branch. Then fork is the
	// opener of the pseudo-class, and branch the one selector that it keeps.
	fork   int32
	branch span
}

// layout is what scoping makes of one selector. The attribute goes after its
// anchor, or to its start if it has none, and nothing after its exit is scoped.
type layout struct {
	start  int32 // past a leading "*", for which the attribute stands in
	anchor part
	exit   part
	before part // the part before the exit

	// holder is the first :is(), :where(), :has() or :not() whose selectors are
	// rewritten because one of them has :deep. It is the anchor if none precedes it.
	holder part

	// forks says that the exit is a holder with selectors of both sorts, and more
	// follows it: what follows is scoped after the one sort, and not after the other.
	forks bool
}

// survey lays out a selector, whose ends are not blank.
func (o *outline) survey(s span, in place) layout {
	l := layout{start: s.from}
	var p part
	for at := s.from; at < s.to; at = p.to {
		l.before, p = p, o.part(at, s.to)
		switch p.kind {
		case simple:
			if l.holder.kind == none {
				l.anchor = p
			}
		case universal, descendant:
			if at == l.start {
				l.start = p.to
			} else if p.kind == universal && l.anchor.kind == none {
				l.anchor = p
			}
		case pierce, deep, slotted, global:
			l.exit = p
			return l
		case matches, has, not:
			holds := l.holder.kind == none && o.holds(p, in)
			if holds && l.anchor.kind == none && !in.deep && p.to < s.to && o.isMixed(o.branches(p, in)) {
				if p.kind != not {
					l.exit, l.forks = p, true
					return l
				}
				holds = false // "neither a nor b" has no spelling as two selectors
			}
			if holds {
				l.holder = p
			}
			if l.anchor.kind == none && (holds || p.kind == matches) {
				l.anchor = p
			}
		}
	}
	return l
}

// branches returns the selectors of a pseudo-class that are written.
func (o *outline) branches(p part, in place) span {
	if in.fork != 0 && in.fork == p.opener {
		return in.branch
	}
	return o.arguments(p)
}

// holds reports whether one of a pseudo-class's branches has :deep.
func (o *outline) holds(p part, in place) bool {
	if in.fork != 0 && in.fork == p.opener {
		return o.hasDeep(in.branch)
	}
	return o.holdsDeep(p)
}

// isMixed reports whether a selector of the list has no :deep.
func (o *outline) isMixed(list span) bool {
	for s := range o.each(list) {
		if !o.hasDeep(s) {
			return true
		}
	}
	return false
}
