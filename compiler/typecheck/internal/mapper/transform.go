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

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapped"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/virtual"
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
}

// A Block is a part of a component that is left out, or an option in one of its comments that has no effect.
type Block struct {
	Name           string // by which it can be skipped: the language, "src", or the option
	Tag, Lang, Src string
	StartTag       tree.Range
}

// NoteOn returns the note for a module.
func NoteOn(file string, m *virtual.Module) Note {
	note := Note{File: file, Errors: m.Errors}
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

type output struct {
	Text       string     `json:"text"`
	Extension  string     `json:"extension"`
	Mappings   [][6]int32 `json:"mappings"`
	Directives struct {
		Messages []message  `json:"unusedExpectDirectiveDiagnostics"`
		List     [][6]int32 `json:"directives"`
	} `json:"diagnosticDirectives"`
}

type message struct {
	Code int    `json:"code"`
	Text string `json:"messageText"`
}

// The policies of a directive.
const (
	ignore = iota
	expect
)

func (s *server) transform(opts *Options, name, src string) (*output, error) {
	hasDriver := opts.Notes != ""
	m, err := virtual.Generate(src, virtual.Options{Filename: name, Settings: opts.Settings, Limits: opts.Limits, HelpersFile: s.helpers, Rewords: hasDriver})
	var note Note
	if err == nil {
		note = NoteOn(name, m)
	} else {
		m, note = &virtual.Module{Text: mapped.Text{Code: "export default null! as any;\n"}, Lang: js.TS}, Note{File: name, Refusal: err.Error()}
	}
	out := &output{Text: m.Code, Extension: "." + m.Lang.String(), Mappings: make([][6]int32, len(m.Mappings))}
	for i, to := range m.Mappings {
		out.Mappings[i] = [6]int32{to.Generated.Start, int32(to.Generated.Len()), to.Original.Start, int32(to.Original.Len()), int32(to.Kind), int32(to.Features)}
	}
	out.Directives.Messages = []message{{UnusedExpectation, "Unused '@vue-expect-error' directive."}}
	out.Directives.List = make([][6]int32, len(m.Directives))
	for i, d := range m.Directives {
		policy := int32(ignore)
		if d.Expected.Len() > 0 {
			policy = expect
		}
		out.Directives.List[i] = [6]int32{d.Expected.Start, int32(d.Expected.Len()), d.Generated.Start, d.Generated.End, policy, 0}
	}
	switch {
	case len(note.Errors.Diagnostics)+len(note.Unchecked) == 0 && note.Refusal == "":
	case hasDriver:
		return out, s.addNote(opts.Notes, note)
	default:
		out.report(note, opts.Skip)
	}
	return out, nil
}

// report has TypeScript show a note. A mapper's own errors would hide every type
// error of the project, so each is an expectation that a blank cannot meet.
func (out *output) report(note Note, skip []string) {
	add := func(code int, at tree.Range, text string) {
		end := int32(len(out.Text))
		out.Text += "\n"
		out.Directives.List = append(out.Directives.List, [6]int32{at.Start, int32(at.Len()), end, end + 1, expect, int32(len(out.Directives.Messages))})
		out.Directives.Messages = append(out.Directives.Messages, message{code, text})
	}
	const most = 100 // each copies the text
	for _, d := range note.Errors.Diagnostics[:min(len(note.Errors.Diagnostics), most)] {
		add(syntaxCode, d.Range, d.Message)
	}
	for _, b := range note.Unchecked[:min(len(note.Unchecked), most)] {
		if !slices.Contains(skip, b.Name) {
			add(uncheckedCode, b.StartTag, skipHint(b.Name, fmt.Sprintf("this %s has %s", cmp.Or(b.Tag, "component"), b.Name)))
		}
	}
	if note.Refusal != "" {
		add(uncheckedCode, tree.Range{}, note.Refusal)
	}
}

func skipHint(name, problem string) string {
	return fmt.Sprintf(`Not checked: %s. To go on without it, give the content mapper "options": { "skip": [%q] }.`, problem, name)
}
