// Package spec is a language of tokenizers. A spec is plain data: named states,
// each an ordered list of rules. Package gen turns it into Go, and Compile
// checks it and gives an interpreter.
//
// A machine has a position in the input and a section: the text that it has
// consumed and not yet emitted. In each state, the first rule whose condition
// holds fires. On consumes what it matches, and At only looks. Emit turns the
// section into a token, so tokens tile the input unless a rule says Skip.
//
// A spec reads best with this package imported by a dot:
//
//	State(between,
//		On(Some(letter)).Emit(Word),
//		On(Lit(`"`)).Go(quoted),
//		On(Any).Emit(Other),
//		AtEOF(),
//	)
//
// A file that does so cannot declare a name of this package, such as Error.
// So that no release can break a spec in that way, the package never gains a
// top-level name: new constructs are methods.
package spec

import (
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// The names in a spec are typed constants. Each must be a Go identifier, and
// has its first letter raised in generated code.
type (
	// StateName names a state.
	StateName string
	// Kind names a kind of token.
	Kind string
	// Flag names a bit that rules can set and test.
	Flag string
	// Register names a string that rules can set, or a counter. As an Item, it
	// matches its text exactly; an empty register matches nothing.
	Register string
	// Fault names an error that rules can report.
	Fault string
)

// Spec describes a tokenizer.
type Spec struct {
	Name  string // of the generated package
	Doc   string // its comment, which goes on from "Package name "
	Names []Decl

	// States has the start state first.
	States []StateDef

	// Pluggable gives the generated Scanner a method Plug, by which a parser that
	// was written for another spec can drive it. Vue 3's spec sets it.
	Pluggable bool

	// ShortInputs says that most inputs have only a few dozen bytes. The generated
	// Scanner then does not classify its input ahead, which pays only for longer ones.
	ShortInputs bool

	// TabWidth is the distance between the tab stops of [Rule.Measure]. Zero means 8.
	TabWidth int

	problems []machine.Problem // of Prepend and Replace
}

// Decl declares a token kind, flag, register or fault. The Means method of each makes one.
type Decl struct {
	decl machine.Decl
	sort declSort
}

type declSort uint8

const (
	kindDecl declSort = iota
	flagDecl
	registerDecl
	faultDecl
)

// Means declares the kind, with its comment.
func (k Kind) Means(doc string) Decl {
	return Decl{machine.Decl{Name: string(k), Doc: doc, Pos: callers().pos()}, kindDecl}
}

// Means declares the flag, with its comment. Flags start clear.
func (f Flag) Means(doc string) Decl {
	return Decl{machine.Decl{Name: string(f), Doc: doc, Pos: callers().pos()}, flagDecl}
}

// Means declares the register, with its comment and the text that it starts with.
func (r Register) Means(doc, initial string) Decl {
	return Decl{machine.Decl{Name: string(r), Doc: doc, Default: initial, Pos: callers().pos()}, registerDecl}
}

// Means declares the fault, with its message.
func (f Fault) Means(message string) Decl {
	return Decl{machine.Decl{Name: string(f), Doc: message, Pos: callers().pos()}, faultDecl}
}

// SetByCaller tells the checks that the caller may change the flag or register,
// before the scan and whenever a rule yields.
func (d Decl) SetByCaller() Decl {
	d.decl.ByCaller = true
	return d
}

// StateDef is a state with its rules.
type StateDef struct{ state machine.State }

// State defines a state. Of its rules, the first that matches fires.
func State(name StateName, rules ...Rule) StateDef {
	site := callers()
	return StateDef{machine.State{Name: string(name), Rules: placed(site, rules), Pos: site.pos()}}
}

// Entry tells the checks that the caller may Seek to the state.
func (d StateDef) Entry() StateDef {
	d.state.Entry = true
	return d
}

// Group names the construct that some states belong to, for diagrams.
func Group(construct string, states ...StateDef) []StateDef {
	states = slices.Clone(states)
	for i := range states {
		states[i].state.Group = construct
	}
	return states
}

// machine returns the spec's data, sharing nothing with s that Resolve writes to.
func (s Spec) machine() *machine.Machine {
	m := &machine.Machine{Name: s.Name, Doc: s.Doc, Pluggable: s.Pluggable, ShortInputs: s.ShortInputs, TabWidth: s.TabWidth}
	lists := [...]*[]machine.Decl{kindDecl: &m.Kinds, flagDecl: &m.Flags, registerDecl: &m.Registers, faultDecl: &m.Faults}
	for _, d := range s.Names {
		*lists[d.sort] = append(*lists[d.sort], d.decl)
	}
	for _, def := range s.States {
		state := def.state
		state.Rules = slices.Clone(state.Rules)
		for i := range state.Rules {
			state.Rules[i] = state.Rules[i].Clone()
		}
		m.States = append(m.States, state)
	}
	return m
}
