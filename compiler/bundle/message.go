package bundle

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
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

func (j *job) reportAt(path, source string, at tree.Range, err error) {
	if !errors.Is(err, tree.ErrLimit) {
		err = &tree.ErrorList{Diagnostics: []tree.Diagnostic{{Code: compiler.PreprocessorFailed, Range: at, Message: err.Error()}}}
	}
	j.report(path, source, err)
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
	var mapped memo.Map[unitKey, *unit]
	var sources memo.Map[*unit, *lexer.Lines]
	tracers := map[*unit]map[string]*tracer{}
	move := func(at *api.Location) {
		if at == nil || at.Line == 0 {
			return
		}
		name, suffix, hasSuffix := strings.Cut(at.File, ownSuffix)
		if hasSuffix {
			suffix = ownSuffix + suffix
		}
		key, part := keyOf(b.absolute(name), suffix)
		u, ok := b.units.Peek(key)
		if !ok || len(u.errors) > 0 {
			return
		}
		lines := sources.Get(u, func() *lexer.Lines { return lexer.NewLines(u.source) })
		if !hasSuffix && lines.Line(at.Line).In(u.source) == strings.TrimSuffix(at.LineText, "\r") {
			return // it is at its place already
		}
		if !b.mapped {
			key.root, key.production, key.mapped = b.dir, b.production, true
			u = mapped.Get(key, func() *unit { return b.compile(key, u.given) })
		}
		if tracers[u] == nil {
			tracers[u] = map[string]*tracer{}
		}
		if tracers[u][part] == nil {
			tracers[u][part] = newTracer(u.parts[part].sourceMap)
		}
		at.File = name
		if tracers[u][part].relocate(at) {
			at.File = b.relative(at.File, key.path)
		} else {
			*at = api.Location{File: name}
		}
	}
	for _, list := range [...][]api.Message{result.Errors, result.Warnings} {
		for i, m := range list {
			list[i].Text = b.withVueVersion(m.Text)
			move(m.Location)
			for _, note := range m.Notes {
				move(note.Location)
			}
		}
	}
	return api.OnEndResult{}, nil
}

// A tracer follows a source map for many messages.
type tracer struct {
	*sourcemap.Map
	segments []sourcemap.Segment
	lines    memo.Map[int, *lexer.Lines]
}

func newTracer(sourceMap string) *tracer {
	m, segments, _ := sourcemap.Decode(sourceMap) // without segments it finds nothing
	return &tracer{Map: m, segments: segments}
}

// relocate moves a place in compiled code to its source, and reports whether the map has one.
func (t *tracer) relocate(at *api.Location) bool {
	column := lexer.NewLines(at.LineText).ToUTF16(int32(min(at.Column, len(at.LineText))))
	s, ok := sourcemap.Find(t.segments, sourcemap.Place{Line: at.Line - 1, Column: int(column)})
	if !ok || s.Source >= len(t.SourcesContent) || t.SourcesContent[s.Source] == nil {
		return false
	}
	source := *t.SourcesContent[s.Source]
	lines := t.lines.Get(s.Source, func() *lexer.Lines { return lexer.NewLines(source) })
	start := lines.OffsetUTF16(lexer.Position{Line: s.Original.Line + 1, Column: s.Original.Column + 1})
	*at = *location(fileurl.Path(t.Sources[s.Source]), source, lines, tree.Range{Start: start, End: start + int32(at.Length)})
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
