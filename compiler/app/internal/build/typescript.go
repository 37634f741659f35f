package build

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree/js"
)

func (p *Project) readTSConfig() []api.Message {
	p.Files = append(p.Files, filepath.Join(p.Root, tsconfig.TypeScript), filepath.Join(p.Root, tsconfig.JavaScript))
	name := tsconfig.System{}.Nearest(filepath.ToSlash(p.Root), tsconfig.TypeScript, tsconfig.JavaScript)
	if name == "" {
		return nil
	}
	root, read, err := tsconfig.System{}.Load(name)
	for _, file := range read {
		p.Files = append(p.Files, filepath.FromSlash(file))
	}
	p.typescript = root
	return messagesOf(err, filepath.FromSlash(name))
}

// governing picks the configuration of a script. If that has no aliases, it picks one that has.
func governing(root *tsconfig.Config, script string) *tsconfig.Config {
	if root == nil {
		return nil
	}
	own := root.For(filepath.ToSlash(script))
	for _, c := range slices.Concat([]*tsconfig.Config{own, root}, root.References) {
		if len(c.Aliases) > 0 || c.BaseURL != "" {
			return c
		}
	}
	return own
}

// A dialect has the settings that change the JavaScript that TypeScript becomes.
type dialect struct {
	DefinesFields bool `json:"useDefineForClassFields"`
	OldDecorators bool `json:"experimentalDecorators"`
	KeepsImports  bool `json:"verbatimModuleSyntax"`

	hasMetadata bool
	isImplied   bool // nothing says DefinesFields, and then esbuild's default is not Vite's
}

// settings returns the dialect as a tsconfig.json.
func (d dialect) settings() string {
	text, _ := json.Marshal(map[string]dialect{"compilerOptions": d}) // it has only flags
	return string(text)
}

var lacksFields = regexp.MustCompile(`(?i)^(es[356]|es201\d|es202[01])?$`)

func (r *run) dialectOf(c *tsconfig.Config) dialect {
	if c == nil {
		return dialect{DefinesFields: true}
	}
	return r.dialects.Get(c, func() dialect {
		setting := func(name string) string {
			value, _ := c.Setting("compilerOptions." + name)
			return strings.Trim(string(value), `"`)
		}
		target, defines := setting("target"), setting("useDefineForClassFields")
		d := dialect{DefinesFields: defines == "true" || defines == "" && !lacksFields.MatchString(target), isImplied: defines+target == ""}
		d.OldDecorators, d.KeepsImports = setting("experimentalDecorators") == "true", setting("verbatimModuleSyntax") == "true"
		d.hasMetadata = d.OldDecorators && setting("emitDecoratorMetadata") == "true"
		return d
	})
}

// nearestTSConfig is nil if there is none, or if it cannot be read.
func (r *run) nearestTSConfig(dir string) *tsconfig.Config {
	return r.tsconfigs.Get(dir, func() *tsconfig.Config {
		switch name := filepath.Join(dir, tsconfig.TypeScript); {
		case r.typescript != nil && r.typescript.Path == filepath.ToSlash(name):
			return r.typescript
		case paths.IsFile(name):
			c, read, err := tsconfig.System{}.Load(filepath.ToSlash(name))
			for _, file := range read {
				r.note(r.Inputs, filepath.FromSlash(file))
			}
			r.fail(messagesOf(err, name)...)
			return c
		case filepath.Dir(dir) != dir:
			return r.nearestTSConfig(filepath.Dir(dir))
		}
		return nil
	})
}

const metadataSetting = "emitDecoratorMetadata"

// applyTSConfig turns a module into JavaScript if its own tsconfig.json, as that
// of a package in a workspace, asks for other code than the one that esbuild has.
func (r *run) applyTSConfig(m *Module) error {
	if m.Loader != api.LoaderTS && m.Loader != api.LoaderTSX || m.File == "" || paths.IsInstalled(m.File) {
		return nil
	}
	own := r.nearestTSConfig(filepath.Dir(m.File))
	if own != nil {
		own = own.For(filepath.ToSlash(m.File))
	}
	wanted, given := r.dialectOf(own), r.dialectOf(r.resolver.TypeScript)
	differsInClasses := wanted.DefinesFields != (given.DefinesFields || given.isImplied) || wanted.OldDecorators != given.OldDecorators
	hasClass := (differsInClasses || wanted.hasMetadata) && strings.Contains(m.Code, "class ")
	if hasClass && wanted.hasMetadata && !slices.Contains(r.opts.Skip, metadataSetting) && hasDecorators(m) {
		return errors.New("vuelex cannot apply the setting " + metadataSetting + " to this file's decorators; --skip " + metadataSetting + " goes on without it")
	}
	if wanted.KeepsImports == given.KeepsImports && (!hasClass || !differsInClasses) {
		return nil
	}
	opts := api.TransformOptions{Loader: m.Loader, JSX: api.JSXPreserve, TsconfigRaw: wanted.settings(), Sourcefile: filepath.Base(m.File)}
	if r.sourceMap() != api.SourceMapNone {
		opts.Sourcemap = api.SourceMapInline
	}
	if result := api.Transform(m.Code, opts); len(result.Errors) == 0 { // the bundling reports any errors, with their places
		m.Code, m.Loader = string(result.Code), map[api.Loader]api.Loader{api.LoaderTS: api.LoaderJS, api.LoaderTSX: api.LoaderJSX}[m.Loader]
	}
	return nil
}

func hasDecorators(m *Module) bool {
	lang, _, _ := scriptLang(m.Loader)
	if module, err := js.Parse(m.Code, js.Options{Lang: lang}); err == nil {
		for range js.All[*js.Decorators](module) {
			return true
		}
	}
	return false
}
