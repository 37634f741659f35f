package js

import (
	"reflect"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/internal/embedded"
)

// mender repairs half-typed code as text: it finishes what was begun, and blanks
// out what fits nowhere, until the grammar accepts it. So the grammar needs no
// rules for faults, and a recovered tree has no shape that valid code could not have.
type mender struct {
	text  string  // as mended so far
	added []Range // what was put in, each as of the text that it made
	from  int32   // the statements before this offset are valid
	work  int     // bytes that may still be read

	trial *parser
	read  func(p *parser, unfinished bool) // reads p.code; if it is unfinished, without the end of any frame
}

const (
	longestMended = 1 << 20 // bytes of code; the trials are not counted against the limit on memory
	mendFactor    = 64      // times its length, the trials may read in all
	hole          = "$"     // stands for a name or an expression that is missing
)

// newMender returns a mender for p.code, with an allowance of bytes on top of its share, or nil.
func (p *parser) newMender(allowance int, read func(*parser, bool)) *mender {
	if len(p.code.Text) > longestMended {
		return nil
	}
	if p.trial == nil {
		p.trial = &parser{lenient: true}
	}
	p.trial.maxDepth = p.maxDepth
	return &mender{text: p.code.Text, work: mendFactor*len(p.code.Text) + allowance, trial: p.trial, read: read}
}

// verdict is what a trial gives. Offsets are in the text that was tried.
type verdict struct {
	fault
	lastEnd   int32 // of the last token before the fault
	statement int32 // the start of the module's statement that has it
}

func (m *mender) try(text string, unfinished bool) verdict {
	p := m.trial
	p.sweep(nil, 0)
	p.code = embedded.Verbatim(m.from, text[m.from:])
	m.read(p, unfinished)
	const overhead = 16
	m.work -= len(text) + overhead + rereadingFor(p.code.Text) - p.rereading
	return verdict{p.Fault, p.lastEnd, p.statementStart}
}

// repair is a change to the text: first a range is blanked, and then something is put in at its start.
type repair struct {
	blank Range
	add   string
}

func (r repair) apply(text string) string {
	spaces := []byte(r.blank.In(text))
	for i, c := range spaces {
		if c != '\n' {
			spaces[i] = ' '
		}
	}
	return text[:r.blank.Start] + r.add + string(spaces) + text[r.blank.End:]
}

func (m *mender) commit(r repair) {
	m.text = r.apply(m.text)
	m.added = append(m.added, Range{Start: r.blank.Start, End: r.blank.Start + int32(len(r.add))})
}

func at(offset int32) Range { return Range{Start: offset, End: offset} }

// mend reports whether it has made the text valid. In a module it always does, if need be by dropping statements.
func (m *mender) mend(module bool) bool {
	for v := m.try(m.text, false); v.Failed() || m.from > 0; v = m.try(m.text, false) {
		if !v.Failed() {
			m.from = 0 // a repair may have joined two statements
			continue
		}
		if module {
			m.from = v.statement
		}
		switch best, found := m.bestRepair(v, module); {
		case found:
			m.commit(best)
		case !module:
			return false
		case m.work > 0:
			m.commit(repair{Range{Start: m.from, End: m.nextStatement(max(v.Culprit.Start, m.from))}, ";"})
		default:
			m.commit(repair{Range{Start: m.from, End: int32(len(m.text))}, ";"})
		}
	}
	return true
}

