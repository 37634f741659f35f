package config

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/own"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/tailwind"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/yaml"
)

// A stage says whether a plugin comes before those of the configuration that have no "enforce", or after them.
type stage uint8

const (
	early stage = iota
	late
	stageCount
)

func (l *loader) project() plugin.Project {
	return plugin.Project{
		Dir: l.opts.Dir, Root: l.Root, OutDir: l.Build.OutDir, Environ: l.Environ, Define: l.Define,
		ReadEnv: func() (map[string]string, error) { return l.opts.ReadEnv(l.Root, l.Mode, l.Environ) },
	}
}

func (t treatment) actsIn(command string) bool {
	return !t.inert && cmp.Or(t.onlyIn, command) == command
}

func (l *loader) applyPlugins(list []any) {
	var written []own.Plugin
	afterVue := false
	for _, item := range list {
		switch p := item.(type) {
		case *engine.Import:
			afterVue = afterVue || p.Package == "@vitejs/plugin-vue"
			l.applyPackage(p, l.File)
		case *engine.Object:
			l.checkHooks(p)
			written = append(written, own.Plugin{Hooks: p, AfterVue: afterVue})
		}
	}
	if len(written) > 0 {
		first, rest, err := own.New(l.project(), written, l.AssetsInclude)
		l.fail(placed(l.File, err))
		l.stages[early] = slices.Concat(plugin.Chain{first}, l.stages[early], plugin.Chain{rest})
	}
}

func (l *loader) checkHooks(p *engine.Object) {
	name := cmp.Or(p.Text("name"), "unnamed")
	keys, _ := option.Strings(p.Get("keys"))
	table := hookTable()
	keys = slices.DeleteFunc(keys, func(key string) bool {
		t, isHook := table[key]
		return !isHook || !t.actsIn(l.command()) || l.skips(name+"."+key)
	})
	switch {
	case p.Get("keys") == nil:
		l.refuse(&plugin.Error{}, "plugin", name, "it is no object; a function that makes a plugin must be called")
	case len(keys) > 0:
		l.refuse(&plugin.Error{}, "plugin", name, "it has the hook "+strings.Join(keys, " and "))
	}
}

// applyPackage applies a plugin from a package, which a file names.
func (l *loader) applyPackage(p *engine.Import, file string) {
	name := engine.PackageOf(p.Package)
	t, known := l.plugins[name]
	if l.skips(name) || l.skips(p.Package) || !t.actsIn(l.command()) {
		return
	}
	refuse := func(kind, name, why string) {
		if !l.skips(name) {
			at := p.Error("")
			at.File = cmp.Or(at.File, file)
			l.refuse(at, kind, name, why)
		}
	}
	switch {
	case !known:
		refuse("plugin", name, "it is not among those that it knows")
		return
	case t.make == nil && t.read == nil:
		refuse("plugin", name, t.why)
		return
	case p.Export != "default" && p.Export != "vite" && p.Export != t.exports:
		refuse("plugin", name+"."+p.Export, "")
		return
	}
	var given any
	if len(p.Args) > 0 {
		given = p.Args[0]
	}
	options := option.New(l.opts.Dir, name, given, func(name, why string) { refuse("option", name, why) })
	if t.read != nil {
		t.read(l, options)
	} else {
		project := l.project()
		project.Package = name
		l.stages[t.stage] = append(l.stages[t.stage], t.make(project, options))
	}
	options.Close()
}

func (l *loader) finishPlugins() {
	l.Plugins = slices.Concat(l.stages[:]...)
	if !l.skips(tailwind.Leftovers) {
		l.Plugins = append(l.Plugins, tailwind.Guard{})
	}
	if l.File != "" {
		l.Plugins = append(l.Plugins, monitor{engine: l.engine})
	}
}

// applyPostCSS applies PostCSS's plugins, wherever they are set up.
func (l *loader) applyPostCSS() error {
	if l.lightning || l.skips("css.postcss") {
		return nil
	}
	config, file, err := l.readPostCSS()
	if config == nil {
		return err
	}
	options := option.New(l.opts.Dir, "postcss", config, func(name, why string) { l.refuse(&plugin.Error{File: file}, "setting", name, why) })
	options.Ignore("map from to")
	for _, key := range [...]string{"parser", "syntax"} {
		parser, _ := options.Get(key).(*engine.Import)
		if name, ok := options.Get(key).(string); ok && !l.plugins[name].inert || parser != nil && !l.plugins[parser.Package].inert {
			options.Refuse(key, "")
		}
	}
	for _, item := range engine.List(options.Get("plugins")) {
		if p, ok := item.(*engine.Import); ok {
			l.applyPackage(p, file)
		} else if name := engine.Text(item); !strings.HasSuffix(name, "charset-removal") { // the output has no @charset
			l.refuse(&plugin.Error{File: file}, "PostCSS plugin", cmp.Or(name, "postcss"), "PostCSS itself is not run")
		}
	}
	options.Close()
	return nil
}

// readPostCSS returns the configuration of PostCSS, or nil, and the file that has it.
func (l *loader) readPostCSS() (config *engine.Object, file string, err error) {
	start, isPath := l.postCSS.(string)
	if !isPath && l.postCSS != nil {
		config, err = l.step("postcss", "", l.postCSS)
		return config, l.File, err
	}
	top := workspaceRoot(l.Root)
	for dir := paths.Absolute(l.Root, start); ; dir = filepath.Dir(dir) {
		text := ""
		if file = l.find(dir, "package", ".json"); file != "" {
			text = string(readPackage(dir).PostCSS)
		}
		if text == "" {
			file = cmp.Or(l.find(dir, ".postcssrc", " .json .yaml .yml .ts .cts .mts .js .cjs .mjs"), l.find(dir, "postcss.config", ".ts .cts .mts .js .cjs .mjs"))
			if text, err = readData(file); err != nil {
				return nil, file, placed(file, err)
			}
		}
		switch {
		case text != "":
			config, err = l.step("postcss", "", nil, text)
			return config, file, err
		case file != "":
			config, err = l.step("postcss", file, nil)
			return config, file, err
		case dir == top || dir == filepath.Dir(dir):
			return nil, "", nil
		}
	}
}

// readData returns a file of JSON or YAML as JSON, and "" for a script or for no file.
func readData(file string) (string, error) {
	if file == "" || plugin.LangOf(file).IsScript() {
		return "", nil
	}
	text, err := plugin.ReadText(file)
	if err != nil || json.Valid([]byte(text)) {
		return text, err
	}
	return yaml.ToJSON(text)
}

func (l *loader) readTSConfigPaths(o *option.Set) {
	o.Ignore("loose ignoreConfigErrors logFile parseNative projectDiscovery")
	l.Resolve.TSConfigPaths = true
}

func (l *loader) readRemoveConsole(o *option.Set) {
	for _, method := range o.Strings("includes", "log") {
		l.Script.Pure = append(l.Script.Pure, "console."+method)
	}
}

// text returns the result of a function that must give a string.
func text(name string, f *engine.Func, args ...any) (string, error) {
	result, err := f.Call(args...)
	answer, ok := result.(string)
	if err == nil && !ok {
		err = fmt.Errorf("%s must return a string", name)
	}
	return answer, err
}
