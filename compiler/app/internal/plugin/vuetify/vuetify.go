// Package vuetify stands in for vite-plugin-vuetify: it imports Vuetify's components
// and directives where a template has them, and compiles their styles with the project's settings.
package vuetify

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/lookup"
	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/tree/js"
)

// sheetPrefix and the path of one of Vuetify's style sheets make the ID of what takes its place.
const sheetPrefix = plugin.Virtual + "vuetify:"

type vuetify struct {
	plugin.Base
	dir              string // of the package
	autoImport, labs bool
	ignored          []string
	styles           string // "", "none" or "sass"
	settings         string // a Sass file, or ""
	names            func() (importMap, error)
	host             plugin.Host
}

// importMap is Vuetify's own list of what it exports.
type importMap struct {
	Components map[string]struct{ From string }
	Directives []string
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	v := &vuetify{dir: engine.PackageDir("vuetify", p.Root), autoImport: o.Get("autoImport") != false}
	if v.autoImport {
		inner := o.Object("autoImport")
		v.labs, v.ignored = inner.Bool("labs", false), inner.Strings("ignore")
	}
	if _, ok := o.Get("styles").(*engine.Object); ok {
		v.styles, v.settings = "sass", paths.Absolute(p.Root, o.Object("styles").String("configFile", ""))
	} else {
		o.Only("styles", true, "none", "sass")
		v.styles, _ = o.Get("styles").(string)
	}
	v.names = sync.OnceValues(v.readNames)
	return v
}

func (v *vuetify) readNames() (all importMap, _ error) {
	all.Components = map[string]struct{ From string }{}
	files := []string{"importMap.json"}
	if v.labs {
		files = append(files, "importMap-labs.json")
	}
	for _, name := range files {
		var part importMap
		data, err := plugin.ReadFile(filepath.Join(v.dir, "dist", "json", name))
		if err == nil {
			err = json.Unmarshal(data, &part)
		}
		if err != nil {
			return all, fmt.Errorf("vite-plugin-vuetify: %w", err)
		}
		maps.Copy(all.Components, part.Components)
		all.Directives = append(all.Directives, part.Directives...)
	}
	return all, nil
}

func (v *vuetify) Start(host plugin.Host) error {
	v.host = host
	if v.dir == "" {
		return errors.New("vite-plugin-vuetify needs the package vuetify, which is not installed")
	}
	return nil
}

func (v *vuetify) Transform(m *plugin.Module) error {
	if file, _ := plugin.SplitID(m.ID); !v.autoImport || plugin.LangOf(file) != plugin.Vue {
		return nil
	}
	// In Vite, a <script setup> in TypeScript is a module of its own, with its template and without its styles.
	isApart := (m.Lang == plugin.TS || m.Lang == plugin.TSX) && !strings.Contains(m.Code, "function _sfc_render(")
	arrange := func(module *js.Module, uses []lookup.Use) int {
		slices.SortStableFunc(uses, func(a, b lookup.Use) int { return strings.Compare(a.From, b.From) })
		return afterImports(module, isApart)
	}
	return lookup.Import(m, "_sfc_vuetify", arrange, func(tag string, isDirective bool) (*plugin.Binding, error) {
		names, err := v.names()
		name := casing.Pascal(tag)
		component, isComponent := names.Components[name]
		switch {
		case err != nil || slices.Contains(v.ignored, name):
		case isDirective && slices.Contains(names.Directives, name):
			return &plugin.Binding{From: "vuetify/directives", Name: name}, nil
		case !isDirective && isComponent && filepath.Ext(component.From) == "":
			return &plugin.Binding{From: "vuetify/" + component.From, Name: name}, nil
		case !isDirective && isComponent:
			return &plugin.Binding{From: "vuetify/lib/" + component.From, Name: name}, nil
		}
		return nil, err
	})
}

// afterImports returns the end of the last import. A script's own come first, since one of them may set the order of Vuetify's layers.
func afterImports(module *js.Module, beforeStyles bool) (offset int) {
	for _, statement := range module.Body {
		if i, ok := statement.(*js.Import); ok && (!beforeStyles || !strings.HasPrefix(i.Source.Value(), plugin.PartScheme)) {
			offset = int(i.End)
		}
	}
	return offset
}

func (v *vuetify) Resolve(specifier, importer string) (string, error) {
	isOwn := strings.HasSuffix(specifier, ".css") && paths.IsWithin(importer, v.dir)
	if v.styles == "" || !isOwn && !strings.HasPrefix(specifier, "vuetify/styles") && !strings.HasPrefix(specifier, "vuetify/lib/styles") {
		return "", nil
	}
	file := v.host.Resolve(specifier, filepath.Dir(importer), plugin.ScriptImport)
	if plugin.LangOf(file) != plugin.CSS {
		return "", nil
	}
	name, err := filepath.Rel(v.dir, file)
	return sheetPrefix + filepath.ToSlash(name), err
}

func (v *vuetify) Load(id string) (*plugin.Module, error) {
	name, ok := strings.CutPrefix(id, sheetPrefix)
	if !ok {
		return nil, nil
	}
	if v.styles == "none" {
		return &plugin.Module{ID: id, Lang: plugin.CSS}, nil
	}
	m := &plugin.Module{ID: id, Lang: plugin.SCSS}
	sheet, changesVariables := filepath.Join(v.dir, name), true
	if v.settings != "" {
		text, err := plugin.ReadText(v.settings)
		if err != nil {
			return nil, fmt.Errorf("styles.configFile of vite-plugin-vuetify: %w", err)
		}
		m.Code, m.Files, changesVariables = "@use "+quoteSass(v.settings)+" as settings;\n", []string{v.settings}, loadsModules(text)
	}
	// Settings that load nothing cannot change a variable, and the package has the CSS for that case.
	for _, extension := range [...]string{".sass", ".scss"} {
		if source := strings.TrimSuffix(sheet, ".css") + extension; changesVariables && paths.IsFile(source) {
			sheet = source
		}
	}
	m.Code += "@use " + quoteSass(sheet) + " as sheet;\n"
	return m, nil
}

// loadsModules errs toward true.
func loadsModules(sass string) bool {
	for line := range strings.Lines(sass) {
		if strings.HasPrefix(strings.TrimSpace(line), "//") {
			continue
		}
		if strings.Contains(line, "@use") || strings.Contains(line, "@forward") || strings.Contains(line, "@import") {
			return true
		}
	}
	return false
}

func quoteSass(file string) string { return `"` + plugin.Escape(filepath.ToSlash(file)) + `"` }
