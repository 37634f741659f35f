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

	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

const (
	surveyDepth  = 2    // of the stack; deeper frames are forgotten
	mostNestings = 2000 // of states with a stack, past which a survey makes way for a flat one
	exactDepth   = 8    // of the stack; deeper paths are dropped

	// settingCost is how many more characters an input may have if that spares the caller a setting or a Seek.
	settingCost = 8
)

// precision is how much a search remembers. Each forgets more than the one before it.
type precision uint8

const (
	exact  precision = iota
	hasty            // exact, but of paths that differ in their stacks only it follows one
	survey           // registers may hold anything, and few claims of no fixed reach outlive their rule
	flat             // Pop may lead wherever any Push returns to
	rough            // no claim outlives its rule
	local            // nor do the flags
)

// concrete reports whether each path is a real run.
func (p precision) concrete() bool { return p < survey }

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
	looksUpMore // than its own match, in a table of keywords
)

// situation is all that decides how a scan can go on.
type situation struct {
	state     int
	stack     string    // a byte for each state
	forgotten knowledge // of the stack below that
	memory    memory
	future    claim         // what the rules chosen so far say of the rest of the input
	rule      *machine.Rule // that is consuming, if any
	cursor    thread        // how far it has come
	took      uint8         // how many characters it has consumed, as far as that matters
	pending   bool          // the section had text before it
	held      bool
	marked    bool // there is text after the mark
}

// nesting is a state with its stack.
type nesting struct {
	state int
	stack string
}

// path is a situation and one way to it.
type path struct {
	situation
	input       string
	ruleFrom    int // where in input the rule began
	captureFrom int
	entry       int
	settings    []Setting
	yields      int
	height      int // pushes less pops
	traffic     traffic
	idle        *visit // the states since the latest character
}

// traffic counts what has gone into queues, counters and the stack of blocks, and what has come out.
type traffic struct{ in, out int }

func (p *path) cost() int {
	return utf8.RuneCountInString(p.input) + settingCost*(len(p.settings)+min(p.entry, 1))
}

type search struct {
	*claims
	m                    *machine.Machine
	precision            precision
	helped               bool // the caller may seek, and make settings
	live                 liveness
	reads                [][]int // by rule; the first of some competitors has those of all
	testsStack, measures []bool  // likewise
	bits, byCaller       []int   // cells: of the flags, the queues and the indentation, and those that the caller sets
	texts                []string
	queues               []string // each with the cells of its texts
	indentations         []string // each with the width and then the levels, a byte for each

	conditions map[conditionKey]*condition
	moves      map[moveKey][]move
	simple     map[claim]claim
	nestings   map[nesting]bool
	queue      [][]path // by cost
	best       map[situation]int

	// found is told of each event, and of a path whose future is possible.
	found func(event, path)
}

func (e explorer) newSearch(precision precision, helped bool) *search {
	m := e.m
	s := &search{
		claims: newClaims(e.runes, e.budget), m: m, precision: precision, helped: helped, texts: []string{unset: ""}, queues: []string{""}, indentations: []string{"\x00"},
		reads: make([][]int, m.RuleCount()), testsStack: make([]bool, m.RuleCount()), measures: make([]bool, m.RuleCount()),
		conditions: map[conditionKey]*condition{}, moves: map[moveKey][]move{}, nestings: map[nesting]bool{}, simple: map[claim]claim{}, best: map[situation]int{},
	}
	for _, rule := range m.Rules() {
		id := leader(rule)
		for _, cell := range reads(m, rule) {
			if !slices.Contains(s.reads[id], cell) {
				s.reads[id] = append(s.reads[id], cell)
			}
		}
		s.testsStack[id] = s.testsStack[id] || rule.Asks(machine.Pushed)
		s.measures[id] = s.measures[id] || rule.Has(machine.Measure)
	}
	for cell := queueCell(m, 0); cell < cellCount(m); cell++ {
		s.bits = append(s.bits, cell)
	}
	for cell, decl := range slices.Concat(m.Flags, m.Registers) {
		if cell < len(m.Flags) {
			s.bits = append(s.bits, cell)
		}
		if helped && decl.ByCaller && (precision.concrete() || cell < len(m.Flags)) {
			s.byCaller = append(s.byCaller, cell)
		}
	}
	s.live = newLiveness(m, s.byCaller)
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
		for i := 0; i < len(s.queue[cost]) && !s.exhausted(); i++ {
			s.consume(s.queue[cost][i])
		}
		s.queue[cost] = nil
	}
	return !s.exhausted()
}

func (s *search) start(state int) path {
	cells := make([]byte, cellCount(s.m))
	for i, register := range s.m.Registers {
		if register.Default != "" || register.ByCaller || state != 0 {
			cells[len(s.m.Flags)+i] = s.value(register.Default)
		}
	}
	p := path{entry: state, situation: situation{state: state, memory: memory(cells).reopened(s.byCaller), future: always}}
	if s.m.States[state].Entry && !s.precision.concrete() { // Seek keeps the flags, queues and stack that it finds
		p.memory, p.forgotten = p.memory.reopened(s.bits), perhaps
	}
	return p
}

