package lexer_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/vuelex/vuelex/lexer"
)

// TestLinesAgreeWithCounting compares every conversion with a count from the start.
func TestLinesAgreeWithCounting(t *testing.T) {
	pieces := []string{"a", "plain text ", "\n", "\r\n", "é", "名", "😀", "\uFEFF", "\xff", "\xe5\x90"}
	properties := gopter.NewProperties(gopter.DefaultTestParametersWithSeed(1))
	properties.Property("conversions are right and invert", prop.ForAll(func(choices []int) bool {
		var b strings.Builder
		for _, c := range choices {
			b.WriteString(pieces[c])
		}
		src := b.String()
		lines := lexer.NewLines(src)
		units := func(s string) int { return len(utf16.Encode([]rune(s))) }
		for i := range src + "." {
			offset, before := int32(i), src[:i]
			inLine := before[strings.LastIndexByte(before, '\n')+1:]
			inBytes := lexer.Position{Line: 1 + strings.Count(before, "\n"), Column: 1 + len(inLine)}
			inUnits := lexer.Position{Line: inBytes.Line, Column: 1 + units(inLine)}
			if lines.Position(offset) != inBytes || lines.Offset(inBytes) != offset ||
				lines.PositionUTF16(offset) != inUnits || lines.OffsetUTF16(inUnits) != offset ||
				int(lines.ToUTF16(offset)) != units(before) || lines.FromUTF16(int32(units(before))) != offset {
				return false
			}
		}
		return lines.Count() == 1+strings.Count(src, "\n")
	}, gen.SliceOf(gen.IntRange(0, len(pieces)-1))))
	properties.TestingRun(t)
}

func TestLinesMoveStrayArgumentsToTheNearestPlace(t *testing.T) {
	lines := lexer.NewLines("a😀\r\nb")
	for name, c := range map[string]struct{ got, want int32 }{
		"before the source":       {lines.ToUTF16(-1), 0},
		"after the source":        {lines.ToUTF16(99), 6},
		"inside a character":      {lines.ToUTF16(3), 1},
		"inside a surrogate pair": {lines.FromUTF16(2), 1},
		"units after the source":  {lines.FromUTF16(7), 8},
		"line 0":                  {lines.Offset(lexer.Position{}), 0},
		"after the last line":     {lines.Offset(lexer.Position{Line: 9, Column: 1}), 8},
		"after the line's end":    {lines.Offset(lexer.Position{Line: 1, Column: 99}), 5},
		"the same, in UTF-16":     {lines.OffsetUTF16(lexer.Position{Line: 1, Column: 99}), 5},
		"a line without its CRLF": {lines.Line(1).End, 5},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", name, c.got, c.want)
		}
	}
}

func TestPositionsOfTheLanguageServerProtocol(t *testing.T) {
	for _, c := range []struct {
		src          string
		line, column int
		vue, lsp     int32
	}{
		{"ab\r\ncd", 1, 100, 2, 2},
		{"ab\r\ncd", 1, math.MaxInt, 2, 2},
		{"ab\r\ncd", 1, 4, 3, 2},
		{"ab\r\ncd", 3, 1, 6, 6},
		{"ab\r\ncd", 0, 2, 0, 0},
		{"ab\r\n", 1, 5, 2, 2},
		{"ab\rcd\ne", 2, 1, 6, 3},
		{"ab\rcd\ne", 1, 100, 5, 2},
		{"a\r\r\nb", 2, 9, 5, 2},
		{"a\r", 2, 1, 2, 2},
	} {
		p, vue, lsp := lexer.Position{Line: c.line, Column: c.column}, lexer.NewLines(c.src), lexer.NewLSPLines(c.src)
		got := [...]int32{vue.Offset(p), vue.OffsetUTF16(p), lsp.Offset(p), lsp.OffsetUTF16(p)}
		if got != [...]int32{c.vue, c.vue, c.lsp, c.lsp} {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	lines := lexer.NewLSPLines("é\r😀\r\nb")
	for offset, want := range map[int32]string{2: "1:2", 3: "2:1", 7: "2:3", 8: "2:3", 9: "3:1"} {
		if got := lines.PositionUTF16(offset).String(); got != want {
			t.Errorf("offset %d: got %s, want %s", offset, got, want)
		}
	}
}

func BenchmarkPositionOnOneLongLine(b *testing.B) {
	src := strings.Repeat("<b>名😀</b>", 10<<20/14)
	lines := lexer.NewLines(src)
	b.ResetTimer()
	for i := range b.N {
		lines.OffsetUTF16(lines.PositionUTF16(int32(i * 7919 % len(src))))
	}
}
