// Package explore finds out what a machine can do on any input at all: which
// rules can fire, what can go wrong, and the shortest inputs that show it.
//
// It runs the machine on an input that is not yet chosen. To choose a rule is
// to claim that the rest of the input matches it and none before it; claims are
// automata, and a path ends when no input bears them all out. There are finitely
// many such situations, but for the stack and the registers. A survey is vague
// about those two, so it finds all that can happen and perhaps more. An exact
// search tries real values, and has the interpreter confirm what it finds. So
// "never" comes only from a survey, and "here is an input" only from a real run.
package explore

import (
	"slices"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/engine/dfa"
	"github.com/vuelex/vuelex/internal/engine/machine"
)

const (
	budget = 5_000_000 // units of work in one search; that is a second or two

	surveyDepth = 2 // of the stack; deeper frames are forgotten
	exactDepth  = 8 // of the stack; deeper paths are dropped

	// settingCost is how many more characters an input may have if that spares the caller a setting or a Seek.
	settingCost = 8
)

type precision uint8

const (
	exact  precision = iota
	survey           // registers may hold anything, and few claims of no fixed reach outlive their rule
	rough            // no claim does
)

// event is something that a search looks for.
type event struct {
	kind  eventKind
	index int // of the state for a gap, or else the rule's ID
}

type eventKind uint8

const (
	fires eventKind = iota
	gapAtCharacter
	gapAtEnd
	loops
	retractsNothing
	readsUnset
	losesText
)

// situation is all that decides how a scan can go on.
type situation struct {
	state   int
	stack   string // a byte for each state
	deeper  bool   // the stack may have more below
	memory  memory
	future  *future
	rule    *machine.Rule // that is consuming, if any
	cursor  thread        // how far it has come
	took    uint8         // how many characters it has consumed, as far as that matters
	pending bool          // the section had text before it
	held    bool
	marked  bool // there is text after the mark
}

// path is a situation and one way to it.
type path struct {
	situation
	input    string
	ruleFrom int // where in input the rule began
	entry    int
	settings []Setting
	yields   int
	height   int    // pushes less pops
	idle     *visit // the states since the latest character
}

func (p *path) cost() int {
	return utf8.RuneCountInString(p.input) + settingCost*(len(p.settings)+min(p.entry, 1))
}

type search struct {
	*futures
	m         *machine.Machine
	precision precision
	helped    bool // the caller may seek, and make settings
	live      [][]bool
	reads     [][]int // by rule
	byCaller  []int   // cells
	texts     []string

	conditions map[conditionKey]*condition
	moves      map[moveKey][]move
	queue      [][]path // by cost
	best       map[situation]int

	// found is told of each event, and of a path whose future is possible.
	found func(event, *path)
}

func newSearch(m *machine.Machine, precision precision, helped bool) *search {
	s := &search{
		futures: newFutures(alphabet(m)), m: m, precision: precision, helped: helped, texts: []string{unset: ""},
		conditions: map[conditionKey]*condition{}, moves: map[moveKey][]move{}, best: map[situation]int{},
	}
	for _, rule := range m.Rules() {
		s.reads = append(s.reads, reads(m, rule))
	}
	for cell, decl := range slices.Concat(m.Flags, m.Registers) {
		if helped && decl.ByCaller && (precision == exact || cell < len(m.Flags)) {
			s.byCaller = append(s.byCaller, cell)
		}
	}
	s.live = liveness(m, s.byCaller)
	return s
}

// run searches in order of cost until enough says so. It reports whether it stayed within the budget.
func (s *search) run(enough func(cost int) bool) bool {
	for state := range s.m.States {
		if state == 0 || s.helped && s.m.States[state].Entry {
			s.enter(s.start(state))
		}
	}
	for cost := 0; cost < len(s.queue) && !enough(cost); cost++ {
		for i := 0; i < len(s.queue[cost]) && s.work <= budget; i++ {
			s.consume(s.queue[cost][i])
		}
		s.queue[cost] = nil
	}
	return s.work <= budget
}

