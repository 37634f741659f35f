package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/build"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/compiler/app/codeframe"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// A Message is an error or a warning about a project.
type Message struct {
	File         string // as a path from the current folder if Options.Dir is one, or ""
	Line, Column int    // from 1, the latter in UTF-16 units; 0 if the message has no place in the file
	Code         tree.Code
	Text         string
	IsWarning    bool

	diagnostic tree.Diagnostic
	source     *source
}

// String returns the message in one line.
func (m Message) String() string {
	place := m.File
	if m.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", m.File, m.Line, m.Column)
	}
	return strings.TrimPrefix(place+": ", ": ") + m.Text
}

// Frame returns the message for a terminal, with the line of code that it is about, and an empty line.
func (m Message) Frame(colour bool) string {
	if m.source != nil {
		return m.source.pages[colour].Text(m.diagnostic, m.IsWarning)
	}
	heading := map[bool]string{false: "error: ", true: "warning: "}[m.IsWarning]
	if m.File != "" {
		heading = termtext.Path(m.File) + ": " + heading
	}
	return heading + termtext.Line(m.Text) + "\n\n"
}

// An Error has all that is wrong with a project. If an input has passed a limit, it wraps [tree.ErrLimit].
type Error struct {
	Errors, Warnings []Message

	limit error
}

// Error returns the errors, one a line.
func (e *Error) Error() string {
	var lines []string
	for _, m := range e.Errors {
		lines = append(lines, m.String())
	}
	return strings.Join(lines, "\n")
}

// Unwrap returns the first refusal at a limit, or nil.
func (e *Error) Unwrap() error { return e.limit }

// source is a file that messages are about.
type source struct {
	text  string
	mark  int32 // the length of the byte order mark, which text lacks
	lines *lexer.Lines
	pages map[bool]codeframe.Page // with and without colour
}

// places turns esbuild's messages into this package's.
type places struct {
	dir, givenDir string // the project's folder: its true path, and the one by which it was named
	root          string // that esbuild names files from
	sources       map[string]*source
}

func newPlaces(project *build.Project, givenDir string) *places {
	p := &places{dir: project.Dir, givenDir: givenDir, root: project.Dir, sources: map[string]*source{}}
	if project.Config != nil {
		p.root = cmp.Or(project.Root, p.root)
	}
	return p
}

// shown returns a file's name from where the program runs.
func (p *places) shown(file string) string {
	if way, err := filepath.Rel(p.dir, file); err == nil && filepath.IsLocal(way) {
		return filepath.Join(p.givenDir, way)
	}
	return file
}

func (p *places) failure(faults, warnings []api.Message) *Error {
	e := &Error{Errors: p.messages(faults, false), Warnings: p.messages(warnings, true)}
	for _, m := range faults {
		if err, ok := m.Detail.(error); ok && errors.Is(err, tree.ErrLimit) {
			e.limit = fmt.Errorf("%s: %w", termtext.Path(p.message(m).File), err)
			break
		}
	}
	return e
}

// messages puts them in an order that does not depend on which goroutine was quicker.
func (p *places) messages(all []api.Message, areWarnings bool) (messages []Message) {
	const most = 1000
	for _, m := range all[:min(len(all), most)] {
		message := p.message(m)
		message.IsWarning = areWarnings
		messages = append(messages, message)
	}
	slices.SortStableFunc(messages, func(a, b Message) int { return strings.Compare(a.File, b.File) })
	messages = slices.Compact(messages)
	if len(all) > most {
		messages = append(messages, Message{Text: fmt.Sprintf("%d more are not shown", len(all)-most), IsWarning: areWarnings})
	}
	return messages
}

func (p *places) message(m api.Message) Message {
	message := Message{Code: tree.Code(cmp.Or(m.ID, "build")), Text: m.Text}
	at := m.Location
	if at == nil || at.File == "" {
		return message
	}
	file := paths.Absolute(p.root, at.File)
	message.File = p.shown(file)
	if at.Line == 0 {
		return message
	}
	s := p.source(file)
	if s == nil {
		return message
	}
	d, ok := m.Detail.(tree.Diagnostic)
	if ok && int(max(d.End, d.Related.End)-s.mark) <= len(s.text) {
		for _, offset := range [...]*int32{&d.Start, &d.End, &d.Related.Start, &d.Related.End} {
			*offset = max(*offset-s.mark, 0)
		}
	} else {
		start := s.lines.Offset(lexer.Position{Line: at.Line, Column: at.Column + 1})
		d = tree.Diagnostic{Code: message.Code, Message: m.Text}
		d.Range = tree.Range{Start: start, End: int32(min(int(start)+at.Length, len(s.text)))}
	}
	place := s.lines.PositionUTF16(d.Start)
	message.Line, message.Column, message.Code, message.diagnostic, message.source = place.Line, place.Column, d.Code, d, s
	return message
}

// source returns nil for a file that cannot be read. A message about it has no frame.
func (p *places) source(file string) *source {
	if s, known := p.sources[file]; known || !paths.IsFile(file) {
		return s
	}
	data, _ := os.ReadFile(file)
	if len(data) == 0 {
		return nil
	}
	text := strings.TrimPrefix(string(data), "\uFEFF")
	s := &source{text: text, mark: int32(len(data) - len(text)), lines: lexer.NewLines(text), pages: map[bool]codeframe.Page{}}
	for _, colour := range [...]bool{false, true} {
		s.pages[colour] = codeframe.New(p.shown(file), text, colour)
	}
	p.sources[file] = s
	return s
}
