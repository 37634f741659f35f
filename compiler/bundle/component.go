package bundle

import (
	"cmp"
	"errors"
	"path/filepath"
	"strconv"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// vueJSX has esbuild compile a module's JSX for Vue. It may stand at the end, where it moves no line.
const vueJSX = "\n/* @jsxRuntime automatic @jsxImportSource vue */"

func (j *job) component() error {
	if !utf8.ValidString(j.source) {
		return errors.New("this file is not UTF-8: save it in that encoding")
	}
	opts := j.b.Compiler
	opts.Filename, opts.ID, opts.Project = j.path, "", &j.b.project
	opts.Production, opts.SSR, opts.SourceMap = j.production, j.b.SSR, j.mapped
	opts.Preprocess, opts.Link, opts.CheckOnly = j.preprocess, j.link, false

	c := <-j.b.compilers
	result, err := c.Component(j.source, opts)
	j.b.compilers <- c
	if result == nil {
		return err
	}
	j.dependOnTypes(result.Files)
	j.warnings = append(j.warnings, messages(j.path, j.source, tree.ErrorList{Diagnostics: result.Warnings, Omitted: result.OmittedWarnings})...)
	if err != nil {
		return err
	}

	main := part{code: result.Code, sourceMap: result.Map}
	main.loader = [...]api.Loader{js.JS: api.LoaderJS, js.JSX: api.LoaderJSX, js.TS: api.LoaderTS, js.TSX: api.LoaderTSX}[result.Lang]
	if o := j.b.build.InitialOptions; (main.loader == api.LoaderJSX || main.loader == api.LoaderTSX) && o.JSX == api.JSXTransform && o.JSXFactory == "" {
		main.code += vueJSX
	}
	j.parts[""] = main
	for i, s := range result.Styles {
		sheet := part{code: s.Code, sourceMap: s.Map, loader: api.LoaderCSS, dir: j.dirs[i]}
		if s.Scoped {
			sheet.data = scope(result.ID)
		}
		if s.Module != "" {
			j.parts[ownSuffix+namesOf(i)], sheet = j.cssModule(sheet, result.ID+"_"+strconv.Itoa(i), styleOf(i))
		}
		j.parts[ownSuffix+styleOf(i)] = sheet
	}
	return nil
}

// The names of a style's parts.
func styleOf(index int) string { return "style=" + strconv.Itoa(index) }
func namesOf(index int) string { return "names=" + strconv.Itoa(index) }

// link returns what the component imports for a block, or "" for nothing.
func (j *job) link(block compiler.Block) string {
	_, isModule := block.Attrs["module"]
	switch {
	case block.Tag == "style" && isModule:
		return ownScheme + namesOf(block.Index)
	case block.Tag == "style" && !j.b.SSR:
		return ownScheme + styleOf(block.Index)
	case block.Tag == "style" || j.b.CustomBlock == nil:
		return ""
	}
	file, loaded, err := j.follow(block)
	code := ""
	if err == nil {
		code, err = j.b.CustomBlock(file, loaded)
	}
	if err != nil {
		j.reportAt(j.path, j.source, block.StartTag, "<"+block.Tag+">: "+err.Error())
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
		_, _ = j.readFile(filepath.Join(filepath.Dir(j.path), block.Src)) // to be watched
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

// dependOnTypes notes the files that types came from, and the configuration by which they were found.
func (j *job) dependOnTypes(files []string) {
	for _, file := range files {
		if text := j.b.project.Source(file); text != "" {
			j.read[filepath.FromSlash(file)] = text
		} else {
			_, _ = j.readFile(filepath.FromSlash(file))
		}
	}
}
