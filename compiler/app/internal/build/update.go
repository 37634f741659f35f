package build

import (
	"maps"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// An Update takes an open page from one state of the project to the next.
type Update struct {
	Reload  bool                `json:"reload,omitempty"` // nothing else is right
	Roots   map[string][]string `json:"roots,omitempty"`
	Sheets  map[string]string   `json:"sheets,omitempty"`
	Scripts []Replacement       `json:"scripts,omitempty"` // in the order in which to run them
}

// A Replacement is a script that gives a component its new template, or makes a module anew.
type Replacement struct {
	Name         string `json:"name"`
	Code         string `json:"code"`
	TemplateOnly bool   `json:"templateOnly"`
}

// IsEmpty reports whether the page stays as it is.
func (u *Update) IsEmpty() bool {
	return !u.Reload && len(u.Roots)+len(u.Sheets)+len(u.Scripts) == 0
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
	d := newDiffer(g, g, changed)
	for name, m := range changed {
		if _, isApplied := g.Sheets[name]; m.isSheet() && !isApplied {
			return nil, nil
		} else if m.isSheet() {
			d.Sheets[name] = g.emitter.withAddresses(m, "")
		}
	}
	d.replaceScripts()
	if d.Reload || len(r.Errors) > 0 || len(g.emitter.files) > fileCount {
		return nil, nil
	}
	maps.Copy(g.Sheets, d.Sheets)
	maps.Copy(g.modules, changed)
	r.relocate()
	return &d.Update, r.Result.Warnings
}

// loadAgain returns those of the modules with the files whose code has changed.
func (g *Graph) loadAgain(files []string) (changed map[string]*Module, ok bool) {
	affected := map[string]bool{}
	for _, file := range files {
		if lang := plugin.LangOf(file); !g.Has(file) || g.apart[file] || lang != plugin.Vue && !lang.IsScript() && !paths.IsSheet(file) {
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
	d := newDiffer(old, next, map[string]*Module{})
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
	d.replaceScripts()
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
