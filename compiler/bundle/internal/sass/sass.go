// Package sass runs Dart Sass, and finds the files that its input asks for.
package sass

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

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
//
// Each process has one input at a time. With two, it may wait to write the result of one
// while godartsass waits to write a file for the other, and neither reads again.
type Compiler struct {
	mutex    sync.Mutex
	slots    chan struct{} // one for each busy process
	idle     []*worker
	closings int // the calls of Close

	pathVersion string // of the sass on the PATH, once it has been asked
}

// A worker is a process.
type worker struct {
	*godartsass.Transpiler
	current  atomic.Pointer[importer]
	closings int // before it was started
}

// inputURL is not a file's, so that Sass asks the importer for all that the input loads.
const inputURL = "block:input"

// Compile returns a *Note for an error in the Sass.
func (c *Compiler) Compile(in Input) (Output, error) {
	im := &importer{Input: in, url: inputURL, loaded: map[string]string{}}
	process, err := c.take(in)
	if err != nil {
		return Output{}, err
	}
	process.current.Store(im)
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
	im.stop()
	c.release(process, err != nil && !isFault)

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

// take waits for an idle process, or for room to start one.
func (c *Compiler) take(in Input) (*worker, error) {
	const mostProcesses = 8
	c.mutex.Lock()
	if c.slots == nil {
		c.slots = make(chan struct{}, min(runtime.GOMAXPROCS(0), mostProcesses))
	}
	c.mutex.Unlock()
	c.slots <- struct{}{}

	c.mutex.Lock()
	defer c.mutex.Unlock()
	if last := len(c.idle) - 1; last >= 0 {
		w := c.idle[last]
		c.idle = c.idle[:last]
		return w, nil
	}
	w, err := c.start(in)
	if err != nil {
		<-c.slots
	}
	return w, err
}

func (c *Compiler) start(in Input) (w *worker, err error) {
	name := program(in)
	if _, err := exec.LookPath("dirname"); err != nil && runtime.GOOS != "windows" && filepath.IsAbs(name) && in.Program == "" {
		return nil, errors.New("the script that starts Dart Sass needs the program dirname, which is not on the PATH")
	}
	if err := c.checkVersion(name, in); err != nil {
		return nil, err
	}
	w = &worker{closings: c.closings}
	log := func(event godartsass.LogEvent) { w.current.Load().warn(event.Message) }
	if w.Transpiler, err = godartsass.Start(godartsass.Options{DartSassEmbeddedFilename: name, LogEventHandler: log, Stderr: io.Discard}); err != nil {
		return nil, fmt.Errorf("there is no Sass compiler: %s (%w)", advice(in), err)
	}
	return w, nil
}

func (c *Compiler) release(w *worker, isBroken bool) {
	c.mutex.Lock()
	isKept := !isBroken && w.closings == c.closings
	if isKept {
		c.idle = append(c.idle, w)
	}
	c.mutex.Unlock()
	if !isKept {
		_ = w.Close() // the next block starts another
	}
	<-c.slots
}

// Close stops the processes. One that is busy stops when it has finished.
func (c *Compiler) Close() {
	c.mutex.Lock()
	idle := c.idle
	c.idle = nil
	c.closings++
	c.mutex.Unlock()
	for _, w := range idle {
		_ = w.Close() // it has done its work
	}
}

// logLine is how godartsass spells a warning with a place: the line and the column count from 0.
var logLine = lazyregexp.New(`(?s)^(.*?):(\d+):(\d+): (.*)`)

func (im *importer) warn(text string) {
	im.mutex.Lock()
	defer im.mutex.Unlock()
	parts := logLine.FindStringSubmatch(text)
	if parts == nil {
		im.warnings = append(im.warnings, &Note{Message: oneLine(text)})
		return
	}
	address := parts[1]
	if path, isFile := strings.CutPrefix(address, "file://"); isFile {
		address = fileurl.Of(path) // godartsass has undone its escapes
	}
	note, lines := im.note(address, parts[4])
	line, _ := strconv.Atoi(parts[2])
	column, _ := strconv.Atoi(parts[3])
	note.Start = lines.OffsetUTF16(lexer.Position{Line: line + 1, Column: column + 1})
	note.End = note.Start
	im.warnings = append(im.warnings, note)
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
