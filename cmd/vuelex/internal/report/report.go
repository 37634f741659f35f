// Package report writes a file's diagnostics for people and for build systems.
package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/internal/compiler/app/codeframe"
	"github.com/vuelex/vuelex/tree"
)

// File is a file's diagnostics as an editor shows them: from top to bottom,
// and with no byte order mark to count.
type File struct {
	name, source     string
	errors, warnings tree.ErrorList
	unchecked        []Block
	mark             int32 // the length of the byte order mark
}

// severity is how a list of diagnostics is shown.
type severity struct {
	name      string // also GitHub's command
	isWarning bool
}

// New returns the report on a file. It leaves the lists unchanged.
func New(name, source string, errors, warnings tree.ErrorList) File {
	text := strings.TrimPrefix(source, "\uFEFF")
	mark := int32(len(source) - len(text))
	return File{name: name, source: text, errors: arrange(errors, mark), warnings: arrange(warnings, mark), mark: mark}
}

// arrange sorts a copy of list, and takes the length of a byte order mark off its offsets.
func arrange(list tree.ErrorList, mark int32) tree.ErrorList {
	shift := func(r tree.Range) tree.Range {
		return tree.Range{Start: max(r.Start-mark, 0), End: max(r.End-mark, 0)}
	}
	list.Diagnostics = slices.Clone(list.Diagnostics)
	for i := range list.Diagnostics {
		d := &list.Diagnostics[i]
		d.Range, d.Related = shift(d.Range), shift(d.Related)
	}
	slices.SortStableFunc(list.Diagnostics, func(a, b tree.Diagnostic) int { return cmp.Compare(a.Start, b.Start) })
	return list
}

// lists yields the errors, and then the warnings.
func (f File) lists(yield func(severity, tree.ErrorList) bool) {
	_ = yield(severity{"error", false}, f.errors) && yield(severity{"warning", true}, f.warnings)
}

// Text writes each diagnostic with a code frame.
func (f File) Text(out io.Writer, colour bool) error {
	p := codeframe.New(f.name, f.source, colour)
	name := termtext.Path(f.name)
	for kind, list := range f.lists {
		for _, d := range list.Diagnostics {
			if _, err := io.WriteString(out, p.Text(d, kind.isWarning)); err != nil {
				return err
			}
		}
		if list.Omitted > 0 {
			if _, err := fmt.Fprintf(out, "%s: %s\n\n", name, kind.omission(list)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s severity) omission(list tree.ErrorList) string {
	return count(list.Omitted, "more "+s.name) + " not shown"
}

// JSON writes one line, with errors in the shape that the parse command gives
// them. Unlike there, an error in code is at its token, as in the other formats.
func (f File) JSON(out io.Writer) error {
	f.errors.Diagnostics = slices.Clone(f.errors.Diagnostics)
	for i := range f.errors.Diagnostics {
		f.errors.Diagnostics[i].Related = f.errors.Diagnostics[i].Range
	}
	if len(f.errors.Diagnostics)+len(f.warnings.Diagnostics)+len(f.unchecked) == 0 {
		f.source = "" // there is no need to index its lines
	}
	w := jsonw.New(out, f.source)
	w.Open('{').Key("file").String(f.name)
	Errors(w, f.errors)
	Warnings(w, f.warnings)
	f.writeUnchecked(w)
	return w.Close('}').End()
}

// Errors writes the key "errors", and "omittedErrors" if there are any.
func Errors(w *jsonw.Writer, list tree.ErrorList) {
	vuejson.Errors(w.Key("errors"), list.Diagnostics)
	if list.Omitted > 0 {
		w.Key("omittedErrors").Int(list.Omitted)
	}
}

// Warnings writes the key "warnings", and "omittedWarnings" if there are any.
func Warnings(w *jsonw.Writer, list tree.ErrorList) {
	vuejson.Errors(w.Key("warnings"), list.Diagnostics)
	if list.Omitted > 0 {
		w.Key("omittedWarnings").Int(list.Omitted)
	}
}

// Totals is what a run has found.
type Totals struct {
	Checked  int // files, faulty ones included
	Faulty   int // files with errors
	Errors   int
	Warnings int
	Refused  int // files that could not be read, or passed a limit

	Unchecked Kinds // blocks that could not be read, in the files that were checked
}

// String returns a one-line summary.
func (t Totals) String() string {
	summary := "no errors in " + count(t.Checked, "file")
	if t.Checked == 0 {
		summary = "no file was checked"
	}
	if t.Errors > 0 {
		summary = fmt.Sprintf("%s in %d of %s", count(t.Errors, "error"), t.Faulty, count(t.Checked, "file"))
	}
	if t.Warnings > 0 {
		summary += ", and " + count(t.Warnings, "warning")
	}
	if t.Refused > 0 && t.Checked > 0 {
		summary += fmt.Sprintf("; %d more could not be checked", t.Refused)
	}
	if len(t.Unchecked) > 0 {
		summary += "; not checked: " + t.Unchecked.String()
	}
	return summary
}

func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprintf("%d %s", n, thing)
}
