package build

import (
	"context"
	"os"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/output"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// Result is a built application. If it has errors, it has no files.
type Result struct {
	Files            []output.File // sorted by name
	Errors, Warnings []api.Message

	Inputs  map[string]bool // the files that the build has read or looked for
	Folders map[string]bool // those whose entries it depends on

	Graph *Graph // for the server
}

// run is one build.
type run struct {
	*Project
	Result
	mutex sync.Mutex // for Result, while esbuild runs

	resolver   *resolve.Resolver
	components *components
	entries    []*entry
	scripts    *scripts // the bundle in hand

	modules  memo.Map[string, *Module] // by name
	virtual  memo.Map[string, *Module] // those that are made up before esbuild asks for them, by path
	assets   memo.Map[string, asset]   // by the key of a marker
	refusals memo.Map[string, api.Message]

	tsconfigs memo.Map[string, *tsconfig.Config] // the nearest, by folder
	dialects  memo.Map[*tsconfig.Config, dialect]
}

// Build builds the application in memory. If ctx ends, the result is of no use.
func (p *Project) Build(ctx context.Context) *Result {
	r := p.newRun()
	r.Result.Warnings = append(r.Result.Warnings, p.Warnings...)
	e := newEmitter(r)
	for _, step := range [...]func(context.Context){r.startPlugins, r.readEntries, e.bundle, e.write, e.writePages, e.finish} {
		step(ctx)
		r.fail(messagesOf(ctx.Err(), "")...)
		if len(r.Errors) > 0 {
			r.Result.Files, r.Graph = nil, nil
			break
		}
	}
	r.relocate()
	result := r.Result // a copy, so that the rest can be freed
	return &result
}

func (p *Project) newRun() *run {
	r := &run{Project: p, Result: Result{Inputs: map[string]bool{}, Folders: map[string]bool{}}}
	r.resolver = &resolve.Resolver{Config: p.Config, Prefixes: p.prefixes, TypeScript: p.typescript, Native: p.findNatively}
	if p.vue == nil {
		p.vue = p.newComponents()
	}
	p.current, r.components = r, p.vue
	r.components.start()
	return r
}

func (r *run) startPlugins(context.Context) {
	r.fail(messagesOf(r.Plugins.Start(host{r.Project}), r.File)...)
}

func (r *run) note(set map[string]bool, paths ...string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, path := range paths {
		set[path] = true
	}
}

// host is the plugin.Host of whichever run is in hand.
type host struct{ *Project }

func (h host) Resolve(specifier, dir string, kind plugin.Import) string {
	specifier, _ = h.current.resolver.Aliased(specifier)
	if kind == plugin.StyleImport {
		return h.current.resolver.Find(specifier, dir, api.ResolveCSSImportRule)
	}
	return h.current.resolver.Find(specifier, dir, api.ResolveJSImportStatement)
}

func (h host) Watch(path string) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		h.current.note(h.current.Folders, path)
	} else {
		h.current.note(h.current.Inputs, path)
	}
}

func (h host) Warn(file, text string) {
	h.current.warn(api.Message{Text: text, Location: &api.Location{File: file}})
}
