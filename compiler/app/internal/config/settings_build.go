package config

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
)

func (l *loader) setOutput(o *option.Set, key string) {
	b := &l.Build
	switch key {
	case "outDir":
		b.OutDir = paths.Absolute(l.Root, o.String(key, "dist"))
	case "assetsDir":
		b.AssetsDir = strings.TrimPrefix(path.Clean("/"+o.String(key, "")), "/")
	case "emptyOutDir":
		b.EmptyOutDir = new(o.Bool(key, false))
	case "copyPublicDir":
		b.CopyPublic = o.Bool(key, true)
	case "manifest":
		if o.Get(key) == true {
			b.Manifest = ".vite/manifest.json"
		} else if o.Get(key) != false {
			b.Manifest = o.String(key, "")
		}
	case "assetsInlineLimit":
		l.setInline(o, key)
	}
}

func (l *loader) setInline(o *option.Set, key string) {
	decide, isFunc := o.Get(key).(*engine.Func)
	limit, err := strconv.ParseFloat(engine.Text(o.Get(key)), 64)
	if isFunc {
		limit = inlineLimit
	} else if err != nil {
		o.Refuse(key, "it must be a number or a function")
	}
	l.Build.Inline = func(file string, contents []byte) (bool, error) {
		if isFunc {
			if answer, err := decide.Call(filepath.ToSlash(file), contents); answer != nil || err != nil {
				return engine.Truthy(answer), err
			}
		}
		return float64(len(contents)) < limit, nil
	}
}

func (l *loader) setCode(o *option.Set, key string) {
	b, value := &l.Build, o.Get(key)
	switch key {
	case "target":
		b.Target = targets(o, key)
	case "cssTarget":
		b.CSSTarget = targets(o, key)
	case "sourcemap":
		o.Only(key, true, false, "inline", "hidden")
		b.SourceMap = map[string]api.SourceMap{"true": api.SourceMapLinked, "inline": api.SourceMapInline, "hidden": api.SourceMapExternal}[engine.Text(value)]
	case "minify":
		b.Minify = value != false
		if o.Get("cssMinify") == nil {
			b.MinifyCSS = b.Minify
		}
	case "cssMinify":
		b.MinifyCSS = value != false
	case "cssCodeSplit":
		b.SplitCSS = o.Bool(key, true)
	case "modulePreload":
		b.ModulePreload = value != false // its options change only what is loaded early
	}
}

func targets(o *option.Set, key string) []string {
	switch o.Get(key) {
	case false:
		return []string{"esnext"}
	case "modules", "baseline-widely-available":
		return nil
	}
	return o.Strings(key)
}

func (l *loader) setScript(o *option.Set, key string) {
	s := &l.Script
	switch key {
	case "drop":
		for _, what := range o.Strings(key) {
			s.Drop |= map[string]api.Drop{"console": api.DropConsole, "debugger": api.DropDebugger}[what]
		}
	case "pure":
		s.Pure = append(s.Pure, o.Strings(key)...)
	case "keepNames":
		s.KeepNames = o.Bool(key, false)
	case "legalComments":
		o.Only(key, "none", "inline", "eof")
		s.LegalComments = map[string]api.LegalComments{"none": api.LegalCommentsNone, "inline": api.LegalCommentsInline, "eof": api.LegalCommentsEndOfFile}[o.String(key, "")]
	}
}

// setTerser reads what changes the program among terser's options. The others change only its size.
func (l *loader) setTerser(o *option.Set, key string) {
	if !l.terser {
		return
	}
	options, _ := o.Get(key).(*engine.Object)
	compress, mangle := options.Object("compress"), options.Object("mangle")
	if methods, ok := compress.Get("drop_console").([]any); ok {
		for _, method := range methods {
			l.Script.Pure = append(l.Script.Pure, "console."+engine.Text(method))
		}
	} else if engine.Truthy(compress.Get("drop_console")) {
		l.Script.Drop |= api.DropConsole
	}
	if compress.Get("drop_debugger") != false {
		l.Script.Drop |= api.DropDebugger
	}
	pure, _ := option.Strings(compress.Get("pure_funcs"))
	l.Script.Pure = append(l.Script.Pure, pure...)
	for _, group := range [...]*engine.Object{options, compress, mangle} {
		l.Script.KeepNames = l.Script.KeepNames || engine.Truthy(group.Get("keep_fnames")) || engine.Truthy(group.Get("keep_classnames"))
	}
	if !option.IsEmpty(compress.Get("global_defs")) {
		o.Refuse(key+".compress.global_defs", "use define")
	}
}

