package compiler

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/compiler/internal/setup"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

// Component compiles a .vue file to a module whose default export is the
// component, and to its style sheets. It reports the errors of all blocks at once.
func Component(src string, opts Options) (*Result, error) {
	return new(Compiler).Component(src, opts)
}

// Component is like the function Component.
func (c *Compiler) Component(src string, opts Options) (_ *Result, err error) {
	stage := c.meter.Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	opts.Limits = opts.Limits.WithDefaults()
	if opts.Project == nil {
		opts.Project = c.component.ownProject()
	}
	u := &c.component.unit
	*u = unit{componentStages: &c.component, template: &c.template, out: &c.out, src: src, opts: opts, result: new(Result)}
	for _, step := range [...]func(*unit) error{(*unit).parse, (*unit).readScripts, (*unit).checkNames, (*unit).planTemplate, (*unit).compileStyles} {
		if err := step(u); err != nil {
			return nil, err
		}
		if u.recovered && hasGuessedBlock(u.blocks) {
			break // errors in it might merely follow from the guess
		}
	}
	if !opts.CheckOnly && u.errors.Err() == nil {
		u.writeModule()
	}
	return u.result, u.errors.Err()
}

// componentStages is the stages that a component adds to those of its template, with their memory.
type componentStages struct {
	parser  sfc.Parser
	reader  script.Reader
	project *script.Project // for those who bring none
	modules js.Parser
	scope   code.Scope
	styles  styleCompiler
	writer  setup.Writer

	scripts, styleVars output.Buffer
	scratch            [2048]byte // for hashing
	unit               unit
}

func (s *componentStages) ownProject() *script.Project {
	if s.project == nil {
		s.project = new(script.Project)
	}
	return s.project
}

// unit is the work on one component. Its steps add to errors, and return an error only if there can be no result.
type unit struct {
	*componentStages
	template *templateStages
	out      *output.Buffer

	src    string
	opts   Options
	result *Result
	errors tree.ErrorList

	parseOptions tree.Options
	blocks       *sfc.Descriptor
	recovered    bool // they are as the author meant them, and not as Vue reads them
	declared     *script.Component
	bindings     code.Bindings // as the template sees them
	variables    []styleVariable

	planned   *plan.Plan   // nil without a template
	html      string       // the text that it was planned from: src, or a preprocessor's output
	foreign   bool         // it is the latter
	htmlLines *lexer.Lines // of that output, once an error needs them
}

// take keeps the diagnostics in a stage's error, and returns any other error.
func (u *unit) take(err error, keep func(tree.Diagnostic)) error {
	if err == nil {
		return nil
	}
	var list *tree.ErrorList
	if !errors.As(err, &list) {
		return err
	}
	for _, d := range list.Diagnostics {
		keep(d)
	}
	u.errors.Omitted += list.Omitted
	return nil
}

func (u *unit) fail(d tree.Diagnostic) { u.errors.Add(d, u.opts.Limits) }

func (u *unit) warn(d tree.Diagnostic) { u.result.Warn(d, u.opts.Limits) }

func (u *unit) parse() (err error) {
	if u.result.ID, err = u.id(); err != nil {
		return err
	}
	u.parseOptions = u.template.begin(&u.opts)
	u.blocks, err = u.parser.Parse(u.src, u.parseOptions)
	if err != nil {
		var meant *sfc.Descriptor
		if meant, err = explain(u.template, sfc.Parse, u.src, u.parseOptions, err); meant != nil {
			u.blocks, u.recovered = meant, true
			u.template.code.Reset(u.opts.Limits)
		}
	}
	if err = u.take(err, u.fail); err != nil {
		return err
	}
	for i, block := range u.blocks.CustomBlocks {
		u.result.CustomBlocks = append(u.result.CustomBlocks, u.block(block, i))
	}
	u.refuseVapor()
	return nil
}

