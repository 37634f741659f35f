package build

import (
	"crypto/rand"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
)

// StartPath is where, below the base, the script of an entry expects the module that starts
// the registry. The query has the ID of the graph, and the entry's key in Roots.
const StartPath = "@vuelex/start.js"

// A Graph is what hot replacement needs of a build for the server.
type Graph struct {
	ID     string
	Roots  map[string][]string // the names of the sheets of each entry and each lazy module, in order
	Lazy   map[string]Lazy     // by the key of an import()
	Sheets map[string]string   // CSS by name
	Starts map[string]string   // the URL of each script that is an entry, by the name of its source
	Maps   map[string]func() (string, error)

	fixed     string // all that only a reload can change, besides scripts
	modules   map[string]*Module
	byFile    map[string]map[string]bool // the names of the modules that a file has gone into
	apart     map[string]bool            // the files that have gone into another bundle, such as a worker's
	importers map[string]map[string]bool
	packages  map[string]string // by module, its name in the registry
	effects   map[string]bool
	urls      map[string]string // by the key of a marker
	emitter   *emitter
}

// Lazy is a module that import() loads.
type Lazy struct {
	Root string `json:"root"`
	URL  string `json:"url"`
}

func (e *emitter) newGraph() {
	g := &Graph{
		ID: rand.Text(), Roots: map[string][]string{}, Lazy: map[string]Lazy{}, Sheets: map[string]string{}, Maps: e.maps, Starts: map[string]string{},
		modules: map[string]*Module{}, byFile: map[string]map[string]bool{}, importers: map[string]map[string]bool{},
		packages: map[string]string{}, effects: map[string]bool{}, apart: map[string]bool{}, urls: map[string]string{}, emitter: e,
	}
	e.Graph = g
	plan := e.bundles[0].plan
	for i, root := range plan.Roots {
		if i < len(e.entries) && e.entries[i].isPlaced {
			continue
		}
		if !root.IsLazy {
			root.Chunk.Preamble = "import " + jstext.Quote(e.Base.URL+StartPath+"?build="+g.ID+"&root="+fileurl.Escape(root.Module)) + ";"
		}
		g.Roots[root.Module] = []string{}
		for _, styles := range root.Styles {
			for _, name := range styles.Sheets {
				if _, known := g.Sheets[name]; !known {
					m, _ := e.modules.Peek(name)
					g.Sheets[name] = e.withAddresses(m, "")
				}
			}
			g.Roots[root.Module] = append(g.Roots[root.Module], styles.Sheets...)
		}
	}
}

// finishGraph is called when all files have their names.
func (e *emitter) finishGraph() {
	g, plan := e.Graph, e.bundles[0].plan
	for name, m := range e.bundles[0].modules {
		g.modules[name], g.effects[name] = m, plan.HasEffects(name)
		g.index(m)
		for specifier, target := range m.imports {
			addTo(g.importers, target, name)
			if strings.HasPrefix(name, ownScheme+packagesPath) {
				g.packages[target] = packageKey + specifier
			}
		}
	}
	for _, c := range plan.Chunks {
		for _, call := range c.Calls {
			a, _ := e.assets.Peek(call.Key)
			if root := plan.Lazy(call.Key); root != nil {
				g.Lazy[call.Key] = Lazy{root.Module, e.Base.URL + fileurl.Escape(e.chunks[root.Chunk].name)}
			} else if e.apart[a] == nil {
				g.urls[call.Key] = e.assetURL(a, "", "js").Text
			}
		}
	}
	var fixed strings.Builder
	var sheets []string
	for _, each := range e.entries {
		if each.page != nil {
			script := fileurl.Escape(e.chunks[each.root.Chunk].name)
			fixed.WriteString(strings.ReplaceAll(string(e.files[relativeName(e.Root, each.file)]), script, ""))
		} else if each.hasScript {
			g.Starts[relativeName(e.Root, each.file)] = e.Base.URL + fileurl.Escape(e.chunks[each.root.Chunk].name)
		}
	}
	for _, other := range e.bundles[1:] {
		fixed.WriteString(other.digest)
		for _, m := range other.modules {
			for _, file := range m.sources() {
				g.apart[file] = true
			}
			if m.isSheet() {
				sheets = append(sheets, m.Code)
			}
		}
	}
	g.fixed = hash(fixed.String() + strings.Join(slices.Sorted(slices.Values(sheets)), ""))
}

