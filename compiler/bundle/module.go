package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/bundle/internal/icss"
	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/tree/js"
)

// cssModule returns a sheet with its local names replaced, and a script that
// exports those and imports the sheet as the part of that name.
//
// esbuild does the work, in a build of its own. Within a larger one its names
// depend on all else in it, and those of a server and a browser would differ.
func (j *job) cssModule(sheet part, tag, name string) (names, local part, err error) {
	dir := cmp.Or(sheet.dir, filepath.Dir(j.path))
	var values icss.Values
	origins := map[string]foreignStyle{} // by tag
	// Local names start with that of their file.
	tagged := func(file, tag, css string) string {
		origins[tag] = foreignStyle{file: file, css: css}
		stem, _, _ := strings.Cut(filepath.Base(file), ".")
		return filepath.Join(filepath.Dir(file), stem+"_"+tag+".css")
	}
	own := tagged(j.path, tag, sheet.code)
	if sheet.code, values, err = j.withValues(sheet.code, dir, map[string]icss.Values{}); err != nil {
		return part{}, part{}, err
	}
	type file struct{ code, dir string }
	resolve := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		switch args.Kind {
		case api.ResolveJSImportStatement:
			return api.OnResolveResult{Path: own, PluginData: file{sheet.code + inlineMap(sheet.sourceMap, api.LoaderCSS, filepath.Dir(j.path)), dir}}, nil
		case api.ResolveCSSComposesFrom:
			path := j.b.find(args.Path, args.ResolveDir, args.Kind)
			if path == "" {
				return api.OnResolveResult{}, nil
			}
			code, err := j.styleFile(path)
			if err == nil {
				code, _, err = j.withValues(code, filepath.Dir(path), map[string]icss.Values{})
			}
			return api.OnResolveResult{Path: tagged(path, j.tag(path, code), code), PluginData: file{code, filepath.Dir(path)}}, err
		}
		return api.OnResolveResult{Path: fileurl.Rebase(args.Path, args.ResolveDir, dir), External: true}, nil
	}
	opts := api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: `export { default } from "sheet"`, ResolveDir: dir},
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
		j.errors = append(j.errors, j.moduleMessage(m, own, sheet))
	}

	local, classes := sheet, map[string]string{}
	for _, out := range result.OutputFiles {
		switch filepath.Base(out.Path) {
		case "module.js":
			classes = classesIn(string(out.Contents))
		case "module.css":
			local.code = string(out.Contents)
		case "module.css.map":
			local.sourceMap = string(out.Contents)
		}
	}
	if j.b.Modules.ScopedName != nil {
		local.sourceMap = ""
		local.code, err = j.rename(local.code, classes, origins)
	}
	maps.Copy(classes, values)
	names = part{code: j.exports(classes), loader: api.LoaderJS}
	if !j.b.SSR && !j.isElement {
		names.code += `import "` + ownScheme + name + `"`
	}
	return names, local, err
}

// withValues fills in a module's values. known has those of the files so far, and nil for one that is being read.
func (j *job) withValues(sheet, dir string, known map[string]icss.Values) (string, icss.Values, error) {
	return icss.Extract(sheet, j.b.Compiler.Limits.WithDefaults().InputBytes, func(specifier string) (icss.Values, error) {
		file := j.b.find(specifier, dir, api.ResolveCSSImportRule)
		if values, ok := known[file]; ok {
			return values, nil
		}
		if file == "" {
			return nil, errors.New("there is no such file")
		}
		known[file] = nil
		other, err := j.styleFile(file)
		if err == nil {
			_, known[file], err = j.withValues(other, filepath.Dir(file), known)
		}
		return known[file], err
	})
}

// classesIn reads the object that esbuild exports for a module.
func classesIn(code string) map[string]string {
	classes := map[string]string{}
	module, _ := js.Parse(code, js.Options{}) // esbuild's output is valid
	for property := range js.All[*js.Property](module) {
		name, _ := property.Name()
		if value, ok := property.Value.(*js.Literal); ok {
			classes[name] = value.Value()
		}
	}
	return classes
}

// rename applies Modules.ScopedName to esbuild's names, each of which is a file's stem, a tag and a class.
func (j *job) rename(sheet string, classes map[string]string, origins map[string]foreignStyle) (_ string, err error) {
	renamed := func(name string) string {
		for tag, origin := range origins {
			if _, class, ok := strings.Cut(name, "_"+tag+"_"); ok {
				scoped, failure := j.b.Modules.ScopedName(class, origin.file, origin.css)
				err = cmp.Or(err, failure)
				return scoped
			}
		}
		return name
	}
	for class, list := range classes {
		names := strings.Fields(list)
		for i, name := range names {
			names[i] = renamed(name)
		}
		classes[class] = strings.Join(names, " ")
	}
	var out strings.Builder
	scanner := css.NewScanner(sheet)
	for t := range scanner.All() {
		text := scanner.Text(t)
		name := strings.TrimPrefix(text, "#")
		if t.Kind == css.Ident || t.Kind == css.Hash {
			if changed := renamed(name); changed != name {
				text = strings.TrimSuffix(text, name) + escapeName(changed)
			}
		}
		out.WriteString(text)
	}
	return out.String(), err
}

// escapeName returns any text as a name of CSS.
func escapeName(name string) string {
	var out strings.Builder
	for i, c := range name {
		if 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 || i > 0 && (c == '-' || '0' <= c && c <= '9') {
			out.WriteRune(c)
		} else {
			fmt.Fprintf(&out, `\%x `, c)
		}
	}
	return out.String()
}

// exports returns a script that exports each name, and all as one object.
func (j *job) exports(values map[string]string) string {
	var code, object strings.Builder
	taken := map[string]bool{}
	for i, class := range slices.Sorted(maps.Keys(values)) {
		fmt.Fprintf(&code, "const v%d = %s\n", i, jstext.Quote(values[class]))
		names := []string{class}
		if j.b.Modules.ExportedNames != nil {
			names = j.b.Modules.ExportedNames(class)
		}
		for _, name := range names {
			fmt.Fprintf(&object, "[%s]: v%d, ", jstext.Quote(name), i)
			if !taken[name] && name != "default" {
				fmt.Fprintf(&code, "export { v%d as %s }\n", i, jstext.Quote(name))
			}
			taken[name] = true
		}
	}
	return code.String() + "export default { " + object.String() + "}\n"
}

// moduleMessage moves an error of cssModule's build to the file, and to its place there if a map tells it.
func (j *job) moduleMessage(m api.Message, taggedPath string, sheet part) api.Message {
	if at := m.Location; at != nil && at.File == filepath.Base(taggedPath) && newTracer(sheet.sourceMap).relocate(at) {
		return api.Message{Text: m.Text, Location: at}
	}
	return api.Message{Text: "in a CSS module: " + m.Text, Location: &api.Location{File: j.path}}
}