// refuseVapor reports the blocks that ask for Vapor mode. An application that mounts such a component cannot run code for the virtual DOM.
func (u *unit) refuseVapor() {
	for _, block := range [...]*sfc.Block{u.blocks.Script, u.blocks.ScriptSetup, u.blocks.Template} {
		if block == nil {
			continue
		}
		if a := block.Element.Attr("vapor"); a != nil {
			u.fail(tree.Diagnostic{Code: VaporMode, Range: a.Range, Message: "Vapor mode is not supported; remove vapor to compile this component for the virtual DOM"})
		}
	}
}

// block returns a copy of a block that is the caller's to keep.
func (u *unit) block(b *sfc.Block, index int) Block {
	const cost = 512 // with its map
	budget.In(&u.opts.Limits).Account().Spend(cost * (1 + len(b.Element.Attrs)/4))
	return newBlock(b, index)
}

// skip notes a block that cannot be read. If the module cannot do without it, that is an error.
func (u *unit) skip(b Block, needed bool) {
	u.result.Unchecked = append(u.result.Unchecked, b)
	if !needed || u.opts.CheckOnly {
		return
	}
	why := fmt.Sprintf("is in %q", message.Clip(b.Lang))
	if b.Src != "" {
		why = "is in another file"
	}
	remedy := "it needs a preprocessor that gives its HTML"
	if b.Tag == "script" {
		remedy = "only js, jsx, ts and tsx can be compiled"
	}
	u.fail(tree.Diagnostic{Code: UnreadableBlock, Range: b.StartTag, Message: fmt.Sprintf("this <%s> %s: %s", b.Tag, why, remedy)})
}

func (u *unit) readScripts() (err error) {
	read := (*script.Reader).ReadRuntime
	if u.opts.CheckNames {
		read = (*script.Reader).Read
	}
	u.declared, err = read(&u.reader, u.blocks, script.Options{
		Filename: u.opts.Filename, Project: u.opts.Project, Limits: u.opts.Limits,
	})
	err = u.take(err, func(d tree.Diagnostic) {
		if d.Code == script.PackageNotFound && u.opts.CheckOnly {
			u.warn(d) // so that a project can be checked before its packages are installed
		} else {
			u.fail(d)
		}
	})
	if err != nil {
		return err
	}
	for _, d := range u.declared.Warnings {
		u.warn(d)
	}
	u.result.OmittedWarnings += u.declared.OmittedWarnings
	lang := u.declared.Lang
	for _, block := range [...]*sfc.Block{u.blocks.Script, u.blocks.ScriptSetup} {
		if block == nil {
			continue
		}
		if _, known := script.LangOf(block); !known || block.Src != "" {
			u.skip(u.block(block, 0), block.Src == "")
		}
		if named, _ := js.LangOf(block.Src); block.Lang == "" && named.HasTypes() {
			lang = js.TS // for the template's sake
		}
	}
	if u.blocks.Script != nil || u.blocks.ScriptSetup != nil {
		u.result.Bindings = u.declared.Kinds()
	}
	u.template.config.Lang, u.result.Lang, u.result.Files = lang, lang, u.declared.Files
	u.bindings = code.Bindings{Kinds: u.result.Bindings, Aliases: u.aliases(), Setup: u.blocks.ScriptSetup != nil}
	u.bindings.Inline = u.bindings.Setup && u.opts.Production
	return nil
}

// aliases returns the prop behind each variable that has another name.
func (u *unit) aliases() (aliases map[string]string) {
	if m := u.declared.Macro(script.DefineProps); m != nil {
		for _, d := range m.Destructured {
			if d.Local.Name == d.Prop {
				continue
			}
			if aliases == nil {
				aliases = map[string]string{}
			}
			aliases[d.Local.Name] = d.Prop
		}
	}
	return aliases
}

func (u *unit) planTemplate() error {
	nodes, ok, err := u.templateNodes()
	if err == nil {
		err = u.readStyleVariables()
	}
	if err != nil || !ok {
		return err
	}
	config := &u.template.config
	config.Bindings = u.bindings
	if u.isScoped() {
		config.ScopeID = scopePrefix + u.result.ID
		config.NoSlotted = !u.blocks.Slotted
	}
	if u.opts.SSR {
		config.CSSVars = u.serverVariables()
	}
	planner := &u.template.planner
	u.planned = planner.Make(nodes, config)
	for _, d := range planner.Warnings {
		u.warn(u.inFile(d))
	}
	u.result.OmittedWarnings += planner.OmittedWarnings
	return u.take(planner.Errors.Err(), u.failInTemplate)
}

