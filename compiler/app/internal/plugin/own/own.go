// Package own runs the hooks of the plugins that are written in a configuration.
package own

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// Plugin is one such plugin.
type Plugin struct {
	Hooks    *engine.Object // its name, its enforce, and for each hook its order, its filter and call
	AfterVue bool           // it is listed after Vue's plugin
}

// A hook is a function of a plugin, for the modules that its filter takes.
type hook struct {
	plugin, name    string
	call            *engine.Func
	rank            int // below 0 if it runs before Vite's own, and above if last
	afterVue        bool
	takesID, ofCode option.Filter
}

// shared is what the two halves have in common.
type shared struct {
	project plugin.Project
	hooks   map[string][]hook // by name, in the order in which they run
	isAsset option.Filter
	host    plugin.Host
	done    sync.Map // the IDs that have been through all transforms in Load
	virtual sync.Map // the IDs, as the plugins have them, that name no file
}

// half is the hooks that run before the other plugins, or the rest.
type half struct {
	plugin.Base
	*shared
	isFirst bool
}

// New returns the plugins as two: those that ask to come first, and the rest. isAsset may be nil.
func New(p plugin.Project, list []Plugin, isAsset option.Filter) (first, rest plugin.Plugin, err error) {
	s := &shared{project: p, hooks: map[string][]hook{}, isAsset: isAsset}
	ranks := map[string]int{"pre": -1, "post": 1}
	for _, name := range [...]string{"resolveId", "load", "transform", "transformIndexHtml"} {
		for _, item := range list {
			object := item.Hooks.Object(name)
			if object == nil {
				continue
			}
			h := hook{plugin: item.Hooks.Text("name"), name: name, call: object.Func("call"), afterVue: item.AfterVue, rank: 2 * ranks[object.Text("order")]}
			if h.rank == 0 && name != "transformIndexHtml" {
				h.rank = ranks[item.Hooks.Text("enforce")]
			}
			err = errors.Join(err, h.readFilter(p.Dir, object.Object("filter")))
			s.hooks[name] = append(s.hooks[name], h)
		}
		slices.SortStableFunc(s.hooks[name], func(a, b hook) int { return cmp.Compare(a.rank, b.rank) })
	}
	return half{shared: s, isFirst: true}, half{shared: s}, err
}

func (h *hook) readFilter(dir string, filter *engine.Object) (err error) {
	h.takesID = filterOf(filter.Get("id"), func(patterns any) option.Filter {
		f, bad := option.NewFilter(dir, patterns)
		err = cmp.Or(err, bad)
		return f
	})
	h.ofCode = filterOf(filter.Get("code"), func(patterns any) option.Filter {
		return func(code string) bool {
			return slices.ContainsFunc(engine.List(patterns), func(item any) bool {
				text, isText := item.(string)
				pattern, isPattern := item.(*engine.RegExp)
				return isText && strings.Contains(code, text) || isPattern && pattern.Test(code)
			})
		}
	})
	return err
}

// filterOf reads patterns, or an object with those to include and those to exclude.
func filterOf(value any, read func(patterns any) option.Filter) option.Filter {
	included, excluded := value, any(nil)
	if object, ok := value.(*engine.Object); ok {
		included, excluded = object.Get("include"), object.Get("exclude")
	}
	include, exclude := read(included), read(excluded)
	return func(text string) bool { return (included == nil || include.Match(text)) && !exclude.Match(text) }
}

// run calls a hook. It adds the files that the hook asks to have watched to a module, unless that is nil.
func (s *shared) run(h hook, m *plugin.Module, args ...any) (any, error) {
	build := map[string]any{
		"warn": func(text string) { s.host.Warn("", h.plugin+": "+text) },
		"watch": func(file string) {
			s.host.Watch(file)
			if m != nil {
				m.Files = append(m.Files, file)
			}
		},
	}
	result, err := h.call.Call(append([]any{build}, args...)...)
	if placed := (*plugin.Error)(nil); errors.As(err, &placed) {
		named := *placed
		named.Text = fmt.Sprintf("in %s of the plugin %s: %s", h.name, h.plugin, placed.Text)
		return nil, &named
	}
	return result, err
}

// outer returns an ID as the plugins have it.
func (s *shared) outer(id string) string {
	name := strings.TrimPrefix(id, plugin.Virtual)
	if _, ok := s.virtual.Load(name); ok {
		return name
	}
	return filepath.ToSlash(id)
}

func (p half) Start(host plugin.Host) error {
	p.host = host
	return nil
}

func (p half) has(h hook) bool { return p.isFirst == (h.rank < 0) }

func (p half) Resolve(specifier, importer string) (string, error) {
	for _, h := range p.hooks["resolveId"] {
		if !p.has(h) || !h.takesID(specifier) {
			continue
		}
		// Vite finds files itself before it asks the rest.
		file, _ := plugin.SplitID(importer)
		dir := filepath.Dir(cmp.Or(file, filepath.Join(p.project.Root, "virtual")))
		if !p.isFirst && strings.HasPrefix(specifier, ".") && paths.IsFile(filepath.Join(dir, specifier)) {
			return "", nil
		}
		result, err := p.run(h, nil, specifier, p.outer(importer), map[string]any{"isEntry": importer == "", "ssr": false})
		object, _ := result.(*engine.Object)
		id, _ := result.(string)
		id = cmp.Or(id, object.Text("id"))
		name, _, _ := strings.Cut(id, "?")
		switch {
		case err != nil:
			return "", err
		case result == nil || !p.isFirst && p.host.Resolve(specifier, dir, plugin.ScriptImport) != "":
		case result == false || engine.Truthy(object.Get("external")):
			return "", fmt.Errorf("the plugin %s makes %q external, which only build.rollupOptions.external can", h.plugin, specifier)
		case strings.HasPrefix(id, plugin.Virtual):
			return id, nil
		case filepath.IsAbs(name) && paths.IsFile(name):
			return filepath.FromSlash(id), nil
		case id != "":
			p.virtual.Store(id, true)
			return plugin.Virtual + id, nil
		}
	}
	return "", nil
}

