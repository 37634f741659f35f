// Package sass runs Dart Sass, and finds the files that its input asks for.
package sass

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/bep/godartsass/v2"

	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// Input is Sass to compile, and the way to what it needs.
type Input struct {
	File     string // that has Source, as the whole or a part
	Source   string
	Indented bool // the syntax is that of .sass files
	Mapped   bool

	Program   string // "" to look for it
	LoadPaths []string
	Silence   []string // deprecations
	Read      func(path string) (string, error)
	Find      func(specifier, dir string) string // as the bundler does; "" if there is no such file
}

// Output is compiled Sass. In Map, the source named as the File stands for the Source.
type Output struct {
	CSS, Map string
	Warnings []*Note
}

// A Note is an error or a warning from Sass.
type Note struct {
	File string // "" for the input's Source
	tree.Range
	Message string
}

func (n *Note) Error() string { return n.Message }

// A Compiler starts Dart Sass when it is first needed. The zero value is ready, and safe for concurrent use.
type Compiler struct {
	mutex   sync.Mutex
	process *godartsass.Transpiler
	serial  int
	running map[*importer]struct{}

	pathVersion string // of the sass on the PATH, once it has been asked
}

// Compile returns a *Note for an error in the Sass.
func (c *Compiler) Compile(in Input) (Output, error) {
	im := &importer{Input: in, loaded: map[string]string{}}
	process, err := c.begin(im)
	if err != nil {
		return Output{}, err
	}
	args := godartsass.Args{
		Source: in.Source, URL: im.url, ImportResolver: im, SourceSyntax: godartsass.SourceSyntaxSCSS,
		EnableSourceMap: in.Mapped, SourceMapIncludeSources: in.Mapped, SilenceDependencyDeprecations: true, SilenceDeprecations: in.Silence,
	}
	if in.Indented {
		args.SourceSyntax = godartsass.SourceSyntaxSASS
	}
	result, err := process.Execute(args)
	var fault godartsass.SassError
	isFault := errors.As(err, &fault)
	c.finish(im, process, err != nil && !isFault)

	out := Output{CSS: result.CSS, Warnings: im.warnings}
	switch {
	case isFault:
		note, lines := im.note(fault.Span.Url, fault.Message)
		note.Range = tree.Range{Start: lines.FromUTF16(int32(fault.Span.Start.Offset)), End: lines.FromUTF16(int32(fault.Span.End.Offset))}
		return out, note
	case err != nil:
		return out, fmt.Errorf("the Sass compiler did not answer (%w), as the npm package sass does not: %s", err, advice(in))
	case in.Mapped:
		out.Map, err = sourcemap.RenameSources(result.SourceMap, func(name string) string {
			if name == im.url {
				return in.File
			}
			return fileurl.Path(name)
		})
	}
	return out, err
}

func (c *Compiler) begin(im *importer) (*godartsass.Transpiler, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.process == nil {
		name := program(im.Input)
		if err := c.checkVersion(name, im.Input); err != nil {
			return nil, err
		}
		process, err := godartsass.Start(godartsass.Options{DartSassEmbeddedFilename: name, LogEventHandler: c.log, Stderr: io.Discard})
		if err != nil {
			return nil, fmt.Errorf("there is no Sass compiler: %s (%w)", advice(im.Input), err)
		}
		c.process = process
	}
	if c.running == nil {
		c.running = map[*importer]struct{}{}
	}
	c.running[im] = struct{}{}
	// With a URL that is not a file's, Sass asks the importer for all that the input loads.
	c.serial++
	im.url = "block:" + strconv.Itoa(c.serial)
	return c.process, nil
}

func (c *Compiler) finish(im *importer, process *godartsass.Transpiler, broken bool) {
	im.stop()
	c.mutex.Lock()
	delete(c.running, im)
	if broken = broken && c.process == process; broken {
		c.process = nil // the next block starts another
	}
	c.mutex.Unlock()
	if broken {
		_ = process.Close()
	}
}

// Close stops Dart Sass, if it runs.
func (c *Compiler) Close() {
	c.mutex.Lock()
	process := c.process
	c.process = nil
	c.mutex.Unlock()
	if process != nil {
		_ = process.Close() // it has done its work
	}
}

// logLine is how godartsass spells a warning with a place: the line and the column count from 0.
var logLine = lazyregexp.New(`(?s)^(.*?):(\d+):(\d+): (.*)`)

// log gives a warning to an input that has loaded its file. One without a place, as from @warn, goes to any.
func (c *Compiler) log(event godartsass.LogEvent) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for im := range c.running {
		if im.warn(event.Message) {
			return
		}
	}
}

func (im *importer) warn(text string) bool {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	parts := logLine.FindStringSubmatch(text)
	if parts == nil {
		im.warnings = append(im.warnings, &Note{Message: oneLine(text)})
		return true
	}
	address := parts[1]
	if path, isFile := strings.CutPrefix(address, "file://"); isFile {
		address = fileurl.Of(path) // godartsass has undone its escapes
	}
	if _, has := im.loaded[fileurl.Path(address)]; !has && address != im.url {
		return false
	}
	note, lines := im.note(address, parts[4])
	line, _ := strconv.Atoi(parts[2])
	column, _ := strconv.Atoi(parts[3])
	note.Start = lines.OffsetUTF16(lexer.Position{Line: line + 1, Column: column + 1})
	note.End = note.Start
	im.warnings = append(im.warnings, note)
	return true
}

// note returns a note in the file at a URL, with the lines of that file.
func (im *importer) note(address, text string) (*Note, *lexer.Lines) {
	if source, ok := im.loaded[fileurl.Path(address)]; ok {
		return &Note{File: fileurl.Path(address), Message: oneLine(text)}, lexer.NewLines(source)
	}
	return &Note{Message: oneLine(text)}, lexer.NewLines(im.Source)
}

// oneLine keeps a message's first paragraph.
func oneLine(text string) string {
	first, _, _ := strings.Cut(text, "\n\n")
	return strings.Join(strings.Fields(first), " ")
}
