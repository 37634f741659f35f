package scan

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unsafe"
)

func randomSets(r *rand.Rand) *Sets {
	var sets Sets
	for k := range WindowSets {
		wide, rarity := r.IntN(2) == 0, 1+r.IntN(100)
		for b := range sets.Bytes {
			differs := b < 0x80 && r.IntN(rarity) == 0
			if differs {
				sets.Nibbles[k][b%16] |= 1 << (b / 16)
			}
			if differs != wide {
				sets.Bytes[b] |= 1 << k
			}
		}
	}
	return &sets
}

// randomText has runs, so that some searches cross blocks and windows.
func randomText(r *rand.Rand, n int) string {
	var text []byte
	for len(text) < n {
		c := byte(r.IntN(256))
		for range 1 << r.IntN(1+r.IntN(12)) {
			text = append(text, c)
		}
	}
	return string(text[:n])
}

func TestFindAgreesWithALoop(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var w Window // reused, so that it is full of stale words
	for range 2000 {
		sets, src := randomSets(r), randomText(r, r.IntN(3*windowBytes))
		w.End, w.Extra = 0, byte(r.IntN(256))
		for p := 0; p <= len(src); p += r.IntN(40) + 1 {
			k, want := r.IntN(WindowSets), p
			for want < len(src) && sets.Bytes[src[want]]>>k&1 == 0 && (k > 0 || src[want] != w.Extra) {
				want++
			}
			if got := w.Find(src, p, k, sets); got != want {
				t.Fatalf("from %d in set %d: got %d, want %d", p, k, got, want)
			}
			p = want
		}
	}
}

func TestClassifyAgreesWithItsPortableTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		blocks, sets, extra := 1+r.IntN(windowBlocks), randomSets(r), byte(r.IntN(256))
		text := unsafe.StringData(randomText(r, blocks*blockBytes))
		after := [WindowSets]uint64{r.Uint64(), r.Uint64(), r.Uint64(), r.Uint64()}
		var got, want Window
		classifyWhole(got.Words[:blocks], text, &after, sets, extra)
		classifyPortable(want.Words[:blocks], text, &after, sets, extra)
		if got != want {
			t.Fatalf("got %x, want %x", got.Words, want.Words)
		}
	}
}

func TestClassifyAgreesWithClassifyByBlocks(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		text, sets, extra := randomText(r, 1+r.IntN(windowBytes)), randomSets(r), byte(r.IntN(256))
		var got, want Window
		classify(got.Words[:], text, sets, extra)
		classifyByBlocks(want.Words[:], text, sets, extra)
		if got != want {
			t.Fatalf("got %x, want %x", got.Words, want.Words)
		}
	}
}

func TestIndexAgreesWithALoop(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		s, set := randomText(r, r.IntN(60)), randomText(r, 64)
		set = string([]byte{set[0], set[20], set[40], set[60]})
		want := 0
		for want < len(s) && strings.IndexByte(set, s[want]) < 0 {
			want++
		}
		if got := Index(s, Set(set[0], set[1], set[2], set[3])); got != want {
			t.Fatalf("Index(%q, %q) = %d, want %d", s, set, got, want)
		}
	}
}
