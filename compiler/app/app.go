// Package app builds and serves an application that is laid out as create-vue lays it out.
//
// esbuild bundles, and compiler/bundle compiles the components. This package adds
// what such a project expects of its build tool: the page, the public folder, the
// environment, and Vite's own forms of import.
package app

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/bundle"
)

// Options describe a project, and what is to be made of it.
type Options struct {
	Dir         string
	Base        string            // the URL of the output folder; "/" by default
	Aliases     map[string]string // from the first part of an import to a path from Dir, or a package
	Mode        string            // chooses the .env files; by default "production" or "development"
	Development bool
	SourceMap   bool
	Environ     []string // as from os.Environ
	Compiler    compiler.Options
}

// A Project can be built again and again. It compiles only the components that have changed.
type Project struct {
	Options
	given  string // Dir as it was named
	plugin api.Plugin
}

// Open checks the options, and that the folder has a page.
func Open(opts Options) (_ *Project, err error) {
	given := opts.Dir
	if opts.Dir, err = resolved(opts.Dir); err != nil {
		return nil, err
	}
	if !isFile(filepath.Join(opts.Dir, pageName)) {
		return nil, fmt.Errorf("there is no %s in %s: name the folder of an application", pageName, given)
	}
	if opts.Base, err = cleanBase(opts.Base); err != nil {
		return nil, err
	}
	plugin := bundle.Options{Mode: bundle.Production, Compiler: opts.Compiler}
	mode := "production"
	if opts.Development {
		plugin.Mode, mode = bundle.Development, "development"
	}
	opts.Mode = cmp.Or(opts.Mode, mode)
	plugin.Compiler.Assets.IncludeAbsolute = true // so that "/logo.png" gets the base
	return &Project{opts, given, bundle.Plugin(plugin)}, nil
}

// Result is a built application. If it has errors, it has no files.
type Result struct {
	Files            []File // sorted by name
	Errors, Warnings []api.Message

	inputs        *inputs
	dir, givenDir string // the project's folder: its true path, and the one by which it was named
}

// File is a file of the output.
type File struct {
	Name     string // with forward slashes
	Contents []byte
	Public   string // if not empty, the file to copy, in place of Contents
	Size     int64
}

// build is one run over a project.
type build struct {
	*Project
	Result
	env     environment
	aliases aliases
	page    page
	files   map[string][]byte
	dormant dormantForms
	joined  map[string]string // the style sheets that splitStyles makes up, by name
}

// Build builds the application in memory.
func (p *Project) Build() *Result {
	b := &build{Project: p, Result: Result{inputs: new(inputs), dir: p.Dir, givenDir: p.given}, files: map[string][]byte{}}
	for _, step := range [...]func(){b.readEnvironment, b.readPage, b.readAliases, b.warnOfPostCSS, b.bundle, b.writePage, b.collect} {
		step()
		if len(b.Errors) > 0 {
			b.Files = nil
			break
		}
	}
	return &b.Result
}

func (b *build) fail(file string, err error) {
	b.Errors = append(b.Errors, api.Message{Text: err.Error(), Location: &api.Location{File: file}})
}

func (b *build) warnOfPostCSS() {
	for _, name := range [...]string{"postcss.config.js", "postcss.config.cjs", "postcss.config.mjs", "postcss.config.ts", ".postcssrc", ".postcssrc.json"} {
		if file := filepath.Join(b.Dir, name); isFile(file) {
			b.Warnings = append(b.Warnings, api.Message{Text: "PostCSS is not run, so the styles lack what its plugins would add", Location: &api.Location{File: file}})
		}
	}
}

// assetName returns the name in the output of a file that has a hash in its name.
// Under a relative base it lies beside the page, where a URL means the same to both.
func (b *build) assetName(name string) string {
	if b.Base == relativeBase {
		return name
	}
	return path.Join("assets", name)
}

// outdir is where esbuild takes the output to go. Source maps name their sources from there.
func (b *build) outdir() string { return filepath.Join(b.Dir, "dist") }

