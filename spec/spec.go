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
package spec

import (
	"runtime"
	"slices"

	"github.com/vuelex/vuelex/internal/machine"
)

// The names in a spec are typed constants. Each must be a Go identifier, and
// has its first letter raised in generated code.
type (
	// StateName names a state.
	StateName string
	// Kind names a kind of token.
	Kind string
	// Flag names a bit that rules and the caller can set, and that rules can test.
	Flag string
	// Register names a string that rules and the caller can set. As an Item, it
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
	return Decl{machine.Decl{Name: string(k), Doc: doc, Pos: caller()}, kindDecl}
}

// Means declares the flag, with its comment. Flags start clear.
func (f Flag) Means(doc string) Decl {
	return Decl{machine.Decl{Name: string(f), Doc: doc, Pos: caller()}, flagDecl}
}

// Means declares the register, with its comment and the text that it starts with.
func (r Register) Means(doc, initial string) Decl {
	return Decl{machine.Decl{Name: string(r), Doc: doc, Default: initial, Pos: caller()}, registerDecl}
}

// Means declares the fault, with its message.
func (f Fault) Means(message string) Decl {
	return Decl{machine.Decl{Name: string(f), Doc: message, Pos: caller()}, faultDecl}
}

// StateDef is a state with its rules.
type StateDef struct{ state machine.State }

// State defines a state. Of its rules, the first that matches fires.
func State(name StateName, rules ...Rule) StateDef {
	state := machine.State{Name: string(name), Pos: caller()}
	for _, r := range rules {
		state.Rules = append(state.Rules, r.rule)
	}
	return StateDef{state}
}

// Group names the construct that some states belong to, for diagrams.
func Group(construct string, states ...StateDef) []StateDef {
	states = slices.Clone(states)
	for i := range states {
		states[i].state.Group = construct
	}
	return states
}

// caller returns the place from which the calling function of this package was called.
func caller() machine.Pos {
	_, file, line, _ := runtime.Caller(2)
	return machine.Pos{File: file, Line: line}
}

// machine returns the spec's data, sharing nothing with s that Resolve writes to.
func (s Spec) machine() *machine.Machine {
	m := &machine.Machine{Name: s.Name, Doc: s.Doc}
	lists := [...]*[]machine.Decl{kindDecl: &m.Kinds, flagDecl: &m.Flags, registerDecl: &m.Registers, faultDecl: &m.Faults}
	for _, d := range s.Names {
		*lists[d.sort] = append(*lists[d.sort], d.decl)
	}
	for _, def := range s.States {
		state := def.state
		state.Rules = slices.Clone(state.Rules)
		for i := range state.Rules {
			r := &state.Rules[i]
			r.Consume, r.Ahead, r.NotAhead = slices.Clone(r.Consume), slices.Clone(r.Ahead), slices.Clone(r.NotAhead)
			r.Actions = slices.Clone(r.Actions)
		}
		m.States = append(m.States, state)
	}
	return m
}
