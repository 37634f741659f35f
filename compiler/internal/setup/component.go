package setup

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
)

// plainOptions is the constant that holds what a plain script beside <script setup> exports.
const plainOptions = "__default__"

// withSetup writes what belongs to the module, and then the component, whose setup() has the rest of <script setup>.
func (w *Writer) withSetup() {
	var export defaultExport
	if w.Script != nil {
		export = defaultExportOf(w.Script)
		if export.importFrom(w, plainOptions) {
			export.local = ""
		}
	}
	w.hoistImports()
	scriptIsFirst := w.Script != nil && w.Script.Start < w.Setup.Start
	if scriptIsFirst {
		w.hoistDeclarations()
	}
	if w.Script != nil {
		w.declareDefault(export, plainOptions)
	}
	if !scriptIsFirst {
		w.hoistDeclarations()
	}
	w.editSetup()

	closer := w.openOptions(export.statement != nil)
	if w.FileName != "" && !export.hasOption("name", false) {
		w.write("\n  __name: ")
		w.out.Quote(w.FileName)
		w.write(",")
	}
	if w.SSR && w.Render != nil {
		w.write("\n  __ssrInlineRender: true,")
	}
	w.propsOption()
	w.emitsOption()
	w.setupFunction(export)
	w.write("\n", closer, "\n")
}

// openOptions starts the object of options, after those that the user wrote. It returns what ends it.
func (w *Writer) openOptions(exported bool) (closer string) {
	var defined js.Expr
	for i := range w.Macros {
		if m := &w.Macros[i]; m.Kind == script.DefineOptions && len(m.Call.Args) > 0 {
			defined = js.Unwrap(m.Call.Args[0])
		}
	}
	w.write("const " + Main + " = ")
	before, after, last := "", ", ", "{"
	switch {
	case w.Lang.HasTypes():
		w.open(code.DefineComponent)
		w.write("{")
		before, after, last = "\n  ...", ",", ""
	case exported || defined != nil:
		w.write("/*@__PURE__*/Object.assign(")
	default:
		w.write("{")
		return "}"
	}
	if exported {
		w.write(before, plainOptions, after)
	}
	if defined != nil {
		w.write(before)
		w.copyValue(defined)
		w.write(after)
	}
	w.write(last)
	return "})"
}

func (w *Writer) setupFunction(export defaultExport) {
	typed := w.Lang.HasTypes()
	props, emits := w.Macro(script.DefineProps), w.Macro(script.DefineEmits)
	exposes := w.Macro(script.DefineExpose) != nil
	w.write("\n  ", pick(w.async, "async ", ""))
	w.out.Retell(w.Blocks.ScriptSetup.Element.StartTag)
	w.write("setup(__props", pick(props != nil && props.Call.TypeArgs != nil, ": any", ""))
	switch expose, emit := exposes || !w.Inline, emits != nil && emits.Declarator != nil; {
	case expose && emit:
		w.write(", { expose: __expose, emit: __emit }")
	case expose:
		w.write(", { expose: __expose }")
	case emit:
		w.write(", { emit: __emit }")
	}
	w.write(") {\n")
	if !exposes && !w.Inline {
		w.write("__expose();\n") // the variables that are returned for the template stay private
	}
	if w.async {
		w.write(pick(typed, "let __temp: any, __restore: any;\n", "let __temp, __restore;\n"))
	}
	if w.StyleVars != nil {
		w.useStyleVars()
	}
	w.splice(w.Setup)
	w.out.Mark(w.Setup.End) // so that what follows is not taken for the script's last line
	switch {
	case !w.Inline:
		w.write("const __returned__ = ")
		w.variables()
		w.write("\nObject.defineProperty(__returned__, \"__isScriptSetup\", { enumerable: false, value: true })\nreturn __returned__")
	case w.Render != nil:
		w.write("return ")
		w.out.Append(w.Render)
	case export.hasOption("render", true):
		w.write("return ")
		w.variables()
	default:
		w.write("return () => {}")
	}
	w.write("\n  }")
}

// variables writes an object of all that the template can use. What may change is behind a getter.
func (w *Writer) variables() {
	separator := "{ "
	for i := range w.Bindings {
		b := &w.Bindings[i]
		imported := b.Origin == script.FromImport
		if imported && (w.Inline || w.Used != nil && !w.Used[b.Name]) || !imported && b.Origin != script.FromSetup && b.Origin != script.FromScript {
			continue
		}
		w.write(separator)
		separator = ", "
		live := imported && b.Import.Source != "vue" && !strings.HasSuffix(b.Import.Source, ".vue")
		if !live && b.Kind != script.BindingSetupLet {
			w.variable("", b, "")
			continue
		}
		w.variable("get ", b, "() { ")
		w.variable("return ", b, " }")
		if !live {
			value := pick(b.Name == "v", "_v", "v")
			w.variable(", set ", b, "(")
			w.write(value)
			w.variable(") { ", b, " = ")
			w.write(value, " }")
		}
	}
	w.write(pick(separator == ", ", " }", "{}"))
}

// variable writes a name between two pieces of code. The source map leads it to its declaration.
func (w *Writer) variable(before string, b *script.Binding, after string) {
	w.write(before)
	w.out.Mark(b.Start)
	w.write(b.Name)
	w.out.Mark(w.Setup.End)
	w.write(after)
}
