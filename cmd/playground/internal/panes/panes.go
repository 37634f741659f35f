// Package panes works out all that the playground shows for an input. The page
// only draws it. Offsets in an answer count UTF-16 units, as JavaScript's do.
package panes

import (
	"fmt"
	"slices"

	"github.com/vuelex/vuelex/cmd/playground/internal/colour"
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
	"github.com/vuelex/vuelex/tree/vue2"
)

// MostText is the longest input, in UTF-16 units. A text area grows sluggish beyond it.
const MostText = 250_000

// limits are lower than the library's, as a browser gives a module a small stack.
func limits() tree.Limits {
	return tree.Limits{ElementDepth: 250, ExpressionDepth: 100, Diagnostics: 100, MemoryBytes: 128 << 20}
}

// Request is an input with the page's switches. Vue 2 has no use for the last three.
type Request struct {
	Text       string `json:"text"`
	Vue2       bool   `json:"vue2"`
	Bare       bool   `json:"bare"` // the text is a template, and not a component
	Production bool   `json:"production"`
	Server     bool   `json:"server"`
	Recover    bool   `json:"recover"`
}

func (r *Request) treeOptions() tree.Options {
	opts := tree.Options{Mode: tree.SFC, Recover: r.Recover, Limits: limits()}
	if r.Production {
		opts.Comments = tree.DropComments
	}
	if r.Bare {
		opts.Mode = tree.HTML
	}
	return opts
}

func (r *Request) vue2Options() vue2.Options {
	return vue2.Options{Mode: r.treeOptions().Mode, Limits: limits()}
}

// Panes is the answer to a Request. The tokens and the tree can be far longer than
// the screen, so they are tables, and the page cuts their text out of the source.
type Panes struct {
	Colours trace.Table `json:"colours"` // a colour, a start and an end
	Tokens  trace.Table `json:"tokens"`  // an index into Words, a start and an end

	// Tree has, for each node in order, its depth, its kind as an index into Words,
	// its colour, its start and end, and the start and end of the text that names it.
	Tree  trace.Table `json:"tree"`
	Words []string    `json:"words"`

	Diagnostics []Row `json:"diagnostics"`
	Errors      int   `json:"errors"`
	Warnings    int   `json:"warnings"`
	Unchecked   int   `json:"unchecked"` // blocks that the compiler has not read

	Interface []Row  `json:"interface"`
	Code      Output `json:"code"`
	Styles    Output `json:"styles"`

	Notes Notes `json:"notes"`
}

// Notes say why a list is empty, if it is.
type Notes struct {
	Tokens    string `json:"tokens"`
	Tree      string `json:"tree"`
	Interface string `json:"interface"`
}

// Row is a line of a list, with the source that it stands for. Start and End are -1 if it has no place.
type Row struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Note  string `json:"note"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// A Session answers one request after another, and reuses its memory. The zero value is ready.
type Session struct {
	compiler compiler.Compiler
	blocks   sfc.Parser
	nodes    tree.Parser
	scripts  script.Reader
	vue2     vue2.Compiler
	machines [2]*machine.Machine // by dialect, once they have been needed
}

// job is the work on one request.
type job struct {
	*Session
	Request
	Panes
	units        trace.Units
	faultyScript bool // which Vue 2's compiler does not report
	refused      bool // the input passes a limit
}

// Panes analyses and compiles the input.
func (s *Session) Panes(r Request) *Panes {
	j := job{Session: s, Request: r, units: trace.CountUnits(r.Text)}
	j.run()
	j.explainAbsences()
	return &j.Panes
}

func (j *job) run() {
	if length := j.units.At(len(j.Text)); length > MostText {
		j.reportErrors(fmt.Errorf("%w: the input has %d characters, and at most %d are allowed", tree.ErrLimit, length, MostText))
		return
	}
	brush(&j.Colours, j.units).Markup(j.Text, j.treeOptions().Mode)
	if j.Vue2 {
		j.runVue2()
	} else {
		j.runVue3()
	}
}

func brush(colours *trace.Table, units trace.Units) colour.Brush {
	return func(c colour.Colour, start, end int) { colours.Add(int(c), units.At(start), units.At(end)) }
}

func (j *job) runVue3() {
	opts := j.treeOptions()
	j.listTokens(tree.Range{End: int32(len(j.Text))}, lexer.Options{Mode: opts.Mode})
	var root *tree.Root
	compile := j.compiler.Template
	if j.Bare {
		root, _ = j.nodes.Parse(j.Text, opts) // the compiler reports the errors
	} else {
		root = j.readComponent(opts)
		compile = j.compiler.Component
	}
	j.listNodes(root)

	// The project is empty, so that an imported type is missing in the same way everywhere.
	result, err := compile(j.Text, compiler.Options{
		Filename: filename, Project: script.NewProject(noFiles{}), Production: j.Production, SSR: j.Server, SourceMap: true, Limits: limits(),
		Link: linkModules,
	})
	j.reportErrors(err)
	if result == nil {
		return
	}
	j.reportWarnings(result.WarningList)
	j.Unchecked = len(result.Unchecked)
	if err == nil {
		j.Code = j.mapped(root, colour.Brush.Script, sheet{result.Code, result.Map})
	}
	j.showStyles(root, result.Styles)
}

func (j *job) listTokens(part tree.Range, opts lexer.Options) {
	for token := range lexer.Tokens(part.In(j.Text), opts) {
		j.Tokens.Add(j.word(token.Kind.String()), j.at(part.Start+token.Start), j.at(part.Start+token.End))
	}
}

func (j *job) row(kind, text, note string, r tree.Range) Row {
	return Row{kind, text, note, j.at(r.Start), j.at(r.End)}
}

func (j *job) at(offset int32) int { return j.units.At(int(offset)) }

// word returns the index in Words of the name of a kind, of which there are few.
func (j *job) word(name string) int {
	i := slices.Index(j.Words, name)
	if i < 0 {
		i, j.Words = len(j.Words), append(j.Words, name)
	}
	return i
}

// linkModules has the code import the classes of a CSS module, as it would in a bundle.
func linkModules(block compiler.Block) string {
	if _, isModule := block.Attrs["module"]; isModule && block.Tag == "style" {
		return fmt.Sprintf("./style%d.module.css", block.Index)
	}
	return ""
}
