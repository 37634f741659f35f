package build

import (
	"maps"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// An Update takes an open page from one state of the project to the next.
type Update struct {
	Reload     bool                `json:"reload,omitempty"` // nothing else is right
	Roots      map[string][]string `json:"roots,omitempty"`
	Sheets     map[string]string   `json:"sheets,omitempty"`
	Components []Replacement       `json:"components,omitempty"`
}

// A Replacement is a script that gives a component its new template, or all of it anew.
type Replacement struct {
	Name         string `json:"name"`
	Code         string `json:"code"`
	TemplateOnly bool   `json:"templateOnly"`
}

// IsEmpty reports whether the page stays as it is.
func (u *Update) IsEmpty() bool {
	return !u.Reload && len(u.Roots)+len(u.Sheets)+len(u.Components) == 0
}

// Changed tells the plugins of files, and returns those of the modules that they then call stale.
func (p *Project) Changed(files []string) (stale []string) {
	for _, file := range files {
		for _, id := range p.Plugins.Changed(file) {
			file, _ := plugin.SplitID(id)
			stale = append(stale, file)
		}
	}
	if stale != nil {
		p.Forget()
	}
	return stale
}

// Has reports whether a file has gone into a module.
func (g *Graph) Has(file string) bool { return g.byFile[file] != nil }

// Patch compiles only what some files have gone into, and changes the graph to match. Its time
// does not depend on the project's size. It returns nil if that is not enough, or if there are errors.
func (p *Project) Patch(g *Graph, files []string) (u *Update, warnings []api.Message) {
	r, fileCount := g.emitter.run, len(g.emitter.files)
	if p.hot == nil {
		p.hot = p.newComponents()
	}
	p.current, r.components, r.scripts, r.Errors, r.Result.Warnings = r, p.hot, g.emitter.bundles[0], nil, nil
	r.components.start()
	changed, ok := g.loadAgain(files)
	if !ok {
		return nil, nil
	}
	d := &differ{old: g, next: g, changed: changed, isPatch: true, Update: Update{Sheets: map[string]string{}}}
	for name, m := range changed {
		if _, isApplied := g.Sheets[name]; m.isSheet() && !isApplied {
			return nil, nil
		} else if m.isSheet() {
			d.Sheets[name] = g.emitter.withAddresses(m, "")
		}
	}
	d.replaceComponents()
	if d.Reload || len(r.Errors) > 0 || len(g.emitter.files) > fileCount {
		return nil, nil
	}
	maps.Copy(g.Sheets, d.Sheets)
	maps.Copy(g.modules, changed)
	r.relocate()
	return &d.Update, r.Result.Warnings
}

// loadAgain returns those of the components and style sheets with the files whose code has changed.
func (g *Graph) loadAgain(files []string) (changed map[string]*Module, ok bool) {
	affected := map[string]bool{}
	for _, file := range files {
		if !g.Has(file) || plugin.LangOf(file) != plugin.Vue && !styleName.MatchString(file) {
			return nil, false
		}
		for name := range g.byFile[file] {
			for part := range g.byFile[g.modules[name].File] {
				affected[part] = g.modules[part].File == g.modules[name].File || affected[part]
			}
			affected[name] = true
		}
	}
	changed, sources := map[string]*Module{}, map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(affected)) { // a component comes before its parts
		old := g.modules[name]
		if !affected[name] || old.namespace == ownNamespace {
			continue
		}
		args := old.args
		if strings.HasPrefix(args.Suffix, "?vue&") {
			args.PluginData = sources[args.Path]
		}
		result, _ := g.emitter.load(args) // its errors are in the result
		m, _ := result.PluginData.(*Module)
		if old.isForeign || len(result.Errors) > 0 || strings.Contains(m.Code, string(link.Refusal)) {
			return nil, false
		}
		g.emitter.warn(result.Warnings...)
		m.imports, sources[m.component] = old.imports, m.source
		g.index(m)
		if withoutMap(m.Code) != withoutMap(old.Code) {
			changed[name] = m
		}
	}
	return changed, true
}

// withoutMap takes out a source map, which changes with any line of a component.
func withoutMap(code string) string {
	before, after, _ := strings.Cut(code, "# sourceMappingURL=data:")
	_, after, _ = strings.Cut(after, "\n")
	return before + after
}

// Diff compares two builds of one project.
func Diff(old, next *Graph) *Update {
	d := &differ{old: old, next: next, changed: map[string]*Module{}, Update: Update{Sheets: map[string]string{}}}
	d.Reload = old.fixed != next.fixed || old.emitter.Project != next.emitter.Project
	for name, was := range old.modules {
		switch m := next.modules[name]; {
		case m == nil:
			d.Reload = d.Reload || old.effects[name] && was.namespace != ownNamespace
		case withoutMap(m.Code) != withoutMap(was.Code) || old.urls[name] != next.urls[name] || rewired(was, m):
			d.changed[name] = m
		}
	}
	for name, css := range next.Sheets {
		if was, ok := old.Sheets[name]; !ok || withoutMap(was) != withoutMap(css) {
			d.Sheets[name] = css
		}
	}
	if !maps.EqualFunc(old.Roots, next.Roots, slices.Equal) {
		d.Roots = next.Roots
	}
	d.replaceComponents()
	if d.Reload {
		return &Update{Reload: true}
	}
	return &d.Update
}

