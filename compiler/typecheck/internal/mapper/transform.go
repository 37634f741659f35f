package mapper

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/virtual"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// The numbers of the mapper's own errors.
const (
	syntaxCode    = 1
	uncheckedCode = 2

	// UnusedExpectation is that of a @vue-expect-error with no error. TypeScript has the same for its own comment.
	UnusedExpectation = 2578
)

// A Note is what only the mapper knows of a component. Its offsets do not count a byte order mark.
type Note struct {
	File      string
	Errors    tree.ErrorList
	Unchecked []Block
	Refusal   string // the limit that it passes
	Untyped   bool   // it is in JavaScript, which the project does not allow
}

// IsEmpty reports whether the note has nothing for the user.
func (n Note) IsEmpty() bool {
	return len(n.Errors.Diagnostics)+len(n.Unchecked) == 0 && n.Refusal == ""
}

// A Block is a part of a component that is left out, or an option in one of its comments that has no effect.
type Block struct {
	Name           string // by which it can be skipped: the language, "src", or the option
	Tag, Lang, Src string
	StartTag       tree.Range
}

// NoteOn returns the note for a module.
func NoteOn(file string, m *virtual.Module) Note {
	note := Note{File: file, Errors: m.Errors, Untyped: m.Untyped}
	for _, b := range m.Unread {
		name := b.Lang
		if b.Src != "" {
			name = "src"
		}
		note.Unchecked = append(note.Unchecked, Block{name, b.Element.Tag, b.Lang, b.Src, b.Element.StartTag})
	}
	for _, name := range m.Unsupported {
		note.Unchecked = append(note.Unchecked, Block{Name: name})
	}
	return note
}

// ReadNotes reads the file that Options.Notes names. It need not exist.
func ReadNotes(name string) (notes []Note, err error) {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); ; {
		var note Note
		if err := decoder.Decode(&note); errors.Is(err, io.EOF) {
			return notes, nil
		} else if err != nil {
			return nil, err
		}
		notes = append(notes, note)
	}
}

func (s *server) addNote(name string, note Note) error {
	s.notes.Lock()
	defer s.notes.Unlock()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(note), file.Close())
}

// The policies of a directive.
const (
	ignore = iota
	expect
)

// An output is the result of a transform.
type output struct {
	*virtual.Module
	problems []problem // which TypeScript is to report
}

type problem struct {
	at      tree.Range
	code    int
	message string
}

func (s *server) transform(g *virtual.Generator, opts *Options, name, src string) (*output, error) {
	if slices.Contains(opts.Undeclared, name) {
		return &output{Module: &virtual.Module{Text: mapped.Text{Code: "export {};\n"}, Lang: js.TS}}, nil
	}
	hasDriver := opts.Notes != ""
	m, err := g.Generate(src, virtual.Options{
		Filename: name, Settings: opts.Settings, Limits: opts.Limits, HelpersFile: s.helpers, Rewords: hasDriver, NamesOnly: slices.Contains(opts.Unparsed, name),
	})
	var note Note
	if err == nil {
		note = NoteOn(name, m)
	} else {
		m, note = &virtual.Module{Text: mapped.Text{Code: "export default null! as any;\n"}, Lang: js.TS}, Note{File: name, Refusal: err.Error()}
	}
	switch {
	case note.IsEmpty() && !note.Untyped:
		return &output{Module: m}, nil
	case hasDriver:
		return &output{Module: m}, s.addNote(opts.Notes, note)
	}
	return &output{m, note.problems(opts.Skip)}, nil
}

func (n Note) problems(skip []string) (list []problem) {
	for _, d := range n.Errors.Diagnostics {
		list = append(list, problem{d.Range, syntaxCode, d.Message})
	}
	for _, b := range n.Unchecked {
		if !slices.Contains(skip, b.Name) {
			list = append(list, problem{b.StartTag, uncheckedCode, skipHint(b.Name, "this "+cmp.Or(b.Tag, "component")+" has "+b.Name)})
		}
	}
	if n.Refusal != "" {
		list = append(list, problem{code: uncheckedCode, message: n.Refusal})
	}
	return list
}

func skipHint(name, problem string) string {
	return fmt.Sprintf(`Not checked: %s. To go on without it, give the content mapper "options": { "skip": [%q] }.`, problem, name)
}

// appendJSON takes a fraction of the time of encoding/json, which the compiler would spend waiting.
//
// A mapper's own errors would hide every type error of the project. So each
// problem becomes a blank at the end of the text, in which an error is expected.
func (out *output) appendJSON(b []byte) []byte {
	b = jstext.AppendEscaped(append(b, `{"text":"`...), out.Code)
	b = fmt.Appendf(b, `%s","extension":".%v","mappings":[`, strings.Repeat(" ", len(out.problems)), out.Lang)
	for _, m := range out.Mappings {
		b = appendTuple(b, m.Generated.Start, int32(m.Generated.Len()), m.Original.Start, int32(m.Original.Len()), int32(m.Kind), int32(m.Features))
	}
	b = append(b, `],"diagnosticDirectives":{"directives":[`...)
	for _, d := range out.Directives {
		if d.Expected.Len() > 0 {
			b = appendTuple(b, d.Expected.Start, int32(d.Expected.Len()), d.Generated.Start, d.Generated.End, expect, 0)
		} else {
			b = appendTuple(b, 0, 0, d.Generated.Start, d.Generated.End, ignore)
		}
	}
	for i, p := range out.problems {
		blank := int32(len(out.Code) + i)
		b = appendTuple(b, p.at.Start, int32(p.at.Len()), blank, blank+1, expect, int32(i+1))
	}
	b = fmt.Appendf(b, `],"unusedExpectDirectiveDiagnostics":[{"code":%d,"messageText":"Unused '@vue-expect-error' directive."}`, UnusedExpectation)
	for _, p := range out.problems {
		b = append(jstext.AppendQuoted(fmt.Appendf(b, `,{"code":%d,"messageText":`, p.code), p.message), '}')
	}
	return append(b, "]}}"...)
}

// appendTuple adds an item to an open list.
func appendTuple(b []byte, numbers ...int32) []byte {
	if b[len(b)-1] != '[' {
		b = append(b, ',')
	}
	separator := byte('[')
	for _, n := range numbers {
		b, separator = strconv.AppendInt(append(b, separator), int64(n), 10), ','
	}
	return append(b, ']')
}