// bestRepair returns the first of the repairs that let the parser get furthest, if that is past the fault.
func (m *mender) bestRepair(v verdict, module bool) (best repair, found bool) {
	reached := max(v.Culprit.End, v.Culprit.Start+1) - 1
	// weigh reports whether r makes the text valid, so that the search is over.
	weigh := func(r repair) bool {
		if m.work <= 0 {
			return false
		}
		after := m.try(r.apply(m.text), false)
		if !after.Failed() {
			best, found = r, true
		} else if far := after.Culprit.Start - int32(len(r.add)); far > reached {
			best, found, reached = r, true, far
		}
		return !after.Failed()
	}
	finish := func(blank Range, endings []string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return weigh(repair{blank, ending}) })
	}
	if next := m.nextStatement(m.from); module && next <= v.Culprit.Start {
		// The indentation says that the statement should have ended, so its fullest ending is the likeliest.
		place := max(m.endBefore(next), m.from)
		endings := m.endings(place)
		slices.Reverse(endings)
		if finish(at(place), endings) {
			return best, true
		}
	}
	lineStart := int32(strings.LastIndexByte(m.text[:v.Culprit.Start], '\n') + 1)
	places := []int32{v.lastEnd, m.endBefore(lineStart), v.Culprit.End}
	for i, place := range places {
		if place > m.from && !slices.Contains(places[:i], place) && finish(at(place), m.endings(place)) {
			return best, true
		}
	}
	done := weigh(repair{at(v.lastEnd), " " + hole + " "}) || weigh(repair{at(v.lastEnd), ","}) || weigh(repair{at(v.lastEnd), ";"}) ||
		weigh(repair{v.Culprit, ""}) || weigh(repair{v.Culprit, " " + hole + " "})
	if rest := (Range{Start: v.Culprit.Start, End: int32(len(m.text))}); !done && !found && !module && !weigh(repair{rest, ""}) {
		finish(rest, m.endings(rest.Start))
	}
	return best, found
}

// endings returns ever longer texts that go on with the code before an offset, in the way that ends it soonest.
func (m *mender) endings(offset int32) (list []string) {
	const longest = 24
	for ending := ""; len(list) < longest && m.work > 0; list = append(list, ending) {
		text := m.text[:offset] + ending
		v := m.try(text, true)
		if !v.Failed() || int(v.Culprit.End) < len(text) {
			break
		}
		next := continuation(v.fault)
		if next == "" {
			break
		}
		ending += next
	}
	return list
}

// continuation returns a token that code may go on with when its end gives f, or "".
func continuation(f fault) string {
	switch {
	case f.Format == openComment:
		return "*/"
	case f.Format == openTemplate:
		return "`"
	case f.Format == openString || f.Format == openRegexp:
		return f.Detail[:1]
	case f.Wanted == "" || f.Culprit.Len() > 0:
		return ""
	case f.Wanted == wantedModule:
		return " ''"
	}
	// What is wanted ends with its simplest choice. The line break ends any comment.
	if parts := strings.Split(f.Wanted, `"`); len(parts) >= 3 && (parts[0] == "" || parts[len(parts)-1] == "") {
		return "\n" + parts[len(parts)-2] + " "
	}
	return "\n" + hole + " "
}

// endBefore returns where the text before an offset ends, without its whitespace.
func (m *mender) endBefore(offset int32) int32 { return int32(len(jstext.TrimEnd(m.text[:offset]))) }

// nextStatement returns the start of the first line past an offset that, by its
// indentation and its first character, starts a statement of the module, or else the end of the text.
func (m *mender) nextStatement(offset int32) int32 {
	indent := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	own := indent(m.text[strings.LastIndexByte(m.text[:m.from], '\n')+1:])
	for rest := m.text[offset:]; ; {
		var more bool
		if _, rest, more = strings.Cut(rest, "\n"); !more {
			return int32(len(m.text))
		}
		if n := indent(rest); n <= own && n < len(rest) && !strings.ContainsRune("\r\n)]}>.,:?+-*/|&=", rune(rest[n])) {
			return int32(len(m.text) - len(rest))
		}
	}
}

// restore gives the nodes of the mended text the ranges that they have in the
// code as it was. What was put in takes no room, and a hole has no name.
func (m *mender) restore(root Node, comments []Comment, code *embedded.Source) {
	back := func(offset int32) int {
		for _, added := range slices.Backward(m.added) {
			offset -= min(max(offset-added.Start, 0), added.End-added.Start)
		}
		return int(offset)
	}
	move := func(r *Range) { *r = code.Locate(back(r.Start), back(r.End)) }
	moveTexts := func(list []TemplateText) {
		for i := range list {
			move(&list[i].Range)
		}
	}
	for n := range Preorder(root) {
		move(reflect.ValueOf(n).Elem().Field(0).Addr().Interface().(*Range))
		switch n := n.(type) {
		case *Ident:
			if n.Len() == 0 {
				n.Name = ""
			}
		case *Template:
			moveTexts(n.Texts)
		case *TemplateType:
			moveTexts(n.Texts)
		case *JSXElement:
			move(&n.Open)
			move(&n.Close)
		}
	}
	for i := range comments {
		move(&comments[i].Range)
	}
}
