package gen

import (
	"slices"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// window is the plan for a scanner's scan.Window. Its few sets go to the runs
// that the spec declares first.
type window struct {
	sets     []stopSet
	register string // whose first byte is in set 0 too
}

// stopSet is the bytes at which some runs stop.
type stopSet struct {
	bytes machine.ByteSet
	// loose says that only idle loops use the set. A needless stop costs them
	// time and nothing else, since their state's rules then consume the byte.
	loose bool
}

// skipIdle writes a state's idle loop.
func (g *generator) skipIdle(idle machine.ByteSet, registers []string) []jen.Code {
	w, stops := &g.window, idle.Not()
	count := len(stops.Bytes()) + len(registers)
	switch {
	case count <= 1 || g.ShortInputs: // the standard library's search is the best for one byte
	case len(registers) == 0:
		if k := w.place(stopSet{stops, true}); k >= 0 {
			return findInWindow("p", k, nil)
		}
	case len(registers) == 1 && len(w.sets) == 0 && !g.writes(registers[0]):
		w.sets, w.register = []stopSet{{stops, true}}, registers[0]
		return findInWindow("p", 0, nil)
	}
	return g.skip("p", idle, registers, nil)
}

// windowSet returns the index of the window's set that has just these stops, or -1 if it has no room for them.
func (g *generator) windowSet(stops machine.ByteSet) int {
	if len(stops.Bytes()) <= 1 || g.ShortInputs {
		return -1
	}
	return g.window.place(stopSet{stops, false})
}

// place returns the index of the set that is to serve want, or -1.
func (w *window) place(want stopSet) int {
	for k := range w.sets {
		set := &w.sets[k]
		switch {
		case k == 0 && w.register != "":
		case set.bytes == want.bytes:
			set.loose = set.loose && want.loose
			return k
		case set.loose && want.loose && similar(set.bytes, want.bytes):
			set.bytes = set.bytes.Or(want.bytes)
			return k
		}
	}
	if len(w.sets) == scan.WindowSets {
		return -1
	}
	w.sets = append(w.sets, want)
	return len(w.sets) - 1
}

// similar reports whether two sets differ in some punctuation only, as the ends of several kinds of name do.
func similar(a, b machine.ByteSet) bool {
	both := a.And(b)
	differences := a.Or(b).And(both.Not()).Bytes()
	isCommon := func(c byte) bool {
		return c <= ' ' || c >= utf8.RuneSelf || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
	}
	return len(differences) <= min(len(both.Bytes()), 10) && !slices.ContainsFunc(differences, isCommon)
}

// writes reports whether a rule changes the register.
func (g *generator) writes(register string) bool {
	index := slices.IndexFunc(g.Registers, func(d machine.Decl) bool { return d.Name == register })
	for _, rule := range g.Rules() {
		if rule.MayWrite(index) {
			return true
		}
	}
	return false
}

// windowWord returns the word of set k for the block that a variable points into.
func windowWord(variable string, k int) *jen.Statement {
	return field("window").Dot("Words").Index(jen.Id(variable).Op(">>").Lit(5).Op("&").Lit(31)).Index(jen.Lit(k))
}

// findInWindow writes the look-up in place: Go inlines next to nothing into a function as large as Scan.
func findInWindow(variable string, k int, atEnd jen.Code) []jen.Code {
	at, stops := jen.Id(variable), jen.Id("stops")
	return []jen.Code{jen.If(
		stops.Clone().Op(":=").Add(windowWord(variable, k)).Op(">>").Parens(at.Clone().Op("&").Lit(31)),
		stops.Clone().Op("!=").Lit(0).Op("&&").Add(at).Op("<").Add(field("window")).Dot("End"),
	).Block(
		at.Clone().Op("+=").Qual("math/bits", "TrailingZeros64").Call(stops),
	).Else().Block(
		at.Clone().Op("=").Add(field("window")).Dot("Find").Call(src(), at, jen.Lit(k), jen.Op("&").Id("stopSets")),
		atEnd,
	)}
}

// checkWindow writes the start of Scan, where the caller may have changed the window's register.
func (g *generator) checkWindow() []jen.Code {
	w := &g.window
	if w.register == "" {
		return nil
	}
	extra := runtime("First").Call(field(registerName(w.register)))
	return []jen.Code{jen.If(jen.Id("extra").Op(":=").Add(extra), field("window").Dot("Extra").Op("!=").Id("extra")).Block(
		field("window").Dot("Extra").Op("=").Id("extra"),
		g.resetWindow(),
	)}
}

// initWindow gives a window that follows no register an extra byte that its set has anyway.
func (g *generator) initWindow() jen.Code {
	if len(g.window.sets) == 0 || g.window.register != "" {
		return jen.Null()
	}
	return field("window").Dot("Extra").Op("=").Add(byteLit(g.window.sets[0].bytes.Bytes()[0]))
}

func (g *generator) resetWindow() jen.Code {
	if len(g.window.sets) == 0 {
		return jen.Null()
	}
	return field("window").Dot("End").Op("=").Lit(0)
}

func (g *generator) declareWindowSets() {
	if len(g.window.sets) == 0 {
		return
	}
	var (
		nibbles [scan.WindowSets][16]uint8
		bytes   [256]uint8
	)
	g.doc("stopSets are the sets of the window.")
	for k, set := range g.window.sets {
		var spans []machine.Span
		for _, b := range set.bytes.Bytes() {
			bytes[b] |= 1 << k
			spans = append(spans, machine.Span{Low: rune(b), High: rune(b)})
		}
		for b := range utf8.RuneSelf {
			if set.bytes[b] != set.bytes[0xFF] {
				nibbles[k][b%16] |= 1 << (b / 16)
			}
		}
		if set.bytes[0xFF] {
			spans = append(spans, machine.Span{Low: utf8.RuneSelf, High: utf8.MaxRune})
		}
		g.file.Comment(comment("  - " + machine.NewClass(spans...).String()))
	}
	row := func(values []uint8) jen.Code { return numberRows(values, 32) }
	g.file.Var().Id("stopSets").Op("=").Qual(scanPath, "Sets").Values(jen.Dict{
		jen.Id("Nibbles"): jen.Index(jen.Lit(scan.WindowSets)).Index(jen.Lit(16)).Uint8().Add(
			rows([]jen.Code{row(nibbles[0][:]), row(nibbles[1][:]), row(nibbles[2][:]), row(nibbles[3][:])}, 1)),
		jen.Id("Bytes"): jen.Index(jen.Lit(len(bytes))).Uint8().Add(row(bytes[:])),
	})
}
