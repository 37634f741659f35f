package dfa

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode"
)

// nfa is the programs of some patterns, end to end.
type nfa struct {
	patterns []Pattern
	insts    []syntax.Inst
	pattern  []int // by instruction
	starts   []int

	seen  []int // by instruction: the latest closure that reached it
	round int
}

func newNFA(patterns []Pattern) *nfa {
	n := &nfa{patterns: patterns}
	for i, p := range patterns {
		base := len(n.insts)
		n.starts = append(n.starts, base+p.prog.Start)
		for _, inst := range p.prog.Inst {
			inst.Out += uint32(base)
			if inst.Op == syntax.InstAlt || inst.Op == syntax.InstAltMatch {
				inst.Arg += uint32(base)
			}
			n.insts, n.pattern = append(n.insts, inst), append(n.pattern, i)
		}
	}
	n.seen = make([]int, len(n.insts))
	return n
}

// closure returns, sorted, the instructions that read or accept and that follow from todo without input.
func (n *nfa) closure(todo []int) []int {
	var set []int
	n.round++
	for todo = slices.Clone(todo); len(todo) > 0; {
		pc := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if n.seen[pc] == n.round {
			continue
		}
		n.seen[pc] = n.round
		switch inst := n.insts[pc]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, int(inst.Out), int(inst.Arg))
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, int(inst.Out))
		case syntax.InstFail:
		default:
			set = append(set, pc)
		}
	}
	slices.Sort(set)
	return set
}

// accepted returns the patterns that end in a set, up to the first that has no condition.
func (n *nfa) accepted(set []int) (list []int) {
	for _, pc := range set {
		if n.insts[pc].Op != syntax.InstMatch {
			continue
		}
		list = append(list, n.pattern[pc])
		if !n.patterns[n.pattern[pc]].Conditional {
			break
		}
	}
	return list
}

// bounds returns the characters at which some instruction changes its answer.
func (n *nfa) bounds() []rune {
	bounds := []rune{0}
	for _, inst := range n.insts {
		if len(inst.Rune) == 1 {
			first := inst.Rune[0]
			bounds = append(bounds, first, first+1)
			for r := unicode.SimpleFold(first); r != first; r = unicode.SimpleFold(r) {
				bounds = append(bounds, r, r+1)
			}
			continue
		}
		for i, r := range inst.Rune {
			bounds = append(bounds, r+rune(i%2))
		}
	}
	slices.Sort(bounds)
	return slices.DeleteFunc(slices.Compact(bounds), func(r rune) bool { return r > unicode.MaxRune })
}

// numbering gives equal lists the same number, counting from 0.
type numbering map[string]int

func (n numbering) of(list []int) (number int, isNew bool) {
	var key []byte
	for _, v := range list {
		key = binary.AppendVarint(key, int64(v))
	}
	number, known := n[string(key)]
	if !known {
		number = len(n)
		n[string(key)] = number
	}
	return number, !known
}

// Build returns the minimal automaton of the patterns, or nil if it is past MaxStates.
func Build(patterns []Pattern) *DFA {
	n := newNFA(patterns)
	d := &DFA{Patterns: len(patterns), Bounds: n.bounds()}
	var samples []rune // by class
	classes := numbering{}
	for _, r := range d.Bounds {
		var readers []int
		for pc := range n.insts {
			if n.insts[pc].MatchRune(r) {
				readers = append(readers, pc)
			}
		}
		class, isNew := classes.of(readers)
		d.Classes = append(d.Classes, class)
		if isNew {
			samples = append(samples, r)
		}
	}

	lists := numbering{}
	accept := func(accepted []int) int {
		if accepted == nil {
			return -1
		}
		number, isNew := lists.of(accepted)
		if isNew {
			d.Accepted = append(d.Accepted, accepted)
		}
		return number
	}
	for p := range patterns {
		accept([]int{p})
	}

	var sets [][]int
	states := numbering{}
	state := func(todo []int) int {
		set := n.closure(todo)
		number, isNew := states.of(set)
		if isNew {
			sets = append(sets, set)
		}
		return number
	}
	state(nil) // Dead
	d.Start = state(n.starts)
	for i := 0; i < len(sets); i++ {
		if len(sets) > MaxStates || len(lists) > MaxStates {
			return nil
		}
		row := make([]int, len(samples))
		for class, r := range samples {
			var todo []int
			for _, pc := range sets[i] {
				if n.insts[pc].MatchRune(r) {
					todo = append(todo, int(n.insts[pc].Out))
				}
			}
			row[class] = state(todo)
		}
		d.Next, d.Accept = append(d.Next, row), append(d.Accept, accept(n.accepted(sets[i])))
	}
	d.mergeStates()
	d.mergeClasses()
	d.Tables = d.tables()
	return d
}

// mergeStates is Moore's algorithm: it splits blocks of states until no input tells two in a block apart.
func (d *DFA) mergeStates() {
	block := d.Accept
	var firsts, row []int // firsts has a state of each block
	for count := -1; count != len(firsts); {
		count, firsts = len(firsts), nil
		blocks, refined := numbering{}, make([]int, len(block))
		for state, next := range d.Next {
			row = append(row[:0], block[state])
			for _, to := range next {
				row = append(row, block[to])
			}
			var isNew bool
			if refined[state], isNew = blocks.of(row); isNew {
				firsts = append(firsts, state)
			}
		}
		block = refined
	}
	d.Start, d.Accept, d.Next = block[d.Start], pick(d.Accept, firsts), pick(d.Next, firsts)
	for state, next := range d.Next {
		d.Next[state] = pick(block, next)
	}
}

// mergeClasses joins the classes that every state treats alike.
func (d *DFA) mergeClasses() {
	columns := numbering{}
	var merged, firsts []int
	for class := range d.Next[Dead] {
		var column []int
		for _, next := range d.Next {
			column = append(column, next[class])
		}
		number, isNew := columns.of(column)
		merged = append(merged, number)
		if isNew {
			firsts = append(firsts, class)
		}
	}
	for state, next := range d.Next {
		d.Next[state] = pick(next, firsts)
	}
	bounds, classes := d.Bounds, pick(merged, d.Classes)
	d.Bounds, d.Classes = nil, nil
	for i, class := range classes {
		if i == 0 || class != classes[i-1] {
			d.Bounds, d.Classes = append(d.Bounds, bounds[i]), append(d.Classes, class)
		}
	}
}

func pick[T any](values []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for i, index := range indexes {
		picked[i] = values[index]
	}
	return picked
}
