package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/vuelex/vuelex/examples/golang"
)

// goText returns whole Go files, end to end, of a little more than so many bytes.
func goText(bytes int) (string, error) {
	inputs, err := goSources()
	var text strings.Builder
	for _, src := range inputs {
		if text.Len() < bytes && len(src) < bytes/20 {
			text.WriteString(src)
		}
	}
	return text.String(), err
}

// showStream scans the same 1 GB of Go source from a reader, and as one string.
func showStream(name string, rounds int) error {
	part, err := goText(4e6)
	if err != nil {
		return err
	}
	copies := 1 + 1e9/len(part)
	var sums [2]int
	var allocated uint64
	fromReader := func() error {
		readers := make([]io.Reader, copies)
		for i := range readers {
			readers[i] = strings.NewReader(part)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s, sum := golang.NewStream(io.MultiReader(readers...)), 0
		for t := range s.All() {
			sum += int(t.Kind) + t.Start + t.End
		}
		runtime.ReadMemStats(&after)
		sums[0], allocated = sum, after.TotalAlloc-before.TotalAlloc
		return s.Err()
	}
	whole := strings.Repeat(part, copies)
	defer debug.FreeOSMemory()
	fromString := func() error {
		sum := 0
		for t := range golang.NewScanner(whole).All() {
			sum += int(t.Kind) + t.Start + t.End
		}
		sums[1] = sum
		return nil
	}
	best, err := bestTimes(min(rounds, 3), fromReader, fromString)
	if err != nil {
		return err
	}
	if sums[0] != sums[1] {
		return fmt.Errorf("the stream's tokens add up to %d, and the string's to %d", sums[0], sums[1])
	}
	fmt.Printf("\n%s (%.0f MB)\n  NewStream   %v  %.2f× the string's time  %.2f MB allocated in all\n  NewScanner  %v\n", name, float64(len(whole))/1e6,
		best[0].Round(time.Millisecond), float64(best[0])/float64(best[1]), float64(allocated)/1e6, best[1].Round(time.Millisecond))
	return nil
}

// showEdit types a letter at random places of 1 MB of Go source and deletes it again,
// against a scan that only stores the tokens in a list that is large enough.
func showEdit(name string, rounds int) error {
	const places = 2000
	text, err := goText(1e6)
	if err != nil {
		return err
	}
	random, document := rand.New(rand.NewPCG(1, 2)), golang.NewScanner(text).Document()
	s, tokens := golang.NewScanner(""), make([]golang.Token, 0, len(text))
	best, err := bestTimes(rounds, func() error {
		for range places {
			at := random.IntN(len(text))
			if _, err := document.Edit(at, at, "x"); err != nil {
				return err
			}
			if _, err := document.Edit(at, at+1, ""); err != nil {
				return err
			}
		}
		return nil
	}, func() error {
		tokens = tokens[:0]
		for s.Reset(text); !s.Done(); {
			tokens = s.Scan(tokens)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if !slices.Equal(slices.Collect(document.All()), tokens) {
		return fmt.Errorf("after the edits, the document's %d tokens are not those of a fresh scan", document.Len())
	}
	edit := best[0] / (2 * places)
	fmt.Printf("\n%s (%.2f MB)\n  Document.Edit  %v on average  %.0f× a fresh scan\n  a fresh scan   %v\n", name, float64(len(text))/1e6,
		edit, float64(best[1])/float64(edit), best[1].Round(time.Microsecond))
	return nil
}

// bestTimes lets some jobs take turns, and returns the shortest time of each.
func bestTimes(rounds int, jobs ...func() error) ([]time.Duration, error) {
	best := make([]time.Duration, len(jobs))
	for round := range rounds {
		for i, job := range jobs {
			began := time.Now()
			if err := job(); err != nil {
				return nil, err
			}
			if took := time.Since(began); round == 0 || took < best[i] {
				best[i] = took
			}
		}
	}
	return best, nil
}