// templateNodes returns the template's top level, if there is one that has no syntax errors.
func (u *unit) templateNodes() (nodes []tree.Node, ok bool, err error) {
	block := u.blocks.Template
	if block == nil {
		return nil, false, nil
	}
	if block.Src == "" && (block.Lang == "" || block.Lang == "html") {
		u.html = u.src
		// The next block may start where this one ends, but an error at the end of the file is this one's.
		start, end := block.Element.Start, block.Element.End
		inside := func(d tree.Diagnostic) bool { return start <= d.Start && (d.Start < end || int(end) == len(u.src)) }
		return block.Element.Children, !u.recovered && u.errors.Omitted == 0 && !slices.ContainsFunc(u.errors.Diagnostics, inside), nil
	}
	foreign := u.block(block, 0)
	html, taken, ok := preprocess(foreign, &u.opts, &u.errors, u.result)
	if !taken {
		u.skip(foreign, true)
	}
	if !ok {
		return nil, false, nil
	}
	u.html, u.foreign = html.Code, true
	u.template.code.Reset(u.opts.Limits)
	root, err := u.template.parser.Parse(u.html, u.parseOptions)
	if err != nil {
		_, err = explain(u.template, tree.Parse, u.html, u.parseOptions, err)
		return nil, false, u.take(err, u.failInTemplate)
	}
	return root.Children, true, nil
}

func (u *unit) failInTemplate(d tree.Diagnostic) { u.fail(u.inFile(d)) }

// inFile moves a diagnostic of a preprocessed template to its block.
func (u *unit) inFile(d tree.Diagnostic) tree.Diagnostic {
	if !u.foreign {
		return d
	}
	if u.htmlLines == nil {
		u.htmlLines = lexer.NewLines(u.html)
	}
	text := fmt.Sprintf("at %v of the HTML for this block, %s", u.htmlLines.PositionUTF16(d.Start), d.Message)
	return tree.Diagnostic{Code: d.Code, Range: u.blocks.Template.Element.StartTag, Message: text}
}

func (u *unit) compileStyles() error {
	file := sourcemap.File{Name: u.opts.Filename, Text: u.src}
	for i, b := range u.blocks.Styles {
		if u.opts.CheckOnly && b.Src == "" && style.IsCSS(b.Lang) {
			opts := style.Options{ID: u.result.ID, Scoped: isScoped(b), Limits: u.opts.Limits}
			if err := u.styles.sheets.Check(style.Sheet{Source: u.src, Range: b.Range}, opts, &u.errors); err != nil {
				return err
			}
			continue
		}
		before := len(u.errors.Diagnostics) + u.errors.Omitted
		file.OmitText = i >= mapsWithText
		compiled, err := u.styles.compile(&file, u.block(b, i), u.result, &u.opts, &u.errors)
		if err != nil {
			return err
		}
		if !compiled.Compiled && len(u.errors.Diagnostics)+u.errors.Omitted == before {
			u.skip(compiled.Block, false)
		}
		if u.opts.CheckOnly {
			continue
		}
		u.result.Styles = append(u.result.Styles, compiled)
		if compiled.Module != "" && u.opts.Link == nil {
			const text = "the classes of a <style module> get their names from a bundler; use vuelex build or the esbuild plugin, or set Options.Link"
			u.fail(tree.Diagnostic{Code: UnlinkedModule, Range: b.Element.StartTag, Message: text})
		}
	}
	return nil
}

func (u *unit) isScoped() bool { return slices.ContainsFunc(u.blocks.Styles, isScoped) }

func isScoped(style *sfc.Block) bool {
	_, scoped := style.Attr("scoped")
	return scoped
}

// baseName returns the last part of a path of any system.
func baseName(filename string) string { return filename[strings.LastIndexAny(filename, `/\`)+1:] }
