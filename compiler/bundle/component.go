package bundle

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// vueJSX has esbuild compile a module's JSX for Vue. It may stand at the end, where it moves no line.
const vueJSX = "\n/* @jsxRuntime automatic @jsxImportSource vue */"

func (j *job) component() error {
	if !utf8.ValidString(j.source) {
		return errNotUTF8
	}
	opts := j.b.Compiler
	opts.Filename, opts.ID, opts.Project = j.path, j.id(), &j.b.types.project
	j.isElement = strings.HasSuffix(j.path, ".ce.vue")
	if j.b.CustomElement != nil {
		j.isElement = j.b.CustomElement(j.path)
	}
	opts.CustomElement = j.isElement
	opts.Production, opts.SSR, opts.SourceMap = j.production, j.b.SSR, j.mapped
	opts.Preprocess, opts.Link, opts.CheckOnly = j.preprocess, j.link, false

	c := <-j.b.compilers
	result, err := c.Component(j.source, opts)
	j.b.compilers <- c
	if result == nil {
		return err
	}
	if len(result.Files) > 0 {
		j.generation = j.b.generation
		j.b.types.add(result.Files)
	}
	j.warnings = append(j.warnings, messages(j.path, j.source, tree.ErrorList{Diagnostics: result.Warnings, Omitted: result.OmittedWarnings})...)
	if err != nil {
		return err
	}

	j.hasModel = strings.Contains(result.Code, "useModel as _useModel")
	main := part{code: j.extended(j.withTemplateAssets(result.Code), result), sourceMap: result.Map}
	main.loader = [...]api.Loader{js.JS: api.LoaderJS, js.JSX: api.LoaderJSX, js.TS: api.LoaderTS, js.TSX: api.LoaderTSX}[result.Lang]
	if o := j.b.build.InitialOptions; (main.loader == api.LoaderJSX || main.loader == api.LoaderTSX) && o.JSX == api.JSXTransform && o.JSXFactory == "" {
		main.code += vueJSX
	}
	j.parts[""] = main
	for i, s := range result.Styles {
		if err := j.style(i, s, result.ID); err != nil {
			j.reportAt(j.path, j.source, s.Block.StartTag, err)
		}
	}
	return nil
}

// name is the component's path from the build's folder.
func (j *job) name() string { return strings.TrimPrefix(fileurl.Relative(j.root, j.path), "./") }

// id differs for any two files of a build. In development it outlasts an edit. In
// production it also has the text, so that several applications can share a page.
func (j *job) id() string {
	name := j.name()
	if i := strings.Index(name, "node_modules/"); i >= 0 && strings.HasPrefix(name, "../") {
		name = name[i:] // the way there depends on the machine
	}
	if j.production {
		name += "\x00" + strings.ReplaceAll(strings.TrimPrefix(j.source, "\uFEFF"), "\r", "")
	}
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(name)))
}

var assetImport = lazyregexp.New(`(?m)^import _imports_\d+ from "\.\.?/`)

// withTemplateAssets has the relative URLs of a template start from the file that it is in.
func (j *job) withTemplateAssets(code string) string {
	if j.templateDir == "" {
		return code
	}
	way := string(jstext.AppendEscaped(nil, fileurl.Relative(filepath.Dir(j.path), j.templateDir)+"/"))
	return assetImport.ReplaceAllStringFunc(code, func(start string) string { return strings.Replace(start, `"`, `"`+way, 1) })
}

// registerOnServer adds a component to ssrContext.modules, by which a server knows what to preload.
const registerOnServer = `import { useSSRContext as _sfc_context } from "vue"
const _sfc_register = (main, name, setup = main.setup) => Object.assign(main, {
  setup: (props, context) => ((_sfc_context().modules ??= new Set()).add(name), setup?.(props, context)),
})
`

