package style

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/tree"
)

// group is an open bracket in a selector.
type group struct {
	opener   int32 // the index of its token
	selector bool  // it holds selectors: it is a pseudo-class's, and so are those around it
}

// selectors keeps the tokens of a rule's selectors, pairs their brackets, and
// reports what Vue cannot scope.
func (r *reader) selectors(tokens []css.Token, brace css.Token) span {
	if !r.writing {
		r.tokens = r.tokens[:0]
	}
	list := span{int32(len(r.tokens)), int32(len(r.tokens) + len(tokens))}
	r.tokenGauge.Reach(int(list.to))
	r.tokens = slices.Grow(r.tokens, len(tokens))[:list.to]
	for i := range tokens {
		kept, t := &r.tokens[int(list.from)+i], &tokens[i]
		kept.Start, kept.End, kept.partner, kept.kind, kept.holdsDeep = int32(t.Start), int32(t.End), 0, t.Kind, false
	}
	if list.empty() {
		r.report(rangeOf(brace, brace), "this block needs a selector before it")
	} else if at, fault := r.pair(list); fault != "" {
		r.report(at, fault)
	}
	return list
}

// pair returns the first fault of the selectors, if they have one.
func (r *reader) pair(list span) (tree.Range, string) {
	r.groups = r.groups[:0]
	inSelector := true
	begun := false // the selector in hand, at the top level, has more than blanks
	for i := list.from; i < list.to; i++ {
		t := &r.tokens[i]
		switch t.kind {
		case css.Whitespace, css.Comment:
			continue
		case css.Function, css.LParen, css.LBracket:
			if most := r.opts.Limits.ExpressionDepth; len(r.groups) >= most {
				r.refuse("the brackets of a selector", t.Start, most)
				return tree.Range{}, ""
			}
			inSelector = inSelector && t.kind == css.Function && i > list.from && r.tokens[i-1].kind == css.Colon
			r.groups = append(r.groups, group{i, inSelector})
		case css.RParen, css.RBracket:
			last := len(r.groups) - 1
			if last < 0 || (t.kind == css.RBracket) != (r.tokens[r.groups[last].opener].kind == css.LBracket) {
				if inSelector {
					return t.Range, fmt.Sprintf("this %q closes nothing", r.text(i))
				}
				break
			}
			opener := &r.tokens[r.groups[last].opener]
			opener.partner, r.groups = i, r.groups[:last]
			inSelector = last == 0 || r.groups[last-1].selector
			r.holdDeep(opener.holdsDeep)
		case css.Comma:
			if len(r.groups) == 0 {
				if !begun {
					return t.Range, "a selector is missing before this comma"
				}
				begun = false
				continue
			}
		case css.Colon:
			if !inSelector || i > list.from && r.tokens[i-1].kind == css.Colon {
				break
			}
			name, kind := r.pseudoName(i, list.to)
			if name == list.to || !r.continuesName(name) && r.tokens[name].kind != css.Hash && r.text(name) != "." {
				return t.Range, `this ":" needs the name of a pseudo-class right after it`
			}
			if (kind == slotted || kind == global) && r.tokens[name].kind != css.Function {
				return tree.Range{Start: t.Start, End: r.tokens[name].End}, "this needs a selector in parentheses after it"
			}
			r.holdDeep(kind == deep)
		case css.Delim, css.CDO, css.Semicolon:
			switch sign := r.Source[t.Start]; {
			case !inSelector || sign == '.':
			case r.isNamedCombinator(i, list.to):
				i += 2
			case strings.HasPrefix(r.Source[t.Start:], "//"):
				return tree.Range{Start: t.Start, End: t.End + 1}, noLineComments
			case sign == '/' || sign == '!' || t.kind != css.Delim:
				return t.Range, fmt.Sprintf("a selector cannot have %q: remove it, or escape it with a backslash", r.text(i))
			}
		}
		begun = true
	}
	if len(r.groups) > 0 {
		opener := r.groups[len(r.groups)-1].opener
		return r.tokens[opener].Range, "this bracket is never closed"
	}
	return tree.Range{}, ""
}

// holdDeep marks the innermost open bracket.
func (r *reader) holdDeep(holds bool) {
	if holds && len(r.groups) > 0 {
		r.tokens[r.groups[len(r.groups)-1].opener].holdsDeep = true
	}
}

// partKind is what a part of a selector means to scoping.
type partKind uint8

const (
	none       partKind = iota
	simple              // a tag, class, id, attribute or "&"
	universal           // *
	descendant          // whitespace between two parts
	passive             // any other combinator or pseudo-class
	matches             // :is() and :where()
	has                 // :has()
	not                 // :not()
	pierce              // >>> and /deep/
	deep                // :deep() and ::v-deep, with parentheses or without
	slotted             // :slotted() and ::v-slotted()
	global              // :global() and ::v-global()
)

type part struct {
	span
	kind   partKind
	opener int32 // the index of a pseudo-class's function token; 0, where a colon would be, if it has none
}