// setMinifier does the same for those of Rolldown's own minifier.
func (l *loader) setMinifier(o *option.Set, key string) {
	options, _ := o.Get(key).(*engine.Object)
	compress := options.Object("compress")
	l.Build.Minify = l.Build.Minify && o.Get(key) != false
	if engine.Truthy(compress.Get("dropConsole")) {
		l.Script.Drop |= api.DropConsole
	}
	if compress.Get("dropDebugger") != false {
		l.Script.Drop |= api.DropDebugger
	}
	pure, _ := option.Strings(compress.Object("treeshake").Get("manualPureFunctions"))
	l.Script.Pure = append(l.Script.Pure, pure...)
	l.Script.KeepNames = l.Script.KeepNames || engine.Truthy(compress.Get("keepNames")) || engine.Truthy(options.Object("mangle").Get("keepNames"))
	if !option.IsEmpty(compress.Get("dropLabels")) {
		o.Refuse(key+".compress.dropLabels", "")
	}
}

func (l *loader) setSplitting(o *option.Set, key string) {
	l.Build.OneChunk = l.Build.OneChunk || o.Get(key) == any(key == "inlineDynamicImports")
}

func (l *loader) setEntries(o *option.Set, key string) {
	l.Build.Entries = nil
	add := func(name, input string) {
		// Vite tries the root for a path that looks absolute, and the working folder too.
		candidates := []string{paths.Absolute(l.Root, input), filepath.Join(l.Root, input), paths.Absolute(l.opts.Dir, input)}
		l.Build.Entries = append(l.Build.Entries, Entry{Name: name, File: candidates[max(0, slices.IndexFunc(candidates, paths.Exists))]})
	}
	if _, named := o.Get(key).(*engine.Object); !named {
		for _, input := range o.Strings(key) {
			add("", input)
		}
		return
	}
	inputs := o.Object(key)
	for _, name := range inputs.Keys() {
		add(name, inputs.String(name, ""))
	}
}

func (l *loader) setExternal(o *option.Set, key string) {
	if decide, ok := o.Get(key).(*engine.Func); ok {
		l.Build.External = func(specifier, importer string) (bool, error) {
			answer, err := decide.Call(specifier, importer, false)
			return engine.Truthy(answer), err
		}
	} else if !option.IsEmpty(o.Get(key)) {
		names := o.Names(key)
		l.Build.External = func(specifier, _ string) (bool, error) { return names(specifier), nil }
	}
}

func (l *loader) setFileNames(o *option.Set, key string) {
	kind := map[string]OutputKind{"entryFileNames": EntryOutput, "chunkFileNames": ChunkOutput, "assetFileNames": AssetOutput}[key]
	choose, isFunc := o.Get(key).(*engine.Func)
	pattern, others := "", l.Build.FileName
	if !isFunc {
		pattern = o.String(key, "")
	}
	l.Build.FileName = func(out Output) (string, error) {
		switch {
		case out.Kind != kind || !isFunc && pattern == "":
			return others(out)
		case !isFunc:
			return pattern, nil
		}
		return text(key, choose, l.describe(out))
	}
}

// describe returns what Rollup tells a function that names a file.
func (l *loader) describe(out Output) map[string]any {
	sources := []string{}
	if out.Kind != AssetOutput {
		info := map[string]any{"type": "chunk", "name": out.Name, "isEntry": out.Kind == EntryOutput, "isDynamicEntry": out.Kind == ChunkOutput && out.Source != ""}
		if out.Source != "" {
			info["facadeModuleId"], sources = filepath.ToSlash(out.Source), []string{filepath.ToSlash(out.Source)}
		}
		info["moduleIds"], info["exports"] = sources, []string{}
		return info
	}
	info := map[string]any{"type": "asset", "name": out.Name, "names": []string{out.Name}}
	if name, err := filepath.Rel(l.Root, out.Source); err == nil {
		info["originalFileName"], sources = filepath.ToSlash(name), []string{filepath.ToSlash(name)}
	}
	info["originalFileNames"] = sources
	return info
}

func (l *loader) setRenderURL(o *option.Set, key string) {
	render := o.Func(key)
	if render == nil {
		return
	}
	l.Build.RenderURL = func(r Reference) (URL, error) {
		kind := map[bool]string{false: "asset", true: "public"}[r.Public]
		result, err := render.Call(r.File, map[string]any{"hostId": r.Host, "hostType": r.HostType, "type": kind, "ssr": false})
		address, _ := result.(string)
		answer, _ := result.(*engine.Object)
		if answer.Text("runtime") != "" && r.HostType != "js" {
			err = errors.New("renderBuiltUrl gives { runtime } for " + r.File + " in " + r.Host + ", which is no script")
		}
		return URL{Text: address, Runtime: answer.Text("runtime"), Relative: answer.Get("relative") == true}, err
	}
}