// extended gives a custom element its styles, and has a component register itself on the server.
func (j *job) extended(code string, result *compiler.Result) string {
	const export, variable = "\nexport default ", "\nconst _sfc_all=" // of one length, so that the map holds
	at := strings.LastIndex(code, export)
	if !j.isElement && !j.b.SSR || at < 0 {
		return code
	}
	code = code[:at] + variable + code[at+len(export):]
	value, styles := "_sfc_all", ""
	if j.isElement {
		for i, s := range result.Styles {
			code += fmt.Sprintf("import _sfc_css%d from %q\n", i, ownScheme+styleOf(s.Block))
			styles += fmt.Sprintf("_sfc_css%d, ", i)
		}
		value = "/*@__PURE__*/Object.assign(" + value + ", { styles: [" + styles + "] })"
	}
	if j.b.SSR {
		code += registerOnServer
		value = "/*@__PURE__*/_sfc_register(" + value + ", " + jstext.Quote(j.name()) + ")"
	}
	return code + "export default " + value + "\n"
}

// style makes the parts of a block.
func (j *job) style(index int, s compiler.Style, id string) error {
	source, isForeign := j.foreign[index]
	if !isForeign {
		source = foreignStyle{j.path, cmp.Or(s.Block.Lang, "css"), s.Block.Content}
	}
	sheet := part{code: s.Code, sourceMap: s.Map, loader: api.LoaderCSS, dir: filepath.Dir(source.file)}
	if strings.Contains(s.Map, `"sourcesContent":[null`) {
		sheet.sourceMap = "" // esbuild would read the whole file again for each such block
	}
	expanded, err := j.expand(source.file, source.lang, source.css, s.Scoped || j.isElement)
	if err == nil && expanded != source.css {
		sheet.sourceMap = ""
		sheet.code, err = j.compileStyle(expanded, id, s.Scoped)
	}
	if err == nil && s.Module != "" {
		j.parts[ownSuffix+namesOf(index)], sheet, err = j.cssModule(sheet, id+"_"+strconv.Itoa(index), styleOf(s.Block))
	}
	if j.isElement {
		sheet = asScript(sheet)
	}
	j.parts[ownSuffix+styleOf(s.Block)] = sheet
	return err
}

// The names of a style's parts.
func styleOf(block compiler.Block) string {
	if _, scoped := block.Attrs["scoped"]; scoped {
		return "style=" + strconv.Itoa(block.Index) + "&scoped"
	}
	return "style=" + strconv.Itoa(block.Index)
}

func namesOf(index int) string { return "names=" + strconv.Itoa(index) }

// link returns what the component imports for a block, or "" for nothing.
func (j *job) link(block compiler.Block) string {
	_, isModule := block.Attrs["module"]
	switch {
	case block.Tag == "style" && isModule:
		return ownScheme + namesOf(block.Index)
	case block.Tag == "style" && !j.b.SSR && !j.isElement:
		return ownScheme + styleOf(block)
	case block.Tag == "style" || j.b.CustomBlock == nil:
		return ""
	}
	file, loaded, err := j.follow(block)
	code := ""
	if err == nil {
		code, err = j.b.CustomBlock(file, loaded)
	}
	if err != nil {
		j.reportAt(j.path, j.source, block.StartTag, fmt.Errorf("<%s>: %w", block.Tag, err))
	}
	if code == "" {
		return ""
	}
	name := "custom=" + strconv.Itoa(block.Index)
	j.parts[ownSuffix+name] = part{code: code, loader: api.LoaderJS, dir: filepath.Dir(file)}
	return ownScheme + name
}

// follow returns the file that has a block's content, and the block with that content.
func (j *job) follow(block compiler.Block) (string, compiler.Block, error) {
	if block.Src == "" {
		return j.path, block, nil
	}
	// An import in CSS is the one kind that takes "a.css" for "./a.css", and looks in packages too.
	file := j.b.find(block.Src, filepath.Dir(j.path), api.ResolveCSSImportRule)
	if file == "" {
		j.watch(filepath.Join(filepath.Dir(j.path), block.Src))
		return "", block, errors.New("there is no file " + strconv.Quote(block.Src))
	}
	content, err := j.readFile(file)
	return file, whole(block, content, cmp.Or(block.Lang, langOf(file))), err
}

// whole returns a block that is all of a file.
func whole(block compiler.Block, content, lang string) compiler.Block {
	block.Content, block.Lang, block.Range = content, lang, tree.Range{End: int32(len(content))}
	return block
}
