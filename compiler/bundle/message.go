package bundle

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/bundle/internal/fileurl"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// report takes an error about a file, which may be a list of diagnostics or nil.
func (j *job) report(path, source string, err error) {
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		j.errors = append(j.errors, messages(path, source, *list)...)
	} else if err != nil {
		j.errors = append(j.errors, api.Message{Text: err.Error(), Location: &api.Location{File: path}, Detail: err})
	}
}

func (j *job) reportAt(path, source string, at tree.Range, text string) {
	j.report(path, source, &tree.ErrorList{Diagnostics: []tree.Diagnostic{{Code: compiler.PreprocessorFailed, Range: at, Message: text}}})
}

func messages(path, source string, list tree.ErrorList) (all []api.Message) {
	lines := lexer.NewLines(source)
	for _, d := range list.Diagnostics {
		m := api.Message{Text: d.Message, Location: location(path, source, lines, d.Range), Detail: d}
		if d.Related != (tree.Range{}) && (d.Related.Start > d.Start || d.Related.End < d.End) {
			m.Notes = []api.Note{{Text: "It has to do with this:", Location: location(path, source, lines, d.Related)}}
		}
		all = append(all, m)
	}
	if list.Omitted > 0 {
		all = append(all, api.Message{Text: fmt.Sprintf("%d more errors are not shown", list.Omitted), Location: &api.Location{File: path}})
	}
	return all
}

func location(path, source string, lines *lexer.Lines, r tree.Range) *api.Location {
	r.Start = min(r.Start, int32(len(source)))
	at := lines.Position(r.Start)
	column := at.Column - 1
	line, _, _ := strings.Cut(source[int(r.Start)-column:], "\n")
	line = strings.TrimSuffix(line, "\r")
	return &api.Location{File: path, Line: at.Line, Column: column, Length: max(min(r.Len(), len(line)-column), 0), LineText: line}
}

// end leads esbuild's own messages, such as one about a missing import, from compiled code back to the source.
func (b *builder) end(result *api.BuildResult) (api.OnEndResult, error) {
	var mapped memo[unitKey, *unit]
	move := func(at *api.Location) {
		if at == nil || at.Line == 0 {
			return
		}
		name, suffix, hasSuffix := strings.Cut(at.File, ownSuffix)
		if hasSuffix {
			suffix = ownSuffix + suffix
		}
		key, part := keyOf(b.absolute(name), suffix)
		if !b.units.has(key) {
			return
		}
		u := b.unit(key)
		if len(u.errors) > 0 || !hasSuffix && isLineOf(at, u.read[key.path]) {
			return // it is at its place already
		}
		if !b.mapped {
			key.production, key.mapped = b.production, true
			u = mapped.get(key, func() *unit { return b.compile(key) })
		}
		at.File = name
		if relocate(at, u.parts[part].sourceMap) {
			at.File = b.relative(at.File, key.path)
		} else {
			*at = api.Location{File: name}
		}
	}
	for _, list := range [...][]api.Message{result.Errors, result.Warnings} {
		for _, m := range list {
			move(m.Location)
			for _, note := range m.Notes {
				move(note.Location)
			}
		}
	}
	return api.OnEndResult{}, nil
}

func isLineOf(at *api.Location, source string) bool {
	line, _, _ := strings.Cut(source[lexer.NewLines(source).Offset(lexer.Position{Line: at.Line, Column: 1}):], "\n")
	return strings.TrimSuffix(line, "\r") == strings.TrimSuffix(at.LineText, "\r")
}

// relocate moves a place in compiled code to its source, and reports whether the map has one.
func relocate(at *api.Location, sourceMap string) bool {
	column := lexer.NewLines(at.LineText).ToUTF16(int32(min(at.Column, len(at.LineText))))
	origin, ok := sourcemap.Trace(sourceMap, at.Line-1, int(column))
	if !ok {
		return false
	}
	lines := lexer.NewLines(origin.Source)
	start := lines.OffsetUTF16(lexer.Position{Line: origin.Line + 1, Column: origin.Column + 1})
	*at = *location(fileurl.Path(origin.Filename), origin.Source, lines, tree.Range{Start: start, End: start + int32(at.Length)})
	return true
}

func (b *builder) absolute(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(b.dir, name)
}

// relative spells a source of a unit's map as esbuild's messages do.
func (b *builder) relative(source, unitPath string) string {
	if !filepath.IsAbs(source) {
		source = filepath.Join(filepath.Dir(unitPath), source)
	}
	if name, err := filepath.Rel(b.dir, source); err == nil {
		return filepath.ToSlash(name)
	}
	return source
}
