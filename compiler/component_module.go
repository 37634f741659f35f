package compiler

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/setup"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// writeModule writes the code of a component that has no errors.
func (u *unit) writeModule() {
	t, out, account := u.template, u.out, budget.In(&u.opts.Limits).Account()
	job := setup.Job{
		Component: u.declared, FileName: nameFromFile(u.opts.Filename), Helpers: &t.helpers, CustomElement: u.opts.CustomElement,
		Production: u.opts.Production, SSR: u.opts.SSR, Inline: u.bindings.Inline, StyleVars: u.browserVariables(),
	}
	if u.planned != nil {
		opts := &u.opts
		if u.foreign {
			unmapped := u.opts
			unmapped.SourceMap, opts = false, &unmapped
		}
		t.write(u.html, u.planned, opts)
		if job.Inline {
			job.Render = &t.function
		} else if job.Setup != nil && job.Lang.HasTypes() && u.blocks.Template.Lang == "" && !u.foreign {
			job.Used = setup.ImportsUsed(u.declared, &t.code)
		}
	}
	u.scripts.Start(account, u.opts.SourceMap)
	u.writer.Write(&u.scripts, job, account)

	out.Start(account, u.opts.SourceMap)
	scriptFirst := setup.OpensWithDirective(u.declared) // after an import, a directive would be a mere string
	if scriptFirst {
		out.Append(&u.scripts)
	}
	importsStart := out.Len()
	t.writeImports(out, &u.opts)
	importsEnd, separate := out.Len(), u.planned != nil && !job.Inline
	if job.Render != nil {
		out.Append(&t.hoists)
	}
	if !scriptFirst {
		out.Append(&u.scripts)
	}
	if separate {
		out.Byte('\n')
		out.Append(&t.hoists)
		out.Mark(u.blocks.Template.Element.Start)
		out.Write("function _sfc_" + renderName(&u.opts))
		out.Append(&t.function)
		out.Byte('\n')
	}
	u.writeExport(separate)

	account.Spend(out.Len())
	if text := out.String(); u.hasNoClash(text, text[importsStart:importsEnd]) {
		u.result.Code = text
		if u.opts.SourceMap {
			u.result.Map = out.SourceMap(&sourcemap.File{Name: u.opts.Filename, Text: u.src})
		}
	}
}

// nameFromFile returns the name that Vue gives the component of a <script setup>, or "".
func nameFromFile(filename string) string {
	base := baseName(filename)
	dot := strings.LastIndexByte(base, '.')
	if dot < 0 || dot == len(base)-1 || filename == "anonymous.vue" {
		return ""
	}
	for i := dot + 1; i < len(base); i++ {
		if !casing.IsWordByte(base[i]) {
			return ""
		}
	}
	return base[:dot]
}

// writeExport joins the parts in one call that is marked as pure, so that a bundler drops all of an unused component.
func (u *unit) writeExport(hasRender bool) {
	out := u.out
	modules, customs := u.importBlocks()
	scopeID := ""
	if u.isScoped() {
		scopeID = scopePrefix + u.result.ID
	}
	file := ""
	if !u.opts.Production {
		file = baseName(u.opts.Filename) // by which Vue's warnings and tools name a component
	}
	if !hasRender && scopeID == "" && file == "" && modules == "" && customs == "" {
		u.exportDefault(setup.Main + "\n")
		return
	}
	// A class component keeps its options in __vccOpts.
	out.Write("const _sfc_join = (main, parts) => Object.assign(main.__vccOpts || main, parts)\n")
	if customs != "" {
		out.Write("const _sfc_extend = (main, ...blocks) => (blocks.forEach(block => typeof block === \"function\" && block(main)), main)\n")
	}
	u.exportDefault("/*@__PURE__*/")
	if customs != "" {
		out.Write("_sfc_extend(/*@__PURE__*/")
	}
	out.Write("_sfc_join(" + setup.Main + ", {")
	name := renderName(&u.opts)
	if hasRender {
		out.Write("\n  " + name + ": _sfc_" + name + ",")
	}
	for _, part := range [...][2]string{{"\n  __scopeId: ", scopeID}, {"\n  __file: ", file}} {
		if part[1] != "" {
			out.Write(part[0])
			out.Quote(part[1])
			out.Byte(',')
		}
	}
	if modules != "" {
		out.Write("\n  __cssModules: {" + modules + " },")
	}
	out.Write("\n})")
	if customs != "" {
		out.Write(customs + ")")
	}
	out.Byte('\n')
}

func (u *unit) exportDefault(start string) {
	if r, ok := setup.ExportOf(u.declared); ok {
		u.out.Retell(r)
	}
	u.out.Write("export default " + start)
}

// importBlocks imports what Options.Link names. It returns the code that lists
// the CSS modules as properties, and the custom blocks as further arguments.
func (u *unit) importBlocks() (modules, customs string) {
	if u.opts.Link == nil {
		return "", ""
	}
	link := func(block Block, variable string) bool {
		path := u.opts.Link(block)
		if path == "" {
			return false
		}
		u.out.Mark(block.StartTag.Start)
		u.out.Write("import ")
		if variable != "" {
			u.out.Write(variable + " from ")
		}
		u.out.Quote(path)
		u.out.Byte('\n')
		return true
	}
	var names []string
	sheets := map[string][]string{} // several blocks may add to one module
	for i := range u.result.Styles {
		s, variable := &u.result.Styles[i], "_sfc_style"+strconv.Itoa(i)
		if s.Module == "" {
			link(s.Block, "")
		} else if link(s.Block, variable) {
			if sheets[s.Module] == nil {
				names = append(names, s.Module)
			}
			sheets[s.Module] = append(sheets[s.Module], variable)
		}
	}
	var code []byte
	for _, name := range names {
		value := sheets[name][0]
		if len(sheets[name]) > 1 {
			value = "/*@__PURE__*/Object.assign({}, " + strings.Join(sheets[name], ", ") + ")"
		}
		code = append(jstext.AppendQuoted(append(code, " ["...), name), "]: "+value+","...)
	}
	var arguments strings.Builder
	for i, block := range u.result.CustomBlocks {
		if variable := "_sfc_block" + strconv.Itoa(i); link(block, variable) {
			arguments.WriteString(", " + variable)
		}
	}
	return string(code), arguments.String()
}

// hasNoClash reports whether the module is sound although the scripts may declare
// names like those that it adds. Such scripts are rare, and so it is simply parsed.
func (u *unit) hasNoClash(module, imports string) bool {
	suspects := slices.DeleteFunc(setup.UnderscoredNames(u.declared), func(n *js.Ident) bool {
		like := func(prefix string) bool { return strings.HasPrefix(n.Name, prefix) }
		return !like("__") && !like("_sfc_") && !like("_hoisted_") && !like("_imports_") && !strings.Contains(imports, " as "+n.Name)
	})
	if len(suspects) == 0 {
		return true
	}
	limits := u.opts.Limits
	limits.InputBytes = len(module)
	_, err := u.modules.Parse(module, js.Options{Lang: u.template.config.Lang, Limits: limits})
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		name := list.Diagnostics[0].In(module)
		if i := slices.IndexFunc(suspects, func(n *js.Ident) bool { return n.Name == name }); i >= 0 {
			text := fmt.Sprintf("the compiled code needs the name %s: choose another", message.Clip(name))
			u.fail(tree.Diagnostic{Code: ReservedName, Range: suspects[i].Range, Message: text})
			return false
		}
	}
	return true
}
