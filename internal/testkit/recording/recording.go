// Package recording reads and writes the compiler's recorded outputs, which are in compiler/testdata.
//
// A file is a list of cases. A case is a line of settings, a source, and the whole result in one or more modes:
//
//	=== preserve # a note
//	<p>{{ a }}</p>
//	--- production server
//	import { …
//
// The compiler's tests compare it with each result, and the oracle's tests with Vue.
package recording

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// File is one file of cases.
type File struct {
	Path  string
	Cases []Case
}

// Case is one source with its results.
type Case struct {
	Line      int
	Component bool // the source is a .vue file, since its file is in the folder "components"
	Source    string
	Options   compiler.Options
	Faults    []string // those of Vue's that keep it from giving the same results, by the oracle's names
	Outputs   []Output

	heading string
}

// Output is the result in a mode: "development" or "production", and "server" after that if it is for the server.
type Output struct{ Mode, Text string }

// Load reads all files in the folders of dir.
func Load(dir string) (files []File, err error) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*.txt"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no recordings", dir)
	}
	for _, path := range paths {
		file, err := read(path)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func read(path string) (File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return File{}, err
	}
	file, line := File{Path: path}, 1
	text := "\n" + strings.ReplaceAll(string(data), "\r\n", "\n")
	for _, section := range strings.Split(text, "\n===")[1:] {
		c := Case{Line: line, Component: filepath.Base(filepath.Dir(path)) == "components"}
		line += strings.Count(section, "\n") + 1
		parts := strings.Split(section, "\n--- ")
		c.heading, c.Source, _ = strings.Cut(parts[0], "\n")
		for _, part := range parts[1:] {
			mode, text, _ := strings.Cut(part, "\n")
			c.Outputs = append(c.Outputs, Output{mode, strings.TrimRight(text, "\n")})
		}
		if err := c.readSettings(); err != nil {
			return File{}, fmt.Errorf("%s:%d: %w", path, c.Line, err)
		}
		file.Cases = append(file.Cases, c)
	}
	return file, nil
}

func (c *Case) readSettings() error {
	o := &c.Options
	o.ID, o.Link = "id", func(compiler.Block) string { return "" }
	settings, _, _ := strings.Cut(c.heading, " # ")
	for _, setting := range strings.Fields(settings) {
		switch name, value, _ := strings.Cut(setting, "="); name {
		case "vue":
			c.Faults = append(c.Faults, value)
		case "file":
			o.Filename = value
		case "preserve":
			o.Whitespace = tree.Preserve
		case "comments":
			o.Comments = tree.KeepComments
		case "custom":
			o.IsCustomElement = func(tag string) bool { return tag == value }
		case "no-assets":
			o.Assets.Off = true
		case "absolute":
			o.Assets.IncludeAbsolute = true
		case "base":
			o.Assets.Base = value
		case "asset": // as in asset=img:src
			tag, attribute, _ := strings.Cut(value, ":")
			o.Assets.Tags = map[string][]string{tag: {attribute}}
		default:
			return fmt.Errorf("there is no setting %q", setting)
		}
	}
	modes := []string{"development", "production", "development server", "production server"}
	if len(c.Outputs) == 0 || slices.ContainsFunc(c.Outputs, func(o Output) bool { return !slices.Contains(modes, o.Mode) }) {
		return fmt.Errorf(`a result starts with "--- " and one of %q, and a case needs one`, modes)
	}
	return nil
}

// Write replaces the file on disk.
func (f *File) Write() error {
	var sections []string
	for _, c := range f.Cases {
		section := "===" + c.heading + "\n" + c.Source + "\n"
		for _, o := range c.Outputs {
			section += "--- " + o.Mode + "\n" + o.Text + "\n"
		}
		sections = append(sections, section)
	}
	return os.WriteFile(f.Path, []byte(strings.Join(sections, "\n")), 0o666)
}

// Compile returns the text of today's result in a mode: the warnings, the errors, the bindings and the code.
func (c *Case) Compile(with *compiler.Compiler, mode string) string {
	opts := c.Options
	opts.Production, opts.SSR = strings.HasPrefix(mode, "production"), strings.HasSuffix(mode, "server")
	compile := with.Template
	if c.Component {
		compile = with.Component
	}
	result, err := compile(c.Source, opts)
	if result == nil {
		return "refusal: " + err.Error()
	}
	var text strings.Builder
	c.list(&text, "warning", result.Warnings)
	if list, ok := errors.AsType[*tree.ErrorList](err); ok {
		c.list(&text, "error", list.Diagnostics)
	} else if len(result.Bindings) > 0 {
		text.WriteString("bindings:")
		for _, name := range slices.Sorted(maps.Keys(result.Bindings)) {
			fmt.Fprintf(&text, " %s=%s", name, result.Bindings[name])
		}
		text.WriteString("\n")
	}
	return strings.TrimRight(text.String()+result.Code, "\n")
}

func (c *Case) list(text *strings.Builder, severity string, diagnostics []tree.Diagnostic) {
	lines := lexer.NewLines(c.Source)
	for _, d := range diagnostics {
		fmt.Fprintf(text, "%s %s at %v «%s»", severity, d.Code, lines.Position(d.Start), d.In(c.Source))
		if d.Related != (tree.Range{}) && d.Related != d.Range {
			fmt.Fprintf(text, " beside «%s»", d.Related.In(c.Source))
		}
		text.WriteString(": " + d.Message + "\n")
	}
}
