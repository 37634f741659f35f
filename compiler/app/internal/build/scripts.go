package build

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/output"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/tree"
)

//go:embed loader.js
var loaderScript string

const (
	allEntries = "all" // the module that imports all entries
	bundleStem = "vuelex-bundle"
)

// scripts is the making of one bundle: that of the application, or of a worker.
type scripts struct {
	isWorker bool
	started  memo.Map[string, bool] // the files that entries import

	// What an attempt has shown, for the next.
	wrapped map[string]bool   // the modules that esbuild runs on demand
	missing map[string]string // by key, why an import() finds no module

	plan    *link.Plan
	modules map[string]*Module // for the server
	digest  string             // of the code, likewise
	others  []output.File      // from the loaders of a caller's plugins
}

// metafile is what is needed of esbuild's account of a build.
type metafile struct {
	Inputs map[string]struct {
		Imports []struct {
			Path, Original, Kind string
			External             bool
		}
	}
}

func (p *Project) startEsbuild() []api.Message {
	opts, err := p.scriptOptions()
	if err != nil {
		return messagesOf(err, p.File)
	}
	p.esbuildOptions = opts
	for _, theirs := range p.opts.Plugins {
		opts.Plugins = append(opts.Plugins, p.wrapPlugin(theirs))
	}
	opts.Plugins = append(opts.Plugins, api.Plugin{Name: ownNamespace, Setup: func(build api.PluginBuild) {
		p.native = build.Resolve
		build.OnResolve(api.OnResolveOptions{Filter: "^"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) { return p.current.resolveImport(args) })
		build.OnLoad(api.OnLoadOptions{Filter: "^"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) { return p.current.load(args) })
	}})
	esbuild, refusal := api.Context(opts)
	if refusal != nil {
		return refusal.Errors
	}
	p.esbuild = esbuild
	return nil
}

// bundleScripts returns nil after an error. It gives each entry its root.
func (r *run) bundleScripts(ctx context.Context, entries []*entry, isWorker bool) *scripts {
	if r.esbuild == nil {
		if faults := r.startEsbuild(); faults != nil {
			r.fail(faults...)
			return nil
		}
	}
	defer context.AfterFunc(ctx, r.esbuild.Cancel)()
	s := &scripts{isWorker: isWorker, wrapped: map[string]bool{}, missing: map[string]string{}}
	r.scripts = s
	var names []string
	for i, e := range entries {
		path := "entry-" + strconv.Itoa(i)
		r.virtual.Set(path, &Module{File: e.file, Code: importsOf(e.imports), Loader: api.LoaderJS, isEntry: true})
		names = append(names, ownScheme+path)
	}
	r.virtual.Set(allEntries, &Module{Code: importsOf(names), Loader: api.LoaderJS})

	for earlier := r.Result.Warnings; s.plan == nil; {
		r.Result.Warnings = slices.Clip(earlier)
		result := r.esbuild.Rebuild()
		if s.findMissing(result.Errors) {
			continue
		}
		r.warn(result.Warnings...)
		r.fail(result.Errors...)
		if len(result.Errors) == 0 {
			r.fail(messagesOf(r.link(result, names), "")...)
		}
		if len(r.Errors) > 0 {
			return nil
		}
	}
	for i, e := range entries {
		e.root = s.plan.Roots[i]
	}
	return s
}

func importsOf(specifiers []string) string {
	var code strings.Builder
	for _, specifier := range specifiers {
		code.WriteString("import " + jstext.Quote(specifier) + "\n")
	}
	return code.String() + "export {}"
}

const lazyPrefix = "lazy-"

// findMissing reports whether an import() has failed that was not known to. That is an error only if it is not in dead code.
func (s *scripts) findMissing(faults []api.Message) (found bool) {
	for _, m := range faults {
		if m.Location == nil {
			continue
		}
		if key, ok := strings.CutPrefix(m.Location.File, ownScheme+lazyPrefix); ok && s.missing[key] == "" {
			s.missing[key], found = m.Text, true
		}
	}
	return found
}

