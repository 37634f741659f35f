package bundle

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/bundle/internal/sass"
	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
)

func isSass(lang string) bool { return lang == "scss" || lang == "sass" }

// preprocess is the compiler's hook. An error in another file is reported
// there, and the compiler goes on with an empty block.
func (j *job) preprocess(block compiler.Block) (compiler.Preprocessed, error) {
	if _, isModule := block.Attrs["module"]; block.Tag == "style" && j.b.SSR && !isModule && !j.isElement {
		return compiler.Preprocessed{}, nil
	}
	file, loaded, err := j.follow(block)
	if err != nil {
		return compiler.Preprocessed{}, err
	}
	out, err := j.translate(file, loaded)
	if block.Tag == "style" {
		j.foreign[block.Index] = foreignStyle{file, loaded.Lang, out.Code}
	}
	if block.Src == "" {
		return out, err
	}
	if block.Tag == "template" {
		j.templateDir = filepath.Dir(file)
	} else {
		_, scoped := block.Attrs["scoped"]
		if err == nil && style.IsCSS(loaded.Lang) {
			err = j.checkSheet(out.Code, scoped)
		}
	}
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		j.report(file, loaded.Content, err)
		return compiler.Preprocessed{}, nil
	}
	return out, err
}

func (j *job) checkSheet(css string, scoped bool) error {
	var errs tree.ErrorList
	if err := new(style.Compiler).Check(style.Whole(css), style.Options{Scoped: scoped, Limits: j.b.Compiler.Limits}, &errs); err != nil {
		return err
	}
	return errs.Err()
}

// translate returns a block, whose content is in file, as HTML or CSS.
func (j *job) translate(file string, block compiler.Block) (compiler.Preprocessed, error) {
	isStyle := block.Tag == "style"
	if isStyle && style.IsCSS(block.Lang) || !isStyle && (block.Lang == "html" || block.Lang == "htm") {
		return j.unchanged(file, block.Content), nil
	}
	if j.b.Preprocess != nil {
		out, err := j.b.Preprocess(file, block)
		j.watch(out.Files...)
		if !errors.Is(err, errors.ErrUnsupported) {
			return compiler.Preprocessed{Code: out.Code, Map: out.Map}, err
		}
	}
	if isStyle && isSass(block.Lang) {
		return j.runSass(file, block)
	}
	return compiler.Preprocessed{}, fmt.Errorf("%q is not built in: a Go program can supply it through bundle.Options.Preprocess", block.Lang)
}

func (j *job) unchanged(file, content string) compiler.Preprocessed {
	if !j.mapped {
		return compiler.Preprocessed{Code: content}
	}
	var copied output.Buffer
	copied.Reset(true)
	copied.Copy(content, style.Whole(content).Range)
	return compiler.Preprocessed{Code: content, Map: copied.SourceMap(&sourcemap.File{Name: file, Text: content})}
}

func (j *job) runSass(file string, block compiler.Block) (compiler.Preprocessed, error) {
	source := block.Content
	if j.b.Sass.Prepare != nil {
		prepared, files, err := j.b.Sass.Prepare(file, block.Lang, source)
		j.watch(files...)
		if err != nil {
			return compiler.Preprocessed{}, err
		}
		source = prepared
		block.Start -= int32(len(source) - len(block.Content)) // true for all that follows a prelude
	}
	out, err := j.b.sass.Compile(sass.Input{
		File: file, Source: source, Indented: block.Lang == "sass", Mapped: j.mapped && source == block.Content,
		Program: j.b.Sass.Program, LoadPaths: j.b.Sass.LoadPaths, Silence: j.b.Sass.SilenceDeprecations, Read: j.readFile,
		Find: func(specifier, dir string) string { return j.b.find(specifier, dir, api.ResolveCSSImportRule) },
	})
	for _, w := range out.Warnings {
		if inPrelude := w.File == "" && w.Start > 0 && int(w.Start) < len(source)-len(block.Content); !inPrelude { // or each block would repeat it
			j.warnings = append(j.warnings, j.sassMessage(file, block, w))
		}
	}
	if note := (*sass.Note)(nil); errors.As(err, &note) {
		j.errors = append(j.errors, j.sassMessage(file, block, note))
		return compiler.Preprocessed{}, nil
	}
	return compiler.Preprocessed{Code: out.CSS, Map: out.Map}, err
}

func (j *job) sassMessage(file string, block compiler.Block, note *sass.Note) api.Message {
	d := tree.Diagnostic{Code: "sass", Range: note.Range, Message: note.Message}
	if note.File == "" {
		d.Start, d.End = max(d.Start+block.Start, 0), max(d.End+block.Start, 0)
	} else {
		file = note.File
	}
	return messages(file, j.b.text(file).content, tree.ErrorList{Diagnostics: []tree.Diagnostic{d}})[0]
}
