package lexer_test

import (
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
		"after the last line":     {lines.Offset(lexer.Position{Line: 9, Column: 1}), 7},
		"after the line's end":    {lines.Offset(lexer.Position{Line: 1, Column: 99}), 6},
		"the same, in UTF-16":     {lines.OffsetUTF16(lexer.Position{Line: 1, Column: 99}), 6},
		"a line without its CRLF": {lines.Line(1).End, 5},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", name, c.got, c.want)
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
