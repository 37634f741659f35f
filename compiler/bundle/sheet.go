package bundle

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/bundle/internal/fileurl"
	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
)

// sheet compiles a style file: Sass, a CSS module, or what a scoped style imports.
func (j *job) sheet() error {
	if j.b.SSR && !j.module {
		j.parts[""] = part{loader: api.LoaderEmpty}
		return nil
	}
	out, err := j.translate(j.path, whole(compiler.Block{Tag: "style"}, j.source, langOf(j.path)))
	if err != nil {
		return err
	}
	sheet := part{code: out.Code, sourceMap: out.Map, loader: api.LoaderCSS}
	switch {
	case j.module:
		j.parts[""], j.parts[sheetSuffix] = j.cssModule(sheet, digest(out.Code), strings.TrimPrefix(sheetSuffix, ownSuffix))
	case j.scope != "":
		j.parts[""], err = j.scoped(sheet)
	default:
		j.parts[""] = sheet
	}
	return err
}

func (j *job) scoped(sheet part) (part, error) {
	var out output.Buffer
	var errs tree.ErrorList
	out.Reset(sheet.sourceMap != "")
	opts := style.Options{ID: j.scope, Scoped: true, Production: j.production, Limits: j.b.Compiler.Limits}
	if err := cmp.Or(new(style.Compiler).Compile(&out, style.Whole(sheet.code), opts, &errs), errs.Err()); err != nil {
		if sheet.code != j.source {
			err = fmt.Errorf("the CSS of this file cannot be scoped: %s", err.Error()) // its ranges are not the file's
		}
		return part{}, err
	}
	if out.Mapped() {
		sheet.sourceMap, _ = sourcemap.Compose(out.SourceMap(&sourcemap.File{Text: sheet.code}), sheet.sourceMap, &sourcemap.File{Name: j.path, Text: j.source}, 0)
	}
	sheet.code, sheet.data = out.String(), scope(j.scope)
	return sheet, nil
}

func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// cssModule returns a sheet with its local names replaced, and a script that
// exports those and imports the sheet as the part of that name.
//
// esbuild does the work, in a build of its own. Within a larger one its names
// depend on all else in it, and those of a server and a browser would differ.
func (j *job) cssModule(sheet part, tag, name string) (names, local part) {
	dir := cmp.Or(sheet.dir, filepath.Dir(j.path))
	// Local names start with that of their file.
	tagged := func(file, tag string) string {
		stem, _, _ := strings.Cut(filepath.Base(file), ".")
		return filepath.Join(filepath.Dir(file), stem+"_"+tag+".css")
	}
	type file struct{ code, dir string }
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		switch args.Kind {
		case api.ResolveJSImportStatement:
			return api.OnResolveResult{Path: tagged(j.path, tag), PluginData: file{sheet.code + inlineMap(sheet.sourceMap, api.LoaderCSS), dir}}, nil
		case api.ResolveCSSComposesFrom:
			path := j.b.find(args.Path, args.ResolveDir, args.Kind)
			if path == "" {
				return api.OnResolveResult{}, nil
			}
			code, err := j.composed(path)
			return api.OnResolveResult{Path: tagged(path, digest(code)), PluginData: file{code, filepath.Dir(path)}}, err
		}
		return api.OnResolveResult{Path: fileurl.Rebase(args.Path, args.ResolveDir, dir), External: true}, nil
	}
	opts := api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: `export * from "sheet"; export { default } from "sheet"`, ResolveDir: dir},
		Bundle: true, Format: api.FormatESModule, AbsWorkingDir: filepath.Dir(j.path), Outfile: "module.js", Charset: api.CharsetUTF8,
		Plugins: []api.Plugin{{Name: Name, Setup: func(build api.PluginBuild) {
			var turn sync.Mutex // a job serves one goroutine at a time
			build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				turn.Lock()
				defer turn.Unlock()
				return resolve(args)
			})
			build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				f, _ := args.PluginData.(file)
				return api.OnLoadResult{Contents: &f.code, ResolveDir: f.dir, Loader: api.LoaderLocalCSS}, nil
			})
		}}},
	}
	if sheet.sourceMap != "" {
		opts.Sourcemap = api.SourceMapExternal
	}
	result := api.Build(opts)
	for _, m := range result.Errors {
		j.errors = append(j.errors, j.moduleMessage(m, tagged(j.path, tag), sheet))
	}

	names, local = part{loader: api.LoaderJS}, sheet
	for _, out := range result.OutputFiles {
		switch filepath.Base(out.Path) {
		case "module.js":
			names.code = string(out.Contents)
		case "module.css":
			local.code = string(out.Contents)
		case "module.css.map":
			local.sourceMap = string(out.Contents)
		}
	}
	if !j.b.SSR {
		names.code += `import "` + ownScheme + name + `"`
	}
	return names, local
}

// composed returns the CSS of a file that a module takes names from.
func (j *job) composed(path string) (string, error) {
	content, err := j.readFile(path)
	if err != nil {
		return "", err
	}
	out, err := j.translate(path, whole(compiler.Block{Tag: "style"}, content, langOf(path)))
	return out.Code, err
}

// moduleMessage moves an error of cssModule's build to the file, and to its place there if a map tells it.
func (j *job) moduleMessage(m api.Message, taggedPath string, sheet part) api.Message {
	if at := m.Location; at != nil && at.File == filepath.Base(taggedPath) && relocate(at, sheet.sourceMap) {
		return api.Message{Text: m.Text, Location: at}
	}
	return api.Message{Text: "in a CSS module: " + m.Text, Location: &api.Location{File: j.path}}
}