func (m *Module) sources() []string { return append(slices.Clip(m.files), m.File) }

func (g *Graph) index(m *Module) {
	for _, file := range m.sources() {
		if file != "" {
			addTo(g.byFile, file, m.Name)
		}
	}
}

func addTo(sets map[string]map[string]bool, key, member string) {
	if sets[key] == nil {
		sets[key] = map[string]bool{}
	}
	sets[key][member] = true
}

var moduleSyntax = lazyregexp.New(`(?m)^\s*(export|import)[\s{*"']`)

const (
	selfPath     = "self"
	packagesPath = "packages"
	packageKey   = "npm:" // and a specifier: the name of a package in the registry
)

// withRegistration has each of the project's modules put its exports into the registry, and
// those of the packages that it imports. The code that replaces a component takes its imports from there.
func (r *run) withRegistration(m *Module) string {
	_, _, isScript := scriptLang(m.Loader)
	m.registers = r.opts.Serve && isScript && !r.scripts.isWorker && !paths.IsInstalled(m.File) &&
		(m.namespace != ownNamespace || m.isWritten) && !m.isLeaf() && moduleSyntax.MatchString(m.Code)
	if !m.registers {
		return m.Code
	}
	return m.Code + "\nimport " + jstext.Quote(ownScheme+packagesPath) + ";" + registration(m)
}

func registration(m *Module) string {
	return "import * as __vuelex_self from " + jstext.Quote(ownScheme+selfPath) + ";" +
		link.Registry + ".define(" + jstext.Quote(m.Name) + ", __vuelex_self, " + strconv.FormatBool(m.isComponent()) + ")\n"
}

func (m *Module) isComponent() bool {
	return plugin.LangOf(m.component) == plugin.Vue && !strings.HasPrefix(m.args.Suffix, "?vue&")
}

// isLeaf reports whether a module is data, of which a second copy does no harm.
func (m *Module) isLeaf() bool {
	return m.Loader == api.LoaderJSON || m.isData || m.component != "" && !m.isComponent()
}

// notePackage is called for each import of a module in turn, on one goroutine.
func (m *Module) notePackage(args api.OnResolveArgs, aliased string) {
	if m.registers && args.Kind == api.ResolveJSImportStatement && resolve.IsBare(aliased) && !strings.Contains(aliased, "?") && !paths.IsSheet(aliased) {
		m.packages = append(m.packages, args.Path)
	}
}

// resolveOwn takes a module that the build has made up. The import of packagesPath comes last, so all others have been seen.
func (r *run) resolveOwn(path string, importer *Module) api.OnResolveResult {
	switch path {
	case selfPath:
		return api.OnResolveResult{Path: importer.args.Path, Namespace: importer.namespace, Suffix: importer.args.Suffix}
	case packagesPath:
		var code strings.Builder
		for i, specifier := range slices.Compact(slices.Sorted(slices.Values(importer.packages))) {
			name := "m" + strconv.Itoa(i)
			code.WriteString("import * as " + name + " from " + jstext.Quote(specifier) + ";" + link.Registry + ".define(" + jstext.Quote(packageKey+specifier) + ", " + name + ");")
		}
		dir := r.Root
		if home := r.resolver.Package(importer.Dir).Dir; home != "" && !paths.IsWithin(r.Root, home) {
			dir = home
		}
		path += "-" + hash(relativeName(r.Root, dir)+code.String())
		r.makeUp(path, &Module{Dir: dir, Code: code.String() + "export {}", Loader: api.LoaderJS})
	}
	return api.OnResolveResult{Path: path, Namespace: ownNamespace}
}
