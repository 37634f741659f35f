// Package autoimport stands in for unplugin-auto-import: it imports the names that a script uses and does not declare.
package autoimport

import (
	"maps"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/lookup"
	"github.com/vuelex/vuelex/tree/js"
)

// An export is where a name comes from.
type export struct{ from, name string }

type autoImport struct {
	plugin.Base
	root                      string
	globs                     []string
	listed                    map[string]export
	include, exclude, ignored option.Filter
	resolvers                 *lookup.Resolvers
	inTemplates, atEnd        bool

	mu      sync.Mutex
	host    plugin.Host
	scanned map[string]export // from the files of globs
	users   plugin.Users
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("dts dtsMode dtsPreserveExts ignoreDts eslintrc biomelintrc dumpUnimportItems viteOptimizeDeps parser cache defaultExportByFilename")
	o.Only("vueDirectives", false)
	o.Object("dirsScanOptions").Ignore("types")
	a := &autoImport{
		root: p.Root, listed: readImports(p.Root, o), resolvers: lookup.ReadResolvers(o), ignored: o.Names("ignore"),
		inTemplates: o.Bool("vueTemplate", false), atEnd: o.Bool("injectAtEnd", true),
		include: o.Filter("include").Or(func(file string) bool { return plugin.LangOf(file).IsScript() || plugin.LangOf(file) == plugin.Vue }),
		exclude: o.Filter("exclude").Or(paths.IsInstalled),
	}
	const scripts = "*.{ts,js,mjs,cjs,mts,cts,tsx,jsx}"
	for _, item := range engine.List(o.Get("dirs")) {
		glob, ok := item.(string)
		if !ok {
			inner := o.Within("dirs", item)
			inner.Ignore("types")
			glob = inner.String("glob", "")
		}
		a.globs = append(a.globs, glob, glob+"/"+scripts)
	}
	return a
}

func (a *autoImport) Start(host plugin.Host) (err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.host = host
	return a.scan()
}

func (a *autoImport) scan() error {
	files, err := plugin.Glob(a.root, a.globs, a.host.Watch)
	if err != nil {
		return err
	}
	scanned := map[string]export{}
	for _, file := range files {
		if !plugin.LangOf(file).IsScript() || strings.HasSuffix(file, ".d.ts") {
			continue
		}
		a.host.Watch(file)
		found, err := exportsOf(file)
		if err != nil {
			return err
		}
		maps.Copy(scanned, found)
	}
	a.scanned = scanned
	return nil
}

func (a *autoImport) Changed(file string) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.host == nil || !plugin.MayMatch(a.root, a.globs, file) {
		return nil
	}
	before := a.scanned
	_ = a.scan() // the build of that file reports its error
	return a.users.Of(plugin.Differing(before, a.scanned))
}

func (a *autoImport) find(name, user string) (*plugin.Binding, error) {
	if a.ignored(name) {
		return nil, nil
	}
	a.users.Add(name, user)
	a.mu.Lock()
	found, ok := a.scanned[name]
	a.mu.Unlock()
	if !ok {
		found, ok = a.listed[name]
	}
	switch {
	case !ok:
		return a.resolvers.Find(name, false, name)
	case found.from == user:
		return nil, nil
	}
	return &plugin.Binding{From: found.from, Name: found.name}, nil
}

func (a *autoImport) Transform(m *plugin.Module) error {
	file, _ := plugin.SplitID(m.ID)
	if !m.Lang.IsScript() || file == "" || !a.include(file) || a.exclude(file) {
		return nil
	}
	module, err := plugin.Parse(m)
	if err != nil {
		return m.Unparsed(err)
	}
	if isDisabled(module) {
		return nil
	}
	scopes, err := js.Resolve(module)
	if err != nil {
		return m.Unparsed(err)
	}
	var edits []plugin.Edit
	firstUse := len(m.Code)
	imports, imported := "", map[string]bool{}
	declare := func(name, variable string) (bool, error) {
		if known, asked := imported[variable]; asked {
			return known, nil
		}
		binding, err := a.find(name, m.ID)
		imported[variable] = binding != nil
		if binding != nil {
			imports += binding.Statement(variable)
		}
		return binding != nil, err
	}
	for _, ref := range scopes.Refs {
		if ref.Symbol != nil || ref.InType || ref.Write {
			continue
		}
		found, err := declare(ref.Ident.Name, ref.Ident.Name)
		if err != nil {
			return err
		}
		if found {
			firstUse = min(firstUse, int(ref.Ident.Start))
		}
	}
	if a.inTemplates && plugin.LangOf(file) == plugin.Vue {
		if edits, err = templateEdits(module, declare); err != nil {
			return err
		}
		if len(edits) > 0 {
			imports += plugin.Binding{From: "vue", Name: "unref"}.Statement(unref)
		}
	}
	if imports != "" {
		at := a.placeIn(module, firstUse)
		m.Apply(append(edits, plugin.Edit{Start: at, End: at, Text: ";" + imports}))
	}
	return nil
}

const unref = "_sfc_unref"

// templateEdits has a template take from the imports what it would look for on the instance.
func templateEdits(module *js.Module, declare func(name, variable string) (bool, error)) (edits []plugin.Edit, _ error) {
	written := map[js.Expr]bool{}
	for assign := range js.All[*js.Assign](module) {
		written[js.Unwrap(assign.Target)] = true
	}
	for member := range js.All[*js.Member](module) {
		object, _ := member.X.(*js.Ident)
		name, _ := member.Property.(*js.Ident)
		if object == nil || object.Name != "_ctx" || name == nil || member.Computed || written[member] {
			continue
		}
		variable := "_sfc_auto_" + name.Name
		found, err := declare(name.Name, variable)
		if err != nil {
			return nil, err
		}
		if found {
			edits = append(edits, plugin.Replace(member, unref+"("+variable+")"))
		}
	}
	return edits, nil
}

// placeIn returns where the imports go, which decides the order of their styles: after the script's own, up to the first use.
func (a *autoImport) placeIn(module *js.Module, firstUse int) (offset int) {
	for _, statement := range module.Body {
		if i, ok := statement.(*js.Import); ok && a.atEnd && int(i.End) <= firstUse && !strings.HasPrefix(i.Source.Value(), plugin.PartScheme) {
			offset = int(i.End)
		}
	}
	return offset
}

func isDisabled(module *js.Module) bool {
	for _, comment := range module.Comments {
		if strings.Contains(comment.Text, "@unimport-disable") {
			return true
		}
	}
	return false
}
