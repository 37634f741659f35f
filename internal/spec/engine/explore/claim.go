package explore

import (
	"encoding/binary"
	"slices"
)

// claim is a statement about the rest of the input: that some threads will match
// it, and that others will not. It numbers a node of a binary decision diagram,
// so the same combination of threads always has the same number.
type claim int32

const (
	never claim = iota
	always
)

// fork is the claim "if the test holds then yes, or else no". The test is the
// claim of a single thread, and is newer than any test below it.
type fork struct{ test, yes, no claim }

// node is a claim, and what has been worked out about it.
type node struct {
	fork
	thread  *thread // if the claim is its own test
	after   []claim // by symbol, from endOfInput on; notAsked at first
	verdict verdict
}

const notAsked claim = -1

type verdict uint8

const (
	unjudged verdict = iota
	borneOut         // by some input
	refuted
)

// claims makes and combines claims over an alphabet.
type claims struct {
	effort
	runes []rune
	nodes []node // by claim

	ops        map[op]*op
	branches   map[*op]claim
	threads    map[thread]claim
	forks      map[fork]claim
	decided    map[fork]claim // the results of ifElse
	canonicals map[string]claim
	examples   map[claim]string
}

func newClaims(runes []rune, budget Budget) *claims {
	return &claims{
		effort: effort{budget}, runes: runes, nodes: []node{never: {verdict: refuted}, always: {verdict: borneOut}},
		ops: map[op]*op{}, branches: map[*op]claim{}, threads: map[thread]claim{}, forks: map[fork]claim{}, decided: map[fork]claim{},
		canonicals: map[string]claim{}, examples: map[claim]string{},
	}
}

// matches returns the claim that a thread will match.
func (cs *claims) matches(t thread) claim {
	c, known := cs.threads[t]
	if !known {
		c = claim(len(cs.nodes))
		cs.threads[t] = c
		cs.nodes[cs.fork(fork{c, always, never})].thread = &thread{t.op, t.partial, t.state}
	}
	return c
}

func (cs *claims) fork(f fork) claim {
	if f.yes == f.no {
		return f.yes
	}
	c, known := cs.forks[f]
	if !known {
		cs.spend(nodeCost)
		c = claim(len(cs.nodes))
		cs.forks[f], cs.nodes = c, append(cs.nodes, node{fork: f})
	}
	return c
}

func (cs *claims) and(a, b claim) claim { return cs.ifElse(a, b, never) }
func (cs *claims) or(a, b claim) claim  { return cs.ifElse(a, always, b) }
func (cs *claims) not(a claim) claim    { return cs.ifElse(a, never, always) }

// ifElse returns the claim that is yes where c holds, and no elsewhere.
func (cs *claims) ifElse(c, yes, no claim) claim {
	switch {
	case c == always, yes == no:
		return yes
	case c == never:
		return no
	case yes == always && no == never:
		return c
	}
	result, known := cs.decided[fork{c, yes, no}]
	if known || !cs.spend(nodeCost) {
		return result
	}
	test := max(cs.nodes[c].test, cs.nodes[yes].test, cs.nodes[no].test)
	a, b, d := cs.split(c, test), cs.split(yes, test), cs.split(no, test)
	result = cs.fork(fork{test, cs.ifElse(a.yes, b.yes, d.yes), cs.ifElse(a.no, b.no, d.no)})
	cs.decided[fork{c, yes, no}] = result
	return result
}

// split returns c as a fork on a test that is no older than its own.
func (cs *claims) split(c, test claim) fork {
	if f := cs.nodes[c].fork; f.test == test {
		return f
	}
	return fork{test, c, c}
}

// after returns what c says of the input that follows a symbol. After endOfInput, that is always or never.
func (cs *claims) after(c claim, symbol int) claim {
	if c == never || c == always {
		return c
	}
	if cs.nodes[c].after == nil {
		if !cs.spend(len(cs.runes)) {
			return never
		}
		cs.nodes[c].after = slices.Repeat([]claim{notAsked}, len(cs.runes)-endOfInput)
	}
	n := &cs.nodes[c]
	known, f := &n.after[symbol-endOfInput], n.fork
	if *known != notAsked {
		return *known
	}
	if n.thread != nil {
		*known = cs.step(*n.thread, symbol)
		return *known
	}
	switch test := cs.after(f.test, symbol); test {
	case always:
		*known = cs.after(f.yes, symbol)
	case never:
		*known = cs.after(f.no, symbol)
	default:
		*known = cs.ifElse(test, cs.after(f.yes, symbol), cs.after(f.no, symbol))
	}
	return *known
}

