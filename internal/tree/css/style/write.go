package style

import (
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
)

// writer copies the sheet from a cursor, and inserts or skips where scoping asks for it.
type writer struct {
	*outline
	out      *output.Buffer
	cursor   int32
	unedited tree.Range // a stretch with no edits, which spares most copies a search
	id       string     // escaped
	rule     ruleState

	account *budget.Account
	gauge   budget.Gauge[byte]
}

// ruleState is what a rule's selectors, from left to right, decide about its block.
type ruleState struct {
	nests bool
	deep  bool // one has :deep, so the rules inside are not scoped

	// gathers says that the attribute has not gone to the selector, since the rules
	// inside get it. The declarations then move into a rule "&", which gets it too.
	gathers bool
}

func (w *writer) write(out *output.Buffer, o *outline, opts Options, account *budget.Account) {
	*w = writer{outline: o, out: out, cursor: o.Start, id: EscapeName(opts.ID), account: account}
	w.gauge.Start(account)
	for i := int32(0); int(i) < len(w.rules); i = w.rules[i].next {
		w.writeRule(i, false, false)
	}
	w.copyTo(w.End)
}

// writeRule takes the index of a rule, and whether the rule around it is deep or gathers.
func (w *writer) writeRule(index int32, deep, gathers bool) {
	r := &w.rules[index]
	passesOn := false // only a style rule has the at-rules in it gather too
	switch r.kind {
	case styleRule:
		w.rule = ruleState{nests: r.nests}
		w.list(r.selectors, place{deep: deep})
		deep, gathers, passesOn = deep || w.rule.deep, w.rule.gathers, w.rule.gathers
	case keyframeRule:
		gathers = false
	}
	moved := gathers && r.declares
	if moved {
		w.gather(index, !deep && r.kind != keyframesRule)
	}
	for i := index + 1; i < r.next; i = w.rules[i].next {
		if moved {
			w.out.Byte('\n')
			w.cursor = w.rules[i].Start
		}
		w.writeRule(i, deep, passesOn)
		if moved {
			w.copyTo(w.rules[i].End)
		}
	}
	if moved {
		w.out.Byte('\n')
		w.cursor = r.End - 1
	}
}

// gather writes the start of a rule's block, and then all in it but its rules as a rule "&".
func (w *writer) gather(index int32, scoped bool) {
	r := &w.rules[index]
	w.copyTo(r.body)
	w.out.Byte('\n')
	w.out.Mark(r.Start)
	w.out.Byte('&')
	if scoped {
		w.attribute(false)
	}
	w.out.Write(" {")
	copyGap := func(end int32) {
		if w.habit != terminatedDeclaration && w.cursor <= r.semicolon && r.semicolon < end {
			w.copyTo(r.semicolon)
			w.cursor++
		}
		w.copyTo(end)
	}
	for i := index + 1; i < r.next; i = w.rules[i].next {
		copyGap(w.cursor + int32(len(strings.TrimRight(w.Source[w.cursor:w.rules[i].Start], " \t\r\n"))))
		w.cursor = w.rules[i].End
	}
	copyGap(r.End - 1)
	w.out.Byte('}')
}

func (w *writer) copyTo(offset int32) {
	w.gauge.Reach(w.out.Len() + int(offset-w.cursor))
	r := tree.Range{Start: w.cursor, End: offset}
	w.cursor = offset
	if w.unedited.Start <= r.Start && r.End <= w.unedited.End {
		w.out.Copy(w.Source, r)
		return
	}
	w.out.Splice(w.Source, r, w.edits)
	w.unedited = tree.Range{Start: offset, End: w.End}
	if next := sort.Search(len(w.edits), func(i int) bool { return w.edits[i].Start >= offset }); next < len(w.edits) {
		w.unedited.End = w.edits[next].Start
	}
}

func (w *writer) attribute(slotted bool) {
	w.out.Write("[data-v-")
	w.out.Write(w.id)
	if slotted {
		w.out.Write("-s")
	}
	w.out.Byte(']')
}
