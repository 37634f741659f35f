package conform

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
)

const fresh = "a fresh scan"

// AgreesWithItself checks that the lexer gives the tokens of one plain scan when it
// is asked for one at a time, reads a stream, resumes from a snapshot or follows edits.
func (l Lexer) AgreesWithItself(t Trial) (err error) {
	defer catch(&err)
	c := comparison{Lexer: l, Trial: t, random: rand.New(rand.NewPCG(t.Seed, uint64(len(t.Source))))}
	c.tokens, c.errors = l.whole(t)
	return cmp.Or(c.mixed("the scanner", l.start(t).source), c.streams(), c.resumes(), c.edits())
}

func (l Lexer) whole(t Trial) (tokens []token, errors []fault) {
	s := l.start(t)
	for !s.done() {
		tokens = append(tokens, s.scan(64)...)
	}
	return tokens, s.errors()
}

// comparison is a trial with the outcome of a plain scan.
type comparison struct {
	Lexer
	Trial
	random *rand.Rand
	tokens []token
	errors []fault
}

// mixed takes tokens by Next and All in turn, and asks about each after a Peek.
func (c comparison) mixed(who string, s source) (err error) {
	var got []token
	take := func(t token) {
		got = append(got, t)
		if c.random.IntN(2) == 0 {
			ahead, ok := s.peek()
			if i := len(got); ok != (i < len(c.tokens)) || ok && ahead != c.tokens[i] {
				err = cmp.Or(err, fmt.Errorf("after token %d, Peek of %s does not show the next of %s", i-1, who, fresh))
			}
		}
		if text, at := s.text(t), s.position(t.Start); text != c.Source[t.Start:t.End] || at != positionIn(c.Source, t.Start) {
			err = cmp.Or(err, fmt.Errorf("%s has the text %q and the position %v for the token at byte %d", who, text, at, t.Start))
		}
	}
	for t, ok := s.next(); ok; t, ok = s.next() {
		take(t)
		if c.random.IntN(4) > 0 {
			continue
		}
		for t := range s.all {
			take(t)
			if c.random.IntN(8) == 0 {
				break
			}
		}
	}
	return cmp.Or(c.sameTokens(who, got, fresh, c.tokens, c.Source), err, sameErrors(who, s.errors(), fresh, c.errors))
}

// pieces is a reader that gives as many bytes as size says.
type pieces struct {
	rest string
	size func() int
}

func (p *pieces) Read(buf []byte) (int, error) {
	if p.rest == "" {
		return 0, io.EOF
	}
	n := copy(buf, p.rest[:min(p.size(), len(p.rest))])
	p.rest = p.rest[n:]
	return n, nil
}

// streams cuts the input at every byte, at random, and in two.
func (c comparison) streams() error {
	const mostHalvings = 12
	try := func(who string, size func() int) error {
		s := c.newStream(&pieces{c.Source, size})
		s.setFlags(c.Flags)
		err := c.mixed(who, s.source)
		return cmp.Or(s.err(), err)
	}
	err := cmp.Or(
		try("a stream of single bytes", func() int { return 1 }),
		try("a stream of random pieces", func() int { return 1 + c.random.IntN(1<<c.random.IntN(10)) }),
	)
	for _, cut := range c.random.Perm(len(c.Source))[:min(len(c.Source), mostHalvings)] {
		sizes := []int{cut + 1}
		err = cmp.Or(err, try(fmt.Sprint("a stream that is cut at byte ", cut+1), func() int {
			sizes = append(sizes, len(c.Source))
			return sizes[len(sizes)-2]
		}))
	}
	return err
}

// resumes saves after some tokens, and restores in a used scanner whose text has moved.
func (c comparison) resumes() error {
	const before, mostSaves = "moved\n", 8
	s, other := c.start(c.Trial), c.newScanner(before+c.Source)
	for given := 0; given <= len(c.tokens); {
		offset, rest := s.save()
		if err := other.restore(offset+len(before), rest); err != nil {
			return err
		}
		if _, again := other.save(); again != rest {
			return fmt.Errorf("the snapshot after %d tokens changes when it is restored and saved again", given)
		}
		got := slices.Clone(c.tokens[:given])
		for t := range other.all {
			got = append(got, moved(t, -len(before)))
		}
		if err := c.sameTokens(fmt.Sprintf("a scan that resumes after %d tokens", given), got, fresh, c.tokens, c.Source); err != nil {
			return err
		}

		n := 1 + c.random.IntN(1+2*len(c.tokens)/mostSaves)
		given += n
		if c.random.IntN(4) == 0 { // which leaves tokens in the queue
			s.all(func(token) bool { n--; return n > 0 })
		}
		for range n {
			s.next()
		}
	}
	return nil
}

func moved(t token, by int) token { return token{Kind: t.Kind, Start: t.Start + by, End: t.End + by} }

// edits replaces parts of a document with other parts of it.
func (c comparison) edits() error {
	const edits, leastBytes = 4, 500 // for several blocks
	t := c.Trial
	if c.random.IntN(2) == 0 {
		t.Source = strings.Repeat(t.Source, 1+leastBytes/(1+len(t.Source)))
	}
	d := c.start(t).document()
	part := func() (start, end int) {
		start = c.random.IntN(len(t.Source) + 1)
		return start, min(start+c.random.IntN(1<<c.random.IntN(9)), len(t.Source))
	}
	for range edits {
		start, end := part()
		from, to := part()
		text, old := t.Source[from:to], slices.Collect(d.all)
		what := fmt.Sprintf("in %q, after bytes %d to %d become %q,", t.Source, start, end, text)
		t.Source = t.Source[:start] + text + t.Source[end:]
		change, err := d.edit(start, end, text)
		if err != nil {
			return err
		}
		changed := slices.Concat(old[:change.Index], change.Added)
		for _, later := range old[change.Index+change.Removed:] {
			changed = append(changed, moved(later, len(text)-(end-start)))
		}
		tokens, errors := c.whole(t)
		err = cmp.Or(
			c.sameTokens("the document", slices.Collect(d.all), fresh, tokens, t.Source),
			c.sameTokens("the Change", changed, fresh, tokens, t.Source),
			sameErrors("the document", d.errors(), fresh, errors),
		)
		if at := d.position(start); d.text() != t.Source || at != positionIn(t.Source, start) {
			err = fmt.Errorf("the document has the text %q, and the edit at %v", d.text(), at)
		}
		if err != nil {
			return fmt.Errorf("%s %w", what, err)
		}
	}
	return nil
}
