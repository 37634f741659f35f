package app

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/rivo/uniseg"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/compiler/codeframe"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// Refusal returns the first of the errors that is a refusal at a limit, or nil.
func (r *Result) Refusal() error {
	for _, m := range r.Errors {
		if err, ok := m.Detail.(error); ok && errors.Is(err, tree.ErrLimit) {
			return fmt.Errorf("%s: %w", termtext.Path(r.shown(m.Location.File)), err)
		}
	}
	return nil
}

// WriteMessages writes the warnings, and then the errors, each with a code frame.
func (r *Result) WriteMessages(out io.Writer, colour bool) error {
	sources := map[string]string{}
	for i, m := range slices.Concat(r.Warnings, r.Errors) {
		if err := r.writeMessage(out, m, i < len(r.Warnings), sources, colour); err != nil {
			return err
		}
	}
	return nil
}

func (r *Result) writeMessage(out io.Writer, m api.Message, isWarning bool, sources map[string]string, colour bool) error {
	at := cmp.Or(m.Location, new(api.Location))
	name, _, _ := strings.Cut(at.File, inlineSuffix)
	file := absolute(r.dir, name)
	if _, known := sources[file]; !known && at.Line > 0 && isFile(file) {
		data, _ := os.ReadFile(file) // without it the message has no frame
		sources[file] = string(data)
	}
	source := sources[file]
	if source == "" || at.Line == 0 {
		heading := map[bool]string{false: "error: ", true: "warning: "}[isWarning]
		if name != "" {
			heading = termtext.Path(r.shown(name)) + ": " + heading
		}
		_, err := fmt.Fprintf(out, "%s%s\n\n", heading, termtext.Line(m.Text))
		return err
	}

	d, ok := m.Detail.(tree.Diagnostic)
	if !ok || int(max(d.End, d.Related.End)) > len(source) {
		start := lexer.NewLines(source).Offset(lexer.Position{Line: at.Line, Column: at.Column + 1})
		d = tree.Diagnostic{Code: tree.Code(cmp.Or(m.ID, "build")), Message: m.Text}
		d.Range = tree.Range{Start: start, End: int32(min(int(start)+at.Length, len(source)))}
	}
	_, err := io.WriteString(out, codeframe.New(r.shown(name), source, colour).Text(d, isWarning))
	return err
}

// shown returns a file's name from where the command runs.
func (r *Result) shown(name string) string {
	file := absolute(r.dir, name)
	if way, err := filepath.Rel(r.dir, file); err == nil && filepath.IsLocal(way) {
		return filepath.Join(r.givenDir, way)
	}
	return file
}

// WriteTable lists the page and the largest of the built files, and sums up the others.
func (r *Result) WriteTable(out io.Writer, outdir string) error {
	const mostRows = 15
	files := slices.Clone(r.Files)
	importance := func(f File) int {
		switch {
		case f.Name == pageName:
			return 2
		case f.Public != "" || path.Ext(f.Name) == ".map":
			return 0
		}
		return 1
	}
	slices.SortStableFunc(files, func(a, b File) int {
		return cmp.Or(cmp.Compare(importance(b), importance(a)), cmp.Compare(b.Size, a.Size))
	})
	for i := range files {
		files[i].Name = termtext.Path(filepath.Join(outdir, files[i].Name))
	}
	if len(files) > mostRows {
		rest := File{Name: fmt.Sprintf("and %d more files", len(files)-(mostRows-1))}
		for _, f := range files[mostRows-1:] {
			rest.Size += f.Size
		}
		files = append(files[:mostRows-1], rest)
	}
	width := 0
	for _, f := range files {
		width = max(width, uniseg.StringWidth(f.Name))
	}
	for _, f := range files {
		if _, err := fmt.Fprintf(out, "%s%*s\n", f.Name, width-uniseg.StringWidth(f.Name)+len("  999 kB"), humanize.Bytes(uint64(f.Size))); err != nil {
			return err
		}
	}
	return nil
}
