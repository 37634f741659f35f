package build

import (
	"maps"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// A differ works out the scripts of an update.
type differ struct {
	Update
	old, next *Graph
	changed   map[string]*Module
	isPatch   bool // the imports of the changed modules are those that they had

	components map[string]bool // those to replace, and whether that takes more than their template
	stale      map[string]bool // the other scripts to run again
}

func newDiffer(old, next *Graph, changed map[string]*Module) *differ {
	return &differ{
		Update: Update{Sheets: map[string]string{}}, old: old, next: next, changed: changed, isPatch: old == next,
		components: map[string]bool{}, stale: map[string]bool{},
	}
}

func (d *differ) module(name string) *Module {
	if m := d.changed[name]; m != nil {
		return m
	}
	return d.next.modules[name]
}

// replaceScripts makes anew what has changed, and all that imports it, as far as the nearest components.
func (d *differ) replaceScripts() {
	for name, m := range d.changed {
		switch {
		case m.isSheet():
		case m.isComponent():
			d.components[name] = d.components[name] || rewired(d.old.modules[name], m)
		case m.isLeaf() && d.isPatch:
			d.Reload = true
		default:
			d.spread(name)
		}
	}
	done := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(d.stale)) {
		d.rerun(name, done)
	}
	for _, name := range slices.Sorted(maps.Keys(d.components)) {
		if d.old.modules[name] != nil && !d.Reload {
			d.replace(d.module(name), d.components[name])
		}
	}
}

// spread takes a script that is no component.
func (d *differ) spread(name string) {
	if m := d.module(name); !m.isLeaf() && !m.registers {
		d.Reload = true
	}
	if d.stale[name] || d.Reload {
		return
	}
	d.stale[name] = true
	for importer := range d.next.importers[name] {
		if d.module(importer).isComponent() {
			d.components[importer] = true
		} else {
			d.spread(importer)
		}
	}
}

// rerun replaces a stale script after those that it imports. It asks for a reload if the script has started
// something that would outlive it, or is in a cycle. done is false for a script that waits for its imports.
func (d *differ) rerun(name string, done map[string]bool) {
	m, old := d.module(name), d.old.modules[name]
	isDone, isBegun := done[name]
	d.Reload = d.Reload || isBegun && !isDone
	if isBegun || d.Reload {
		return
	}
	done[name] = false
	for _, imported := range slices.Sorted(maps.Values(m.imports)) {
		if d.stale[imported] && imported != name {
			d.rerun(imported, done)
		}
	}
	done[name] = true
	if m.isLeaf() || old == nil || d.Reload { // its importers bring it along
		return
	}
	was, wasInert := surfaceOf(old)
	now, isInert := surfaceOf(m)
	if !wasInert || !isInert || d.isPatch && was != now {
		d.Reload = true
		return
	}
	d.add(m, d.next.emitter.withRegistration(m), true)
}

func (d *differ) replace(m *Module, whole bool) {
	was, now := d.old.modules[m.Name].outlined(), m.outlined()
	if was == nil || now == nil {
		d.Reload = true
		return
	}
	whole = whole || was.script != now.script || now.template == ""
	if !m.registers || d.isPatch && was.wiring != now.wiring || whole && (was.isShared || now.isShared) {
		d.Reload = true
		return
	}
	code := d.next.emitter.withRegistration(m)
	if !whole {
		code = now.template + "\n" + link.Registry + ".rerender(" + jstext.Quote(m.Name) + ", _sfc_render)"
	}
	d.add(m, code, whole)
}

func (d *differ) add(m *Module, code string, isWhole bool) {
	script, ok := d.bundle(m, code, isWhole)
	d.Scripts, d.Reload = append(d.Scripts, Replacement{m.Name, script, !isWhole}), !ok
}

// bundle returns a module as a script. Of its imports that holds data and the modules that are new, and takes the others from the registry.
func (d *differ) bundle(replaced *Module, code string, isWhole bool) (script string, ok bool) {
	p := d.next.emitter.Project
	opts := p.esbuildOptions
	opts.Format, opts.Metafile, opts.Sourcemap, opts.Define = api.FormatIIFE, false, api.SourceMapInline, maps.Clone(opts.Define)
	opts.Tsconfig, opts.TsconfigRaw = "", d.next.emitter.dialectOf(d.next.emitter.resolver.TypeScript).settings() // which spares reading it
	opts.Supported, opts.Define["import.meta.url"], opts.Define[string(link.Import)] = nil, "location.href", "String"
	asked := map[string]bool{} // by that module, on one goroutine
	opts.Plugins = []api.Plugin{{Name: ownNamespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "^"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			target := replaced
			if importer, ok := args.PluginData.(*Module); ok {
				if importer == replaced {
					asked[args.Path] = true
				}
				target = d.module(importer.imports[args.Path])
			}
			if target == nil {
				return api.OnResolveResult{Errors: []api.Message{{Text: "this import is new"}}}, nil
			}
			// With the extension .mjs, esbuild would read the registry's modules as Node does.
			result := api.OnResolveResult{Path: paths.Absolute(p.Root, target.Name) + ".js", PluginData: target}
			if d.old.modules[target.Name] != nil && target != replaced {
				result.SideEffects = api.SideEffectsFalse
			}
			return result, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "^"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			m, _ := args.PluginData.(*Module)
			contents, loader := code, m.Loader
			if m != replaced {
				contents, loader = d.contents(m)
			}
			return api.OnLoadResult{Contents: &contents, Loader: loader, PluginData: m}, nil
		})
	}}}
	result := api.Build(opts)
	if len(result.Errors) > 0 || d.isPatch && isWhole && len(asked) != len(replaced.imports) {
		return "", false
	}
	for name, value := range p.globals {
		if strings.Contains(string(result.OutputFiles[0].Contents), name) {
			script += "globalThis." + name + "=(" + strings.ReplaceAll(value, "\n", " ") + ");"
		}
	}
	return script + string(result.OutputFiles[0].Contents), true
}

// contents returns what stands for an import in a replacement.
func (d *differ) contents(m *Module) (string, api.Loader) {
	switch {
	case m.isSheet() || strings.HasPrefix(m.Name, ownScheme+lazyPrefix):
		return "export {}", api.LoaderJS
	case m.isLeaf():
		address := link.Registry + `.get("")` // which reloads
		if url, ok := d.next.urls[m.Name]; ok {
			address = jstext.Quote(url)
		}
		return strings.Replace(m.Code, call(link.URL, m.Name), address, 1), m.Loader
	case d.old.modules[m.Name] == nil:
		return d.next.emitter.withRegistration(m), m.Loader
	case m.registers:
		return "module.exports = " + link.Registry + ".get(" + jstext.Quote(m.Name) + ")", api.LoaderJS
	}
	return "module.exports = " + link.Registry + ".get(" + jstext.Quote(d.old.packages[m.Name]) + ")", api.LoaderJS
}
