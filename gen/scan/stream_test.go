package scan_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/vuelex/vuelex/examples/calc/lexer"
	"github.com/vuelex/vuelex/examples/shell"
	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/generated/vue3"
)

// Package lexertest checks that a stream has the tokens of the whole. These tests are about all else.

func texts(s *lexer.Stream) (list []string) {
	for t := range s.All() {
		list = append(list, s.Text(t))
	}
	return list
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(buf []byte) (int, error) { return f(buf) }

func TestAStreamReadsOnlyWhileTheNextTokenIsOpen(t *testing.T) {
	var events []string
	pieces := []string{"(le", "t", " =", "=", "\"a\xC3", "\xA9\""}
	s := lexer.NewStream(readerFunc(func(buf []byte) (int, error) {
		events = append(events, "read")
		if len(pieces) == 0 {
			return 0, io.EOF
		}
		n := copy(buf, pieces[0])
		pieces = pieces[1:]
		return n, nil
	}))
	for t := range s.All() {
		events = append(events, s.Text(t))
	}
	if got, want := strings.Join(events, " "), `read ( read read let read == read " read aé " read`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAReadersErrorComesAfterTheCertainTokens(t *testing.T) {
	for _, failure := range []error{io.ErrUnexpectedEOF, fmt.Errorf("cut off: %w", io.EOF)} {
		s := lexer.NewStream(iotest.DataErrReader(io.MultiReader(strings.NewReader("a + bc"), iotest.ErrReader(failure))))
		if got := texts(s); !slices.Equal(got, []string{"a", "+"}) || !errors.Is(s.Err(), failure) {
			t.Errorf("got %q and %v, want the error %v", got, s.Err(), failure)
		}
	}
	for _, n := range []int{0, -1, 1 << 20} {
		s := lexer.NewStream(readerFunc(func([]byte) (int, error) { return n, nil }))
		if got := texts(s); got != nil || s.Err() == nil {
			t.Errorf("a reader that always returns %d gives %q and %v", n, got, s.Err())
		}
	}
}

func TestTheLimitsOfAStream(t *testing.T) {
	for _, cut := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.HalfReader} {
		s := lexer.NewStream(cut(strings.NewReader("a\n " + strings.Repeat("b", 100) + " " + strings.Repeat("c", 101) + " d")))
		s.MaxTokenBytes = 100
		const want = "2:103: the token here is past a limit: it does not end within 100 bytes (MaxTokenBytes)"
		if got := texts(s); len(got) != 2 || !errors.Is(s.Err(), scan.ErrLimit) || s.Err().Error() != want {
			t.Errorf("got %q and %v", got, s.Err())
		}
	}
	s := lexer.NewStream(repeated("aaaa", math.MaxInt))
	if got := texts(s); got != nil || !errors.Is(s.Err(), scan.ErrLimit) {
		t.Errorf("an endless name gives %d tokens and %v", len(got), s.Err())
	}
	s = lexer.NewStream(repeated(`"${`, math.MaxInt))
	s.MaxDepth = 100
	texts(s)
	if !errors.Is(s.Err(), scan.ErrLimit) || !strings.Contains(s.Err().Error(), "MaxDepth") {
		t.Errorf("endless nesting gives %v", s.Err())
	}
}

func TestAskingForTextThatIsGoneIsAnError(t *testing.T) {
	s := lexer.NewStream(repeated("name ", 100_000))
	first, _ := s.Next()
	texts(s)
	if s.Err() != nil || s.Text(first) != "" || s.Err() == nil {
		t.Errorf("got %q and %v", s.Text(first), s.Err())
	}
}

// repeated gives a text so many times.
func repeated(text string, times int) io.Reader {
	rest := ""
	return readerFunc(func(buf []byte) (n int, err error) {
		for n < len(buf) && (rest != "" || times > 0) {
			if rest == "" {
				rest, times = text, times-1
			}
			copied := copy(buf[n:], rest)
			n, rest = n+copied, rest[copied:]
		}
		if n == 0 {
			return 0, io.EOF
		}
		return n, nil
	})
}

func TestAStreamPasses4GiBInConstantMemory(t *testing.T) {
	if testing.Short() || math.MaxInt == math.MaxInt32 {
		t.Skip("takes seconds, and an int of 64 bits")
	}
	const lineBytes, lines = 1 << 10, 1<<22 + 1
	s := lexer.NewStream(io.MultiReader(repeated("#"+strings.Repeat("-", lineBytes-2)+"\n", lines), strings.NewReader(" ?")))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	token, _ := s.Next()
	runtime.ReadMemStats(&after)
	got := fmt.Sprint(token, s.Position(token.Start), s.Errors, s.Err())
	if want := "{Unmatched 4294968321 4294968322} 4194306:2 [4194306:2: unexpected character] <nil>"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<20 {
		t.Errorf("the stream has allocated %d bytes", allocated)
	}
}

// If each read started its token again, these would take a hundred billion steps.
func TestALongTokenThatComesByteByByteFinishes(t *testing.T) {
	long := strings.Repeat("1", 500_000)
	for _, src := range []string{long, "#" + long, `"` + long} {
		sameByteByByte(t, src, lexer.NewScanner, lexer.NewStream)
	}
	for _, src := range []string{"<<" + long + "\n" + long + "\n", "<<A\n" + long, "'" + long + "'"} {
		sameByteByByte(t, src, shell.NewScanner, shell.NewStream)
	}
	for _, src := range []string{"&#" + long, "<!--" + long, "<a b='" + long + "'>", "<a" + strings.Repeat(" b", len(long)/2) + ">"} {
		sameByteByByte(t, src, vue3.NewScanner, vue3.NewStream)
	}
}

func sameByteByByte[T comparable, S, R interface{ Next() (T, bool) }](t *testing.T, src string, newScanner func(string) S, newStream func(io.Reader) R) {
	t.Helper()
	whole, stream := newScanner(src), newStream(iotest.OneByteReader(strings.NewReader(src)))
	for more := true; more; {
		var want T
		want, more = whole.Next()
		if got, _ := stream.Next(); got != want {
			t.Fatalf("%.10q: got %v, want %v", src, got, want)
		}
	}
}
