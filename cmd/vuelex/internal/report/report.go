// Package report writes a file's diagnostics for people and for build systems.
package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/text/termtext"
	"github.com/vuelex/vuelex/internal/view/jsonw"
	"github.com/vuelex/vuelex/internal/view/vuejson"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// File is a file's diagnostics as an editor shows them: from top to bottom,
// and with no byte order mark to count.
type File struct {
	name, source string
	tree.ErrorList
}

// New returns the report on a file. It leaves list unchanged.
func New(name, source string, list tree.ErrorList) File {
	text := strings.TrimPrefix(source, "\uFEFF")
	shift := func(r tree.Range) tree.Range {
		mark := int32(len(source) - len(text))
		return tree.Range{Start: max(r.Start-mark, 0), End: max(r.End-mark, 0)}
	}
	list.Diagnostics = slices.Clone(list.Diagnostics)
	for i := range list.Diagnostics {
		d := &list.Diagnostics[i]
		d.Range, d.Related = shift(d.Range), shift(d.Related)
	}
	slices.SortStableFunc(list.Diagnostics, func(a, b tree.Diagnostic) int { return cmp.Compare(a.Start, b.Start) })
	if len(list.Diagnostics) == 0 {
		text = "" // there is no need to index its lines
	}
	return File{name, text, list}
}

// Text writes each diagnostic with a code frame.
func (f File) Text(out io.Writer, colour bool) error {
	p := page{source: f.source, lines: lexer.NewLines(f.source), colour: colour}
	name := termtext.Path(f.name)
	for _, d := range f.Diagnostics {
		place := fmt.Sprintf("%s:%v:", name, p.lines.PositionUTF16(d.Start))
		heading := p.paint(bold, place) + " " + p.paint(red, string(d.Code)+":") + " " + termtext.Line(d.Message)
		if _, err := fmt.Fprintf(out, "%s\n%s\n", heading, p.frame(d)); err != nil {
			return err
		}
	}
	if f.Omitted == 0 {
		return nil
	}
	_, err := fmt.Fprintf(out, "%s: %s\n\n", name, f.omission())
	return err
}

func (f File) omission() string { return count(f.Omitted, "more error") + " not shown" }

// JSON writes one line, with errors in the shape that the parse command gives
// them. Unlike there, an error in code is at its token, as in the other formats.
func (f File) JSON(out io.Writer) error {
	f.Diagnostics = slices.Clone(f.Diagnostics)
	for i := range f.Diagnostics {
		f.Diagnostics[i].Related = f.Diagnostics[i].Range
	}
	w := jsonw.New(out, f.source)
	w.Open('{').Key("file").String(f.name)
	Errors(w, f.ErrorList)
	return w.Close('}').End()
}

// Errors writes the key "errors", and "omittedErrors" if there are any.
func Errors(w *jsonw.Writer, list tree.ErrorList) {
	vuejson.Errors(w.Key("errors"), list.Diagnostics)
	if list.Omitted > 0 {
		w.Key("omittedErrors").Int(list.Omitted)
	}
}

// GitHub writes the workflow commands that annotate a pull request.
func (f File) GitHub(out io.Writer) error {
	lines := lexer.NewLines(f.source)
	file := workflowText(f.name, "%:,")
	for _, d := range f.Diagnostics {
		start, end := lines.PositionUTF16(d.Start), lines.PositionUTF16(d.End)
		place := fmt.Sprintf("line=%d,col=%d", start.Line, start.Column)
		if end.Line == start.Line { // GitHub ignores the columns of a range that spans lines
			place += fmt.Sprintf(",endColumn=%d", end.Column)
		}
		_, err := fmt.Fprintf(out, "::error file=%s,%s,title=%s::%s\n", file, place, d.Code, workflowText(d.Message, "%"))
		if err != nil {
			return err
		}
	}
	if f.Omitted == 0 {
		return nil
	}
	_, err := fmt.Fprintf(out, "::error file=%s::%s\n", file, f.omission())
	return err
}

// workflowText escapes control characters, and percent-encodes the special ones.
func workflowText(text, special string) string {
	text = termtext.Line(text)
	for _, c := range special {
		text = strings.ReplaceAll(text, string(c), fmt.Sprintf("%%%02X", c))
	}
	return text
}

// Totals is what a run has found.
type Totals struct {
	Checked int // files, faulty ones included
	Faulty  int // files with syntax errors
	Errors  int
	Refused int // files that could not be read, or passed a limit
}

// String returns a one-line summary.
func (t Totals) String() string {
	summary := "no errors in " + count(t.Checked, "file")
	if t.Errors > 0 {
		summary = fmt.Sprintf("%s in %d of %s", count(t.Errors, "error"), t.Faulty, count(t.Checked, "file"))
	}
	if t.Refused > 0 {
		summary += fmt.Sprintf("; %d more could not be checked", t.Refused)
	}
	return summary
}

func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprintf("%d %s", n, thing)
}