// run has esbuild bundle the entries, and returns its files and its account of them.
func (b *build) run(entries []api.EntryPoint) (map[string][]byte, *metafile) {
	names := b.assetName("[name]-[hash]")
	minify := !b.Development
	opts := api.BuildOptions{
		EntryPointsAdvanced: entries, AbsWorkingDir: b.Dir, Outdir: b.outdir(),
		Bundle: true, Splitting: true, Format: api.FormatESModule, Metafile: true,
		EntryNames: names, ChunkNames: names, AssetNames: names,
		MinifyWhitespace: minify, MinifyIdentifiers: minify, MinifySyntax: minify,
		Define: b.env.defines(), Alias: b.aliases.given, Tsconfig: b.aliases.configPath(),
		JSX: api.JSXAutomatic, JSXImportSource: "vue",
		Loader:  map[string]api.Loader{".txt": api.LoaderFile},
		Plugins: []api.Plugin{b.projectPlugin(), b.componentPlugin()},

		// These three are as in Vite.
		ResolveExtensions: []string{".mjs", ".js", ".mts", ".ts", ".jsx", ".tsx", ".json", ".css"},
		Conditions:        []string{"module", map[bool]string{false: "production", true: "development"}[b.Development]},
		Engines: []api.Engine{
			{Name: api.EngineChrome, Version: "111"}, {Name: api.EngineEdge, Version: "111"},
			{Name: api.EngineFirefox, Version: "114"}, {Name: api.EngineSafari, Version: "16.4"},
		},
	}
	if b.Base != relativeBase {
		opts.PublicPath = b.Base
	}
	if b.SourceMap {
		opts.Sourcemap = api.SourceMapLinked
	}
	result := api.Build(opts)
	b.Errors, b.Warnings = append(b.Errors, result.Errors...), append(b.Warnings, result.Warnings...)
	if len(b.Errors) > 0 {
		return nil, nil
	}
	files := map[string][]byte{}
	for _, f := range result.OutputFiles {
		files[filepath.ToSlash(strings.TrimPrefix(f.Path, b.outdir()+string(filepath.Separator)))] = f.Contents
	}
	meta := new(metafile)
	if err := json.Unmarshal([]byte(result.Metafile), meta); err != nil {
		b.fail("", err)
		return nil, nil
	}
	return files, meta
}

// metafile is what is needed of esbuild's account of a build. Its paths start from the project.
type metafile struct {
	Inputs  json.RawMessage // a map of metaNode, which few builds need
	Outputs map[string]metaNode
}

type metaNode struct {
	Imports []struct {
		Path, Kind string
		External   bool
	}
	EntryPoint, CSSBundle string
}

// outputName turns a metafile's path of an output into the name of a File.
func outputName(path string) string { return strings.TrimPrefix(path, "dist/") }

// bundle builds the page's scripts and style sheets.
func (b *build) bundle() {
	var entries []api.EntryPoint
	for _, e := range b.page.entries {
		entries = append(entries, api.EntryPoint{InputPath: e.input, OutputPath: e.stem})
	}
	if entries == nil {
		return
	}
	files, meta := b.run(entries)
	if meta == nil {
		return
	}
	for name, output := range meta.Outputs {
		for _, e := range b.page.entries {
			if output.EntryPoint == e.key {
				e.output, e.styles = outputName(name), outputName(output.CSSBundle)
			}
		}
	}
	b.reportSurvivors(files)
	b.splitStyles(files, meta)
	maps.Copy(b.files, files)
}

// collect lists the output. What was built takes the place of a public file of its name.
func (b *build) collect() {
	for _, f := range b.publicFiles() {
		if _, taken := b.files[f.Name]; !taken {
			b.Files = append(b.Files, f)
		}
	}
	for name, contents := range b.files {
		b.Files = append(b.Files, File{Name: name, Contents: contents, Size: int64(len(contents))})
	}
	slices.SortFunc(b.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
}