// part returns the part that starts at a token, and ends by another.
func (o *outline) part(from, to int32) part {
	p := part{span: span{from, from + 1}, kind: simple}
	switch t := &o.tokens[from]; t.kind {
	case css.Colon:
		var name int32
		name, p.kind = o.pseudoName(from, to)
		p.to = name + 1
		if o.tokens[name].kind == css.Function {
			p.opener, p.to = name, o.tokens[name].partner+1
		}
		for p.opener == 0 && p.to < to && o.continuesName(p.to) {
			p.kind, p.to = passive, max(p.to, o.tokens[p.to].partner)+1
		}
	case css.Function, css.LBracket:
		p.to = t.partner + 1
	case css.LParen:
		p.kind, p.to = passive, t.partner+1
	case css.Whitespace, css.Comment:
		return o.combinator(from, to)
	case css.Delim:
		switch o.Source[t.Start] {
		case '>', '+', '~', '/':
			return o.combinator(from, to)
		case '*':
			if !o.isSign(from+1, to, "|") && (from == 0 || o.tokens[from-1].End != t.Start || !o.isSign(from-1, to, "|")) {
				p.kind = universal
			}
		}
	}
	return p
}

// combinator takes a run of signs with the blanks around it, or the blanks alone.
func (o *outline) combinator(from, to int32) part {
	start := o.trim(span{from, to}, false).from
	end := start
	if o.isNamedCombinator(start, to) {
		end += 3
	} else {
		for o.isSign(end, to, ">+~") {
			end++
		}
	}
	p := part{span: span{from, o.trim(span{end, to}, false).from}, kind: passive}
	if start == end {
		p.kind, p.to = descendant, max(p.to, from+1)
	} else if signs := o.Source[o.tokens[start].Start:o.tokens[end-1].End]; signs == ">>>" || strings.EqualFold(signs, "/deep/") {
		p.kind = pierce
	}
	return p
}

// pseudoName returns the token after the colons that start at from, and what the whole stands for.
func (o *outline) pseudoName(from, to int32) (name int32, kind partKind) {
	for name = from; name < to && o.tokens[name].kind == css.Colon; {
		name++
	}
	if name == to {
		return name, passive
	}
	switch strings.TrimSuffix(o.Source[o.tokens[from].Start:o.tokens[name].End], "(") {
	case ":is", ":where":
		return name, matches
	case ":has":
		return name, has
	case ":not":
		return name, not
	case ":deep", "::v-deep":
		return name, deep
	case ":slotted", "::v-slotted":
		return name, slotted
	case ":global", "::v-global":
		return name, global
	}
	return name, passive
}

// continuesName reports whether Vue takes a token for more of a pseudo-class's name.
func (o *outline) continuesName(i int32) bool {
	switch t := o.tokens[i]; t.kind {
	case css.Ident, css.Function, css.AtKeyword, css.URL, css.BadURL:
		return true
	case css.Number, css.Percentage, css.Dimension, css.Delim:
		return strings.IndexByte(".#&*|+~>!/", o.Source[t.Start]) < 0
	}
	return false
}

func (o *outline) isSign(i, to int32, signs string) bool {
	return i < to && o.tokens[i].kind == css.Delim && strings.IndexByte(signs, o.Source[o.tokens[i].Start]) >= 0
}

func (o *outline) isNamedCombinator(i, to int32) bool {
	return o.isSign(i, to, "/") && o.isSign(i+2, to, "/") && o.tokens[i+1].kind == css.Ident
}

// trim drops the blanks at the start of s, and if asked those at its end.
func (o *outline) trim(s span, end bool) span {
	for !s.empty() && isBlank(o.tokens[s.from].kind) {
		s.from++
	}
	for end && !s.empty() && isBlank(o.tokens[s.to-1].kind) {
		s.to--
	}
	return s
}

// arguments returns what is between a pseudo-class's parentheses.
func (o *outline) arguments(p part) span {
	if p.opener == 0 {
		return span{p.to, p.to}
	}
	return span{p.opener + 1, p.to - 1}
}

// first returns the first selector of a list, with its blanks.
func (o *outline) first(list span) span {
	at := list.from
	for at < list.to && o.tokens[at].kind != css.Comma {
		at = max(at, o.tokens[at].partner) + 1
	}
	return span{list.from, at}
}

// each yields the selectors of a list without their blanks, and skips empty ones.
func (o *outline) each(list span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for !list.empty() {
			s := o.first(list)
			list.from = s.to + 1
			if s = o.trim(s, true); !s.empty() && !yield(s) {
				return
			}
		}
	}
}

func (o *outline) holdsDeep(p part) bool { return p.opener != 0 && o.tokens[p.opener].holdsDeep }

// hasDeep reports whether a selector has :deep, at any depth.
func (o *outline) hasDeep(s span) bool {
	for !s.empty() {
		p := o.part(s.from, s.to)
		if p.kind == deep || o.holdsDeep(p) {
			return true
		}
		s.from = p.to
	}
	return false
}
