package build

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/compiler/bundle"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/tree"
)

// components has the callbacks of package bundle. They are called from here and not by
// esbuild, so that all that they load passes through the same steps as other modules do.
type components struct {
	start   func()
	resolve func(api.OnResolveArgs) (api.OnResolveResult, error)
	load    func(api.OnLoadArgs) (api.OnLoadResult, error)
	end     func(*api.BuildResult)
	dispose func()

	loaders map[string]api.Loader // of the files that are assets
}

func (c *components) close() {
	if c != nil {
		c.dispose()
	}
}

func (p *Project) newComponents() *components {
	c := new(components)
	settings := &api.BuildOptions{AbsWorkingDir: p.Root, Outdir: p.Root, JSX: api.JSXAutomatic, Sourcemap: p.sourceMap()}
	bundle.Plugin(p.componentOptions()).Setup(api.PluginBuild{
		InitialOptions: settings,
		Resolve: func(specifier string, opts api.ResolveOptions) api.ResolveResult {
			return p.current.findForComponent(specifier, opts)
		},

		// Its callbacks for the start and the end have no errors.
		OnStart: func(start func() (api.OnStartResult, error)) { c.start = func() { _, _ = start() } },
		OnEnd: func(end func(*api.BuildResult) (api.OnEndResult, error)) {
			c.end = func(r *api.BuildResult) { _, _ = end(r) }
		},
		OnResolve: func(_ api.OnResolveOptions, resolve func(api.OnResolveArgs) (api.OnResolveResult, error)) {
			c.resolve = resolve
		},
		OnLoad:    func(_ api.OnLoadOptions, load func(api.OnLoadArgs) (api.OnLoadResult, error)) { c.load = load },
		OnDispose: func(dispose func()) { c.dispose = dispose },
	})
	c.loaders = settings.Loader
	return c
}

func (p *Project) componentOptions() bundle.Options {
	opts := bundle.Options{
		Mode: bundle.Development, Compiler: p.opts.Compiler, CustomElement: p.Vue.CustomElement,
		Modules: bundle.Modules(p.CSS.Modules), CustomBlock: p.Plugins.CustomBlock,
		TransformStyle: func(file, lang, css string) (string, []string, error) {
			m := plugin.Module{ID: file, Code: css, Lang: plugin.CSS, Written: lang}
			err := p.Plugins.Transform(&m)
			return m.Code, m.Files, err
		},
	}
	if p.production {
		opts.Mode = bundle.Production
	}
	opts.Sass.LoadPaths = slices.Concat(p.CSS.Sass["scss"].LoadPaths, p.CSS.Sass["sass"].LoadPaths)
	opts.Sass.SilenceDeprecations = slices.Concat(p.CSS.Sass["scss"].SilenceDeprecations, p.CSS.Sass["sass"].SilenceDeprecations)
	opts.Sass.Prepare = func(file, lang, source string) (string, []string, error) {
		m := plugin.Module{ID: file, Code: source, Lang: plugin.SCSS, Written: lang}
		err := p.Plugins.Transform(&m)
		if prepare := p.CSS.Sass[lang].Prepare; prepare != nil && err == nil {
			m.Code, err = prepare(m.Code, file)
		}
		return m.Code, m.Files, err
	}

	own, configured := &opts.Compiler, p.Vue.Compiler
	own.Whitespace, own.Comments = cmp.Or(own.Whitespace, configured.Whitespace), cmp.Or(own.Comments, configured.Comments)
	if own.Delimiters == (tree.Delimiters{}) {
		own.Delimiters = configured.Delimiters
	}
	if own.IsCustomElement == nil {
		own.IsCustomElement = configured.IsCustomElement
	}
	if own.Assets.Tags == nil && !own.Assets.Off {
		own.Assets = configured.Assets
	}
	return opts
}

// findForComponent answers package bundle, which asks for the file of a src, an @import or a CSS module.
func (r *run) findForComponent(specifier string, opts api.ResolveOptions) api.ResolveResult {
	found := api.ResolveResult{External: true}
	if _, isPublic := r.resolver.Public(specifier); fileurl.IsRemote(specifier) || isPublic && specifier[0] == '/' {
		return found
	}
	unescaped, _ := fileurl.Split(specifier)
	for _, name := range slices.Compact([]string{specifier, unescaped}) {
		name, _ = r.resolver.Aliased(name)
		if file := r.resolver.Find(name, opts.ResolveDir, opts.Kind); file != "" {
			return api.ResolveResult{Path: file, Namespace: fileNamespace}
		}
	}
	if file := filepath.Join(r.Root, unescaped); resolve.IsBare(specifier) && paths.IsFile(file) { // as in "node_modules/kit/a.css"
		return api.ResolveResult{Path: r.resolver.Real(file), Namespace: fileNamespace}
	}
	return found
}