// add returns the claim that both hold, which is never if no input bears that out.
func (cs *claims) add(a, b claim) claim {
	if a == never || b == never {
		return never
	}
	if both := cs.and(a, b); cs.possible(both) {
		return both
	}
	return never
}

// possible reports whether some input bears c out.
func (cs *claims) possible(c claim) bool {
	if cs.nodes[c].verdict == unjudged {
		cs.explore(c, func(at claim) bool { return cs.nodes[at].verdict == borneOut || cs.after(at, endOfInput) == always })
	}
	return cs.nodes[c].verdict == borneOut
}

// example returns a shortest input that bears c out.
func (cs *claims) example(c claim) string {
	text, known := cs.examples[c]
	if !known {
		text = cs.explore(c, func(at claim) bool { return cs.after(at, endOfInput) == always })
		cs.examples[c] = text
	}
	return text
}

// explore returns a shortest input after which c has become a goal, and gives
// a verdict on the claims that it has learnt about.
func (cs *claims) explore(c claim, isGoal func(claim) bool) string {
	type stop struct {
		claim
		before int // in stops
		by     rune
	}
	stops, seen := []stop{{claim: c}}, map[claim]bool{c: true}
	for i := 0; i < len(stops) && cs.spend(len(cs.runes)/4); i++ {
		if isGoal(stops[i].claim) {
			var text []rune
			for ; i > 0; i = stops[i].before {
				cs.nodes[stops[i].claim].verdict, text = borneOut, append(text, stops[i].by)
			}
			cs.nodes[c].verdict = borneOut
			slices.Reverse(text)
			return string(text)
		}
		for symbol, r := range cs.runes {
			if to := cs.after(stops[i].claim, symbol); cs.nodes[to].verdict != refuted && !seen[to] {
				seen[to], stops = true, append(stops, stop{to, i, r})
			}
		}
	}
	for _, s := range stops {
		if s.claim != always {
			cs.nodes[s.claim].verdict = refuted
		}
	}
	return ""
}

// canonical returns one claim for all that come to the same after each symbol.
// "No longer keyword or name follows" is one claim for each word, and they all mean "no letter follows".
func (cs *claims) canonical(c claim) claim {
	if c == never || c == always {
		return c
	}
	key := make([]byte, 0, 512)
	for symbol := endOfInput; symbol < len(cs.runes); symbol++ {
		key = binary.AppendUvarint(key, uint64(cs.after(c, symbol)))
	}
	cs.spend(len(cs.runes) / 4)
	first, known := cs.canonicals[string(key)]
	if !known {
		first, cs.canonicals[string(key)] = c, c
	}
	return first
}

// mostFarThreads is how many threads of no fixed reach a survey keeps in a claim.
// They can last to the end of the input, so their combinations multiply.
const mostFarThreads = 2

// simplified returns a claim that follows from c, and has few threads of no fixed reach.
func (cs *claims) simplified(c claim) claim {
	var far []claim
	near := map[claim]claim{never: never, always: always}
	var withoutFar func(claim) claim
	withoutFar = func(c claim) claim {
		if result, known := near[c]; known {
			return result
		}
		cs.spend(nodeCost)
		f := cs.nodes[c].fork
		yes, no := withoutFar(f.yes), withoutFar(f.no)
		if kind := cs.nodes[f.test].thread.op.kind; kind != opUntil && kind != opMany {
			near[c] = cs.fork(fork{f.test, yes, no})
			return near[c]
		}
		near[c] = cs.or(yes, no)
		if !slices.Contains(far, f.test) {
			far = append(far, f.test)
		}
		return near[c]
	}
	result := withoutFar(c)
	if len(far) > mostFarThreads {
		return result
	}
	return c
}