// link leaves the plan nil if esbuild has to run again.
func (r *run) link(result api.BuildResult, entries []string) error {
	s := r.scripts
	in := link.Input{Modules: map[string]*link.Module{}, Entries: entries, Lazy: map[string]string{}, Globals: r.globals, Compact: r.minifies()}
	s.others, s.modules = nil, map[string]*Module{}
	for _, f := range result.OutputFiles {
		switch name := relativeName(r.Root, f.Path); name {
		case bundleStem + ".js":
			in.Code = string(f.Contents)
		case bundleStem + ".js.map":
			in.Map = string(f.Contents)
		case bundleStem + ".css":
			return errors.New("a plugin has set a loader for style sheets: return them from its OnLoad, with the loader css")
		default:
			s.others = append(s.others, output.File{Name: name, Contents: f.Contents})
		}
	}
	var meta metafile
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return err
	}
	hasLazy, proxies := map[string]bool{}, map[string]string{} // the latter by target
	for _, name := range slices.Sorted(maps.Keys(meta.Inputs)) {
		node := r.nodeOf(name)
		m, _ := r.modules.Peek(name)
		if m != nil && r.opts.Serve {
			m.imports, s.modules[name] = map[string]string{}, m
		}
		for _, imported := range meta.Inputs[name].Imports {
			if imported.External {
				continue
			}
			if strings.HasPrefix(imported.Path, ownScheme+lazyPrefix) {
				hasLazy[name] = true
			} else {
				node.Imports = append(node.Imports, imported.Path)
				node.Static[imported.Path] = node.Static[imported.Path] || imported.Kind == "import-statement"
			}
			if m != nil && m.imports != nil {
				m.imports[imported.Original] = imported.Path
			}
		}
		if key, ok := strings.CutPrefix(name, ownScheme+lazyPrefix); ok {
			target := append(slices.Clip(node.Imports), name)[0] // an external one has none
			if proxies[target] == "" {
				proxies[target] = name
			}
			in.Lazy[key] = proxies[target]
		}
		in.Modules[name] = node
	}
	plan, err := link.New(in)
	if err != nil {
		return err
	}
	s.plan = plan
	if r.opts.Serve && s.isWorker {
		s.digest = hash(in.Code)
	}
	for _, name := range plan.Wrapped {
		if hasLazy[name] && !s.wrapped[name] {
			s.wrapped[name], s.plan = true, nil
		}
	}
	return nil
}

// nodeOf returns what package link needs to know of a module, but for its imports.
func (r *run) nodeOf(name string) *link.Module {
	node := &link.Module{Static: map[string]bool{}}
	m, _ := r.modules.Peek(name)
	if m == nil {
		return node
	}
	node.Sheet, node.JSON = m.isSheet(), m.Loader == api.LoaderJSON
	if m.namespace != fileNamespace && !strings.HasPrefix(name, ownScheme+lazyPrefix) {
		return node
	}
	p := r.resolver.Package(filepath.Dir(m.File))
	node.NodeInterop = p.IsModule && m.component == "" && plugin.LangOf(m.File) != plugin.Vue && !strings.HasPrefix(filepath.Ext(m.File), ".c")
	if m.namespace != fileNamespace {
		return node
	}
	if _, isStarted := r.scripts.started.Peek(m.File); !isStarted && p.IsFreeOfEffects(m.File) {
		node.Package = p.Dir
	}
	if component, _, isBlock := strings.Cut(name, "?vue&style="); isBlock && strings.HasSuffix(name, "&scoped") && !r.opts.Serve {
		node.ScopedTo = component
	}
	return node
}

// formsHost serves package forms for one module.
type formsHost struct {
	*run
	module *Module
	text   text
}

// Lazy has the module imported statically, so that it is in the bundle, by one that passes its exports to package link.
func (h formsHost) Lazy(specifier string, at tree.Range) (expression, statement string) {
	key := hash(relativeName(h.Root, h.module.Dir)+"\x00"+specifier) + hash(specifier)
	if why := h.scripts.missing[key]; why != "" {
		return h.refuse(at, why), ""
	}
	code := "import * as all from " + jstext.Quote(specifier)
	if strings.HasSuffix(specifier, ".json") && !h.opts.Serve { // esbuild would spell each key twice, and give each a variable
		code = "import json from " + jstext.Quote(specifier) + "; var all = { ...json, default: json }"
	}
	proxy := h.makeUp(lazyPrefix+key, &Module{File: h.module.File, Dir: h.module.Dir, Loader: api.LoaderJS, Code: code + "; " + string(link.Export) + "(all)"})
	statement = "import " + jstext.Quote(proxy) + ";"
	if h.opts.Serve {
		return link.Registry + ".import(" + call(link.Import, key) + ")", statement
	}
	if !h.module.hasLoader {
		h.module.hasLoader = true
		statement += "import { load as __vuelex_load } from " + jstext.Quote(h.makeUp("loader.js", &Module{Code: loaderScript, Loader: api.LoaderJS})) + ";"
	}
	return "__vuelex_load(" + call(link.Import, key) + ")", statement
}

func (h formsHost) Refuse(at tree.Range, why error) string { return h.refuse(at, why.Error()) }

func (h formsHost) refuse(at tree.Range, why string) string {
	key := hash(fmt.Sprint(h.module.Name, at))
	h.refusals.Set(key, h.text.message(at, why))
	return call(link.Refusal, key)
}

func (h formsHost) Warn(at tree.Range, text string) { h.warn(h.text.message(at, text)) }

func (h formsHost) HasVariable(name string) bool {
	_, isWhole := h.Define["import.meta.env"]
	return isWhole || h.variables[name] != ""
}

func (h formsHost) Listed(dir string) { h.note(h.Folders, dir) }
