// Package codeframe shows a diagnostic under the line of source that it is about.
package codeframe

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// style is a terminal's code for a look.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	yellow style = "1;33"
	cyan   style = "36"
)

// A line longer than wholeLine characters is clipped to a culprit of at most
// longestCulprit, with context characters on each side.
const (
	wholeLine      = 120
	longestCulprit = 48
	context        = 36
	tabWidth       = 4
)

// A Page draws code frames for one source.
type Page struct {
	name, source string
	lines        *lexer.Lines
	colour       bool
}

// New returns the page of a source, which has no byte order mark.
func New(name, source string, colour bool) Page {
	return Page{termtext.Path(name), source, lexer.NewLines(source), colour}
}

// Text returns a line with the place and the message, the frame, and an empty line.
func (p Page) Text(d tree.Diagnostic, isWarning bool) string {
	label, s := "", red
	if isWarning {
		label, s = "warning: ", yellow
	}
	place := p.paint(bold, fmt.Sprintf("%s:%v:", p.name, p.lines.PositionUTF16(d.Start)))
	return fmt.Sprintf("%s %s %s\n%s\n", place, p.paint(s, label+string(d.Code)+":"), termtext.Line(d.Message), p.frame(d, s))
}

func (p Page) paint(s style, text string) string {
	if !p.colour {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// frame shows the culprit over carets and the related place over dashes.
func (p Page) frame(d tree.Diagnostic, s style) string {
	last := d.Start
	if d.Related.Len() > 0 {
		last = max(last, d.Related.Start)
	}
	gutter := 1 + len(strconv.Itoa(p.lines.Position(last).Line))
	culprit, underline := p.excerpt(d.Range, gutter, "^", s)
	if d.Related.Len() == 0 || d.Related == d.Range {
		return culprit + underline
	}
	related, dashes := p.excerpt(d.Related, gutter, "-", cyan)
	switch {
	case related == culprit:
		return culprit + underline + dashes
	case d.Related.Start < d.Start:
		return related + dashes + culprit + underline
	}
	return culprit + underline + related + dashes
}

// excerpt returns the line on which r starts, and a line that marks r in it.
func (p Page) excerpt(r tree.Range, gutter int, mark string, s style) (code, underline string) {
	number := p.lines.Position(r.Start).Line
	line := p.lines.Line(number)
	start := p.characterStart(min(r.Start, line.End))
	end := max(start, p.characterStart(min(r.End, line.End)))
	before, inside, after := p.source[line.Start:start], p.source[start:end], p.source[end:line.End]
	if whole := line.In(p.source); head(whole, wholeLine) != whole {
		before = tail(before, context)
		if clipped := head(inside, longestCulprit); clipped != inside {
			inside, after = clipped, ""
		}
		after = head(after, context)
	}
	before, from := display("", before, 0)
	inside, to := display(before, inside, from)
	after, _ = display(before+inside, after, to)
	code = p.paint(faint, fmt.Sprintf("%*d |", gutter, number)) + strings.TrimRight(" "+before+inside+after, " ")
	underline = p.paint(faint, fmt.Sprintf("%*s |", gutter, "")) + strings.Repeat(" ", 1+from) +
		p.paint(s, strings.Repeat(mark, max(to-from, 1)))
	return code + "\n", underline + "\n"
}

// characterStart moves an offset back to the first byte of its character.
func (p Page) characterStart(offset int32) int32 {
	for offset > 0 && int(offset) < len(p.source) && !utf8.RuneStart(p.source[offset]) {
		offset--
	}
	return offset
}

// head keeps the first n characters, and marks a cut.
func head(text string, n int) string {
	for at := range text {
		n--
		if n < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

// tail keeps the last n characters, and marks a cut.
func tail(text string, n int) string {
	at := len(text)
	for ; n > 0 && at > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	if at == 0 {
		return text
	}
	return "…" + text[at:]
}

// display returns text as it is shown after what fills some columns, and the column after it.
func display(shown, text string, column int) (string, int) {
	if hashes, rest, ok := strings.Cut(text, "["); ok && termtext.OpensCommand(shown+hashes) {
		text = hashes + termtext.Bracket + rest
	}
	var b strings.Builder
	for i, part := range strings.Split(text, "\t") {
		if i > 0 {
			gap := tabWidth - column%tabWidth
			b.WriteString(strings.Repeat(" ", gap))
			column += gap
		}
		part = termtext.Line(part)
		b.WriteString(part)
		column += uniseg.StringWidth(part)
	}
	return b.String(), column
}