func (p half) Load(id string) (*plugin.Module, error) {
	m := &plugin.Module{ID: id}
	name, _, _ := strings.Cut(id, "?")
	for _, h := range p.hooks["load"] {
		if !p.has(h) || !h.takesID(p.outer(id)) {
			continue
		}
		result, err := p.run(h, m, p.outer(id), map[string]any{"ssr": false})
		if err != nil {
			return nil, err
		}
		if code, ok := codeOf(result); ok {
			m.Code, m.Lang = code, cmp.Or(plugin.LangOf(name), plugin.JS)
			if name != id && !strings.HasPrefix(id, plugin.Virtual) && !m.Lang.IsScript() {
				m.Lang = plugin.JS
			}
			return m, nil
		}
	}
	if p.isFirst {
		return nil, nil
	}
	return p.loadData(m)
}

func codeOf(result any) (string, bool) {
	if object, ok := result.(*engine.Object); ok {
		result = object.Get("code")
	}
	code, ok := result.(string)
	return code, ok
}

// unknownURL stands for the address of an asset, which is not yet known.
const unknownURL = "__VUELEX_ASSET__"

// loadData returns what the transforms make of a file that is no code, or nil if they leave it as it is.
func (s *shared) loadData(m *plugin.Module) (*plugin.Module, error) {
	file, query := plugin.SplitID(m.ID)
	lang, extension := plugin.LangOf(file), strings.ToLower(filepath.Ext(file))
	hooks := slices.DeleteFunc(slices.Clone(s.hooks["transform"]), func(h hook) bool { return !h.takesID(s.outer(m.ID)) })
	isCode := lang != plugin.Other && lang != plugin.JSON || extension == ".sass"
	if file == "" || len(hooks) == 0 || isCode && query != "raw" {
		return nil, nil
	}
	const assets = " .apng .avif .bmp .cur .gif .ico .jpeg .jpg .png .svg .webp .aac .flac .m4a .mov .mp3 .mp4 .ogg .opus .vtt .wav .webm .eot .otf .ttf .woff .woff2 .pdf .txt .wasm .webmanifest "
	var err error
	if query != "raw" && (query == "url" || strings.Contains(assets, " "+extension+" ") || s.isAsset.Match(file)) {
		m.Code = "export default " + jstext.Quote(unknownURL)
	} else if m.Code, err = plugin.ReadText(file); err != nil {
		return nil, err
	} else if query == "raw" {
		m.Code = "export default " + jstext.Quote(m.Code)
	}
	m.Lang, m.Files = plugin.JS, append(m.Files, file)
	if lang == plugin.JSON && query == "" {
		m.Lang = plugin.JSON
	}
	changed := false
	for _, h := range hooks {
		before := *m
		if m.Lang == plugin.JSON && h.rank >= 0 {
			m.Code, m.Lang = "export default "+m.Code, plugin.JS
		}
		did, err := s.transform(h, m, s.outer(m.ID))
		if err != nil {
			return nil, err
		}
		changed = changed || did
		if !did {
			m.Code, m.Lang = before.Code, before.Lang
		}
	}
	if !changed {
		return nil, nil
	}
	if strings.Contains(m.Code, unknownURL) {
		return nil, &plugin.Error{File: file, Text: "a plugin's transform uses the address of this asset, which vuelex does not yet know at that time"}
	}
	s.done.Store(m.ID, true)
	return m, nil
}

func (s *shared) transform(h hook, m *plugin.Module, id string) (changed bool, _ error) {
	if !h.ofCode(m.Code) {
		return false, nil
	}
	result, err := s.run(h, m, m.Code, id, map[string]any{"ssr": false})
	code, ok := codeOf(result)
	if !ok || code == m.Code {
		return false, err
	}
	m.Code, m.Moved = code, true
	return true, nil
}

func (p half) Transform(m *plugin.Module) error {
	if _, done := p.done.Load(m.ID); done {
		return nil
	}
	id := p.outer(m.ID)
	isComponent := plugin.LangOf(id) == plugin.Vue
	if isComponent && m.Written != "" {
		id, isComponent = id+"?vue&type=style&lang."+m.Written, false
	}
	// Vite compiles Sass between the two halves.
	if (m.Written == "scss" || m.Written == "sass") && p.isFirst != (m.Lang == plugin.SCSS) {
		return nil
	}
	plain := *m // as the hooks see it
	for _, h := range p.hooks["transform"] {
		seesSource := h.rank < 0 || h.rank == 0 && !h.afterVue
		if !p.has(h) || isComponent && seesSource != (m.Lang == plugin.Vue) || !h.takesID(id) {
			continue
		}
		if !p.isFirst && (plain.Lang == plugin.TS || plain.Lang == plugin.TSX) {
			stripTypes(&plain)
		}
		changed, err := p.transform(h, &plain, id)
		if err != nil {
			return err
		}
		m.Files = plain.Files
		if changed {
			*m = plain
		}
	}
	return nil
}

// stripTypes leaves a script with an error as it is, for the build to report.
func stripTypes(m *plugin.Module) {
	result := api.Transform(m.Code, api.TransformOptions{Loader: m.Lang.Loader(), JSX: api.JSXPreserve, Charset: api.CharsetUTF8, TsconfigRaw: `{"compilerOptions":{"experimentalDecorators":true}}`})
	if len(result.Errors) == 0 {
		m.Code, m.Lang = string(result.Code), m.Lang-plugin.TS+plugin.JS
	}
}