// rewired reports whether an import now leads to another file.
func rewired(was, m *Module) bool {
	for specifier, name := range m.imports {
		if earlier, ok := was.imports[specifier]; ok && earlier != name && specifier != ownScheme+packagesPath {
			return true
		}
	}
	return false
}

type differ struct {
	Update
	old, next *Graph
	changed   map[string]*Module
	isPatch   bool // the imports of the changed modules are those that they had
}

func (d *differ) module(name string) *Module {
	if m := d.changed[name]; m != nil {
		return m
	}
	return d.next.modules[name]
}

// replaceComponents asks for a reload if any other script has changed. Its
// state, and what it has started, would outlive a replacement.
func (d *differ) replaceComponents() {
	whole := map[string]bool{} // the components to replace, and whether that takes more than their template
	var spread func(name string)
	spread = func(name string) {
		for importer := range d.next.importers[name] {
			if m := d.module(importer); m.isComponent() {
				whole[importer] = true
			} else if m.isLeaf() {
				spread(importer)
			} else {
				d.Reload = true
			}
		}
	}
	for name, m := range d.changed {
		switch {
		case m.isSheet():
		case m.isComponent():
			whole[name] = whole[name] || rewired(d.old.modules[name], m)
		case m.isLeaf() && !d.isPatch:
			spread(name)
		default:
			d.Reload = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(whole)) {
		if d.old.modules[name] != nil && !d.Reload {
			d.replace(d.module(name), whole[name])
		}
	}
}

func (d *differ) replace(m *Module, whole bool) {
	was, wasRead := outlineOf(d.old.modules[m.Name])
	now, isRead := outlineOf(m)
	whole = whole || was.script != now.script || now.template == ""
	if !wasRead || !isRead || !m.registers || d.isPatch && was.wiring != now.wiring || whole && (was.isShared || now.isShared) {
		d.Reload = true
		return
	}
	code := d.next.emitter.withRegistration(m)
	if !whole {
		code = now.template + "\n" + link.Registry + ".rerender(" + quote(m.Name) + ", _sfc_render)"
	}
	script, ok := d.bundle(m, code, whole)
	d.Components, d.Reload = append(d.Components, Replacement{m.Name, script, !whole}), !ok
}

// bundle returns a component as a script. Of its imports that holds data and the modules that are new, and takes the others from the registry.
func (d *differ) bundle(component *Module, code string, isWhole bool) (script string, ok bool) {
	p := d.next.emitter.Project
	opts := p.esbuildOptions
	opts.Format, opts.Metafile, opts.Sourcemap, opts.Define = api.FormatIIFE, false, api.SourceMapInline, maps.Clone(opts.Define)
	opts.Supported, opts.Define["import.meta.url"], opts.Define[string(link.Import)] = nil, "location.href", "String"
	asked := map[string]bool{} // by the component, on one goroutine
	opts.Plugins = []api.Plugin{{Name: ownNamespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "^"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			target := component
			if importer, ok := args.PluginData.(*Module); ok {
				if importer == component {
					asked[args.Path] = true
				}
				target = d.module(importer.imports[args.Path])
			}
			if target == nil {
				return api.OnResolveResult{Errors: []api.Message{{Text: "this import is new"}}}, nil
			}
			// With the extension .mjs, esbuild would read the registry's modules as Node does.
			result := api.OnResolveResult{Path: Absolute(p.Root, target.Name) + ".js", PluginData: target}
			if d.old.modules[target.Name] != nil && target != component {
				result.SideEffects = api.SideEffectsFalse
			}
			return result, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "^"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			m, _ := args.PluginData.(*Module)
			contents, loader := code, m.Loader
			if m != component {
				contents, loader = d.contents(m)
			}
			return api.OnLoadResult{Contents: &contents, Loader: loader, PluginData: m}, nil
		})
	}}}
	result := api.Build(opts)
	if len(result.Errors) > 0 || d.isPatch && isWhole && len(asked) != len(component.imports) {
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
			address = quote(url)
		}
		return strings.Replace(m.Code, call(link.URL, m.Name), address, 1), m.Loader
	case d.old.modules[m.Name] == nil:
		return d.next.emitter.withRegistration(m), m.Loader
	case m.registers:
		return "module.exports = " + link.Registry + ".get(" + quote(m.Name) + ")", api.LoaderJS
	}
	return "module.exports = " + link.Registry + ".get(" + quote(d.old.packages[m.Name]) + ")", api.LoaderJS
}
