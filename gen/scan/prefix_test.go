package scan

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCommon(t *testing.T) {
	for _, c := range []struct {
		s, want string
		compare Compare
		n       int
	}{
		{"{{a", "{{", Exact, 2},
		{"{a", "{{", Exact, 1},
		{"a", "", Exact, 0},
		{"««", "«»", Exact, 2},
		{"\xff", "\xfe", Exact, 0},
		{"sCRipt>", "Script", Folded, 6},
		{"ſcript", "script", Folded, 0},
		{"\x1c\x0fÉ", "</é", Lowered, 4},
		{"Docs", "Docs", Lowered, 0},
	} {
		if n := Common(c.s, c.want, c.compare); n != c.n {
			t.Errorf("%+v: got %d", c, n)
		}
	}
}

func TestLongRegistersCompareAsShortOnesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "A", "ab", "é", "É", "世", "\xE4\xB8", "\x96", "\uFFFD"}
	for range 600 {
		unit := pieces[random.IntN(len(pieces))] + pieces[random.IntN(len(pieces))]
		text := func(runs int) (s string) {
			for range runs {
				s += strings.Repeat(unit, random.IntN(40)) + pieces[random.IntN(len(pieces))]
			}
			return s
		}
		in, want, compare := Input{Src: text(4)}, text(2), Compare(random.IntN(3))
		var starts []int
		for at := 0; at < len(in.Src); {
			_, size := utf8.DecodeRuneInString(in.Src[at:])
			starts, at = append(starts, at), at+size
		}
		for i := range starts {
			at := starts[max(i-random.IntN(4), 0)]
			if got, n := in.Common(at, want, compare, 1), Common(in.Src[at:], want, compare); got != n {
				t.Fatalf("%q from byte %d has %d bytes of %q (%d), want %d", in.Src, at, got, want, compare, n)
			}
		}
	}
}
