package typecheck

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapper"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/project"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/tsc"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/virtual"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/vueopts"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// A Report is the verdict on a project. The project is clean only if Files is empty.
type Report struct {
	Files   []File // those of which there is something to say, ordered by name
	Checked int    // how many of the project's own files were checked
}

// A File is a component, a module or a configuration, with what was found in it.
type File struct {
	Name   string // absolute
	Source string // which the ranges refer to; it has no byte order mark

	// Errors has TypeScript's, with codes such as "TS2322" and any explanation on
	// further lines of the message, and a component's syntax errors.
	Errors tree.ErrorList

	Unchecked []Unchecked

	// Refusal says which limit a component passes, if it does. It is then not checked.
	Refusal string
}

// A collector joins the verdicts of projects, which may share files.
type collector struct {
	limits  tree.Limits
	found   map[string]*findings
	checked map[string]bool
}

type findings struct {
	errors []tsc.Error
	note   mapper.Note
}

func (c *collector) of(file string) *findings {
	if c.found[file] == nil {
		c.found[file] = new(findings)
	}
	return c.found[file]
}

func (c *collector) add(p *project.Project, v *verdict) {
	if c.found == nil {
		c.found, c.checked = map[string]*findings{}, map[string]bool{}
	}
	for _, file := range v.Files {
		if isLibrary := strings.HasPrefix(path.Base(file), "lib.") && strings.HasSuffix(file, ".d.ts"); !isLibrary && !strings.Contains(file, "/node_modules/") && !p.Borrows(file) {
			c.checked[file] = true
		}
	}
	for _, e := range v.Errors {
		if e.File == "" {
			e.File, e.Line = p.Path, 0
		} else if p.Borrows(e.File) {
			continue
		}
		c.of(e.File).errors = append(c.of(e.File).errors, e)
	}
	for _, note := range v.Notes {
		if !note.IsEmpty() {
			c.of(note.File).note = note
		}
	}
	for _, name := range append(vueopts.Of(p.Config).Unsupported(), p.Lost()...) {
		note := &c.of(p.Path).note
		note.Unchecked = append(note.Unchecked, mapper.Block{Name: name})
	}
}

func (c *collector) report() (*Report, error) {
	r := &Report{Checked: len(c.checked)}
	for _, name := range slices.Sorted(maps.Keys(c.found)) {
		found := c.found[name]
		file := File{Name: name, Errors: found.note.Errors, Refusal: found.note.Refusal}
		for _, block := range found.note.Unchecked {
			file.Unchecked = append(file.Unchecked, Unchecked(block))
		}
		if file.Refusal == "" {
			data, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			file.Source = strings.TrimPrefix(string(data), "\uFEFF")
			if err := file.addErrors(found.errors, c.limits); err != nil {
				return nil, err
			}
		}
		r.Files = append(r.Files, file)
	}
	return r, nil
}

func (f *File) addErrors(errors []tsc.Error, limits tree.Limits) error {
	lines := lexer.NewLSPLines(f.Source)
	seen := map[tsc.Error]bool{}
	for _, e := range errors {
		if seen[e] {
			continue
		}
		seen[e] = true
		d := tree.Diagnostic{Code: tree.Code(e.Code), Message: virtual.Reword(e.Message)}
		if e.Code == "vuelex"+strconv.Itoa(mapper.UnusedExpectation) {
			d.Code = tree.Code("TS" + strconv.Itoa(mapper.UnusedExpectation))
		}
		if e.Line > 0 {
			d.Start = lines.OffsetUTF16(lexer.Position{Line: e.Line, Column: e.Column})
			d.End = lines.OffsetUTF16(lexer.Position{Line: e.Line, Column: e.Column + e.Width})
		}
		f.Errors.Add(d, limits)
	}
	for _, d := range f.Errors.Diagnostics {
		if int(d.End) > len(f.Source) {
			return fmt.Errorf("%s has changed while it was checked", f.Name)
		}
	}
	slices.SortStableFunc(f.Errors.Diagnostics, func(a, b tree.Diagnostic) int { return cmp.Compare(a.Start, b.Start) })
	return nil
}