// value returns what a register's cell has for a text.
func (s *search) value(text string) byte {
	if !s.precision.concrete() {
		text = ""
	}
	return cellFor(&s.texts, 1, text)
}

// cellFor returns the index of a text in a table, from first on. If the table is
// full, it is that of another text, and the interpreter sorts out what follows.
func cellFor(table *[]string, first int, text string) byte {
	if i := slices.Index((*table)[first:], text); i >= 0 {
		return byte(first + i)
	}
	if len(*table) < open {
		*table = append(*table, text)
	}
	return byte(len(*table) - 1)
}

// move is a way for a rule to take one character.
type move struct {
	symbol int
	cursor thread
	future claim
}

type moveKey struct {
	cursor thread
	future claim
}

// take queues the paths on which the cursor's op takes a character.
func (s *search) take(p path) {
	if p.future == never {
		return
	}
	p.idle, p.marked = nil, p.held
	if p.took == 0 || p.took == 1 && s.precision.concrete() && len(s.m.Registers) > 0 && (p.rule.Has(machine.Capture) || p.rule.IsPattern()) {
		p.took++ // captures of one character and of more differ for Part
	} else if s.measures[p.rule.ID] && s.precision.concrete() && p.took < longestMeasure {
		p.took++
	}
	key, input, cost := p.situation, p.input, p.cost()+1
	key.memory = key.memory.onlyLive(s.live.byRule[p.rule.ID])
	for _, m := range s.movesFrom(moveKey{p.cursor, p.future}) {
		key.cursor, key.future = m.cursor, m.future
		if !s.reach(key, cost) {
			continue
		}
		p.cursor, p.future, p.input = m.cursor, m.future, input+string(s.runes[m.symbol])
		for len(s.queue) <= cost {
			s.queue = append(s.queue, nil)
		}
		s.queue[cost] = append(s.queue[cost], p)
	}
}

// reached reports whether a path has come to the situation, and in an exact search at no higher cost.
func (s *search) reached(key situation, cost int) bool {
	s.spend(ruleCost)
	best, seen := s.best[s.keyOf(key)]
	return seen && (best <= cost || !s.precision.concrete())
}

// reach records a path to the situation, unless that has been reached.
func (s *search) reach(key situation, cost int) bool {
	if s.reached(key, cost) || !s.spend(situationCost) {
		return false
	}
	s.best[s.keyOf(key)] = cost
	return true
}

func (s *search) keyOf(key situation) situation {
	if s.precision == hasty {
		key.stack, key.forgotten = "", key.pushed()
	}
	return key
}

// movesFrom returns the moves that differ in their outcome.
func (s *search) movesFrom(from moveKey) []move {
	moves, known := s.moves[from]
	if known {
		return moves
	}
	for symbol := range s.runes {
		cursor, ok := s.advance(from.cursor, symbol)
		if !ok {
			continue
		}
		f := s.after(from.future, symbol)
		if s.possible(f) && !slices.ContainsFunc(moves, func(m move) bool { return m.cursor == cursor && m.future == f }) {
			moves = append(moves, move{symbol, cursor, f})
		}
	}
	s.spend(len(s.runes)/2 + nodeCost*len(moves))
	s.moves[from] = moves
	return moves
}

// advance returns the cursor after its op has taken a symbol, if it can.
func (s *search) advance(cursor thread, symbol int) (thread, bool) {
	switch o := cursor.op; o.kind {
	case opOne:
		return threadAt(o.next), o.has(symbol)
	case opMany:
		return cursor, o.has(symbol)
	case opPatterns:
		cursor.state = o.competitors.step(cursor.state, symbol)
		return cursor, cursor.state != dfa.Dead
	default:
		return cursor, true
	}
}

// consume goes on with the rule's items: each either takes a character or ends here.
func (s *search) consume(p path) {
	if p.future == never || !s.spend(ruleCost) {
		return
	}
	o := p.cursor.op
	if o == nil {
		s.fire(p)
		return
	}
	goOn := func(next *op, c claim) {
		ended := p
		ended.cursor, ended.future = threadAt(next), s.add(p.future, c)
		s.consume(ended)
	}
	switch o.kind {
	case opOne:
	case opMany:
		goOn(o.next, s.not(s.begin(s.one(o.set, nil))))
	case opBranch:
		goOn(o.next, o.test)
		goOn(o.other, s.not(o.test))
		return
	case opFrom:
		p.captureFrom = len(p.input)
		goOn(o.next, always)
		return
	case opCapture:
		p.memory = p.memory.with(len(s.m.Flags)+o.register, s.value(p.input[p.captureFrom:]))
		goOn(o.next, always)
		return
	case opUntil:
		goOn(o.next, o.test)
		p.future = s.add(p.future, s.not(o.test))
	case opPatterns:
		s.endMatch(p)
	case opUnknown:
		goOn(o.next, always)
	}
	s.take(p)
}