func (s *search) start(state int) path {
	// Seek keeps the flags, registers and stack that it finds.
	sought := s.m.States[state].Entry && s.precision != exact
	cells := make([]byte, len(s.m.Flags))
	for flag := range cells {
		if sought {
			cells[flag] = open
		}
	}
	for _, register := range s.m.Registers {
		value := byte(unset)
		if register.Default != "" || register.ByCaller || state != 0 {
			value = s.value(register.Default)
		}
		cells = append(cells, value)
	}
	return path{entry: state, situation: situation{state: state, deeper: sought, memory: memory(cells).reopened(s.byCaller), future: s.anyInput()}}
}

func (s *search) anyInput() *future { return s.add(s.of(), thread{}, true) }

// value returns what a register's cell has for a text. If the table is full,
// it is that of another text, and the interpreter sorts out what follows.
func (s *search) value(text string) byte {
	if s.precision != exact {
		text = ""
	}
	i := slices.Index(s.texts[1:], text) + 1
	if i == 0 {
		if len(s.texts) < open {
			s.texts = append(s.texts, text)
		}
		i = len(s.texts) - 1
	}
	return byte(i)
}

// move is a way for a rule to take one character.
type move struct {
	symbol int
	cursor thread
	future *future
}

type moveKey struct {
	cursor thread
	future *future
}

// take queues the paths on which the cursor's op takes a character.
func (s *search) take(p path) {
	if p.future == nil {
		return
	}
	p.idle, p.marked = nil, p.held
	if p.took == 0 || p.took == 1 && s.precision == exact && p.rule.Has(machine.Capture) {
		p.took++ // captures of one character and of more differ for Part
	}
	key, input, cost := p.situation, p.input, p.cost()+1
	key.memory = key.memory.essence(s.live[p.rule.ID])
	for _, m := range s.movesFrom(moveKey{p.cursor, p.future}) {
		s.work++
		key.cursor, key.future = m.cursor, m.future
		if best, seen := s.best[key]; seen && (best <= cost || s.precision != exact) {
			continue
		}
		s.best[key] = cost
		p.cursor, p.future, p.input = m.cursor, m.future, input+string(s.runes[m.symbol])
		for len(s.queue) <= cost {
			s.queue = append(s.queue, nil)
		}
		s.queue[cost] = append(s.queue[cost], p)
	}
}

// movesFrom returns the moves that differ in their outcome.
func (s *search) movesFrom(from moveKey) []move {
	moves, known := s.moves[from]
	if known {
		return moves
	}
	for symbol, f := range s.next(from.future) {
		cursor, ok := s.advance(from.cursor, symbol)
		if ok && s.possible(f) && !slices.ContainsFunc(moves, func(m move) bool { return m.cursor == cursor && m.future == f }) {
			moves = append(moves, move{symbol, cursor, f})
		}
	}
	s.work += len(s.runes) / 8
	s.moves[from] = moves
	return moves
}

// advance returns the cursor after its op has taken a symbol, if it can.
func (s *search) advance(cursor thread, symbol int) (thread, bool) {
	switch o := cursor.op; o.kind {
	case opOne, opMaybe:
		return begin(o.next), o.has(symbol)
	case opMany:
		return cursor, o.has(symbol)
	case opPattern:
		cursor.state = o.automaton.Step(cursor.state, s.runes[symbol])
		return cursor, cursor.state != dfa.Dead
	default:
		return cursor, true
	}
}

// consume goes on with the rule's items: each either takes a character or ends here.
func (s *search) consume(p path) {
	if p.future == nil {
		return
	}
	o := p.cursor.op
	if o == nil {
		s.fire(p)
		return
	}
	ended := p
	ended.cursor = begin(o.next)
	switch o.kind {
	case opOne:
		ended.future = nil
	case opMaybe:
		ended.cursor = begin(o.other)
		fallthrough
	case opMany:
		ended.future = s.add(p.future, begin(s.one(o.set, nil)), false)
	case opMore, opEnd:
		ended.future, p.future = s.add(p.future, begin(s.op(op{kind: o.kind})), true), nil
	case opUntil:
		ended.future, p.future = s.add(p.future, begin(o.other), true), s.add(p.future, begin(o.other), false)
	case opPattern:
		if ended.future = nil; o.automaton.Accept[p.cursor.state] == o.pattern {
			ended.future = s.add(p.future, thread{op: s.op(op{kind: opPattern, automaton: o.automaton}), state: p.cursor.state}, false)
		}
	case opUnknown:
	}
	s.consume(ended)
	s.take(p)
}
