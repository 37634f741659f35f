package explore

import (
	"encoding/binary"
	"slices"
)

// claim says that a thread will match the rest of the input, or that it will not.
type claim struct {
	thread
	matches bool
}

// future is what the rules chosen so far say of the rest of the input. Equal
// futures are the same pointer, and nil is one that no input has.
type future struct {
	claims []int // sorted indexes of futures.claims

	with    map[claim]*future
	after   []*future // by symbol, once asked for
	settled bool      // isReal and example are known
	example string
	isReal  bool
}

// futures makes futures, and counts the work that they take.
type futures struct {
	compiler
	claims  []claim // in pairs that contradict each other
	numbers map[thread]int
	known   map[string]*future
	work    int
}

func newFutures(runes []rune) *futures {
	return &futures{compiler: compiler{runes, map[op]*op{}}, numbers: map[thread]int{}, known: map[string]*future{}}
}

// of returns the future with these claims.
func (fs *futures) of(claims ...claim) *future {
	var numbers []int
	for _, c := range claims {
		if c.matched() {
			if !c.matches {
				return nil
			}
			continue
		}
		number, ok := fs.numbers[c.thread]
		if !ok {
			number = len(fs.claims)
			fs.numbers[c.thread], fs.claims = number, append(fs.claims, claim{c.thread, false}, claim{c.thread, true})
		}
		if c.matches {
			number++
		}
		numbers = append(numbers, number)
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	var key []byte
	for i, number := range numbers {
		if i > 0 && numbers[i-1] == number^1 {
			return nil
		}
		key = binary.AppendUvarint(key, uint64(number))
	}
	if fs.known[string(key)] == nil {
		fs.known[string(key)] = &future{claims: numbers}
	}
	return fs.known[string(key)]
}

// add returns f with one more claim, or nil if no input bears that out.
func (fs *futures) add(f *future, t thread, matches bool) *future {
	if f == nil {
		return nil
	}
	c := claim{t, matches}
	result, ok := f.with[c]
	if !ok {
		claims := []claim{c}
		for _, number := range f.claims {
			claims = append(claims, fs.claims[number])
		}
		if result = fs.of(claims...); !fs.possible(result) {
			result = nil
		}
		if f.with == nil {
			f.with = map[claim]*future{}
		}
		f.with[c] = result
	}
	return result
}

// simplified returns f without its claims of no fixed reach, if it has several.
// They can last to the end of the input, so their combinations multiply.
func (fs *futures) simplified(f *future) *future {
	var near []claim
	for _, number := range f.claims {
		if c := fs.claims[number]; c.op.kind != opUntil && c.op.kind != opMany {
			near = append(near, c)
		}
	}
	if len(f.claims)-len(near) > mostFarClaims {
		f = fs.of(near...)
		fs.possible(f)
	}
	return f
}

const mostFarClaims = 2

// next returns, for each symbol, what remains of f after it.
func (fs *futures) next(f *future) []*future {
	if f.after == nil {
		for symbol := range fs.runes {
			f.after = append(f.after, fs.read(f, symbol))
		}
		fs.work += len(fs.runes) * len(f.claims) / 8
	}
	return f.after
}

func (fs *futures) read(f *future, symbol int) *future {
	var left []claim
	for _, number := range f.claims {
		c := fs.claims[number]
		t, alive := fs.step(c.thread, symbol)
		switch decided := !alive || t.matched(); {
		case !decided:
			left = append(left, claim{t, c.matches})
		case alive != c.matches:
			return nil
		}
	}
	return fs.of(left...)
}

// possible reports whether some input has the future, and sets its example to a shortest one.
func (fs *futures) possible(f *future) bool {
	if f == nil || f.settled {
		return f != nil && f.isReal
	}
	f.settled = true
	paths := map[*future]string{f: ""}
	for queue := []*future{f}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		// Past the budget, the search gives up before it draws any conclusion from this.
		if fs.work++; fs.read(at, endOfInput) != nil || fs.work > budget {
			f.example, f.isReal = paths[at], true
			return true
		}
		for symbol, to := range fs.next(at) {
			if _, seen := paths[to]; !seen && to != nil && (to.isReal || !to.settled) {
				paths[to], queue = paths[at]+string(fs.runes[symbol]), append(queue, to)
			}
		}
	}
	for at := range paths {
		at.settled = true
	}
	return false
}
