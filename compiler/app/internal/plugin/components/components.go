// Package components stands in for unplugin-vue-components: it imports a component where a template has its tag.
package components

import (
	"maps"
	"path/filepath"
	"regexp"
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

type components struct {
	plugin.Base
	naming
	root                      string
	globs                     []string
	include, exclude, ignored option.Filter
	resolvers                 *lookup.Resolvers
	rewritePath               *engine.Func
	directives, overrides     bool

	mu    sync.Mutex
	host  plugin.Host
	files map[string]string // by the name of the component
	users plugin.Users      // of each name
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("dts dtsTsx types sourcemap dumpComponentsInfo syncMode transformerUserResolveFunctions")
	o.Only("version", 3.0)
	o.Only("transformer", "vue3")
	c := &components{
		root: p.Root, resolvers: lookup.ReadResolvers(o), rewritePath: o.Func("importPathTransform"),
		directives: o.Bool("directives", true), overrides: o.Bool("allowOverrides", false), ignored: o.Names("excludeNames"),
		include: o.Filter("include").Or(func(file string) bool { return plugin.LangOf(file) == plugin.Vue }),
		exclude: o.Filter("exclude").Or(paths.IsInstalled),
		naming: naming{
			prefix: o.String("prefix", ""), namespaces: o.Bool("directoryAsNamespace", false),
			collapse: o.Bool("collapseSamePrefixes", false), global: o.Strings("globalNamespaces"),
			separator: regexp.MustCompile(`[^\pL\pN]+`),
		},
	}
	files := "/*.{" + strings.Join(o.Strings("extensions", "vue"), ",") + "}"
	if o.Bool("deep", true) {
		files = "/**" + files
	}
	for _, dir := range o.Strings("dirs", "src/components") {
		c.dirs = append(c.dirs, paths.Absolute(p.Root, dir))
		c.globs = append(c.globs, dir+files)
	}
	c.globs = o.Strings("globs", c.globs...)
	for _, glob := range o.Strings("globsExclude") {
		c.globs = append(c.globs, "!"+glob)
	}
	return c
}

func (c *components) Start(host plugin.Host) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.host = host
	return c.scan()
}

func (c *components) scan() error {
	files, err := plugin.Glob(c.root, c.globs, c.host.Watch)
	c.files = map[string]string{}
	for _, file := range files {
		name := c.nameOf(file)
		if other, taken := c.files[name]; taken && !c.overrides {
			c.host.Warn(file, "this component is not imported by its tag, since "+filepath.Base(filepath.Dir(other))+"/"+filepath.Base(other)+" has the name "+name+" too")
		} else if !c.ignored(name) {
			c.files[name] = file
		}
	}
	return err
}

func (c *components) Changed(file string) (stale []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.host == nil || c.files[c.nameOf(file)] == file && paths.IsFile(file) || !plugin.MayMatch(c.root, c.globs, file) {
		return nil
	}
	before := maps.Clone(c.files)
	_ = c.scan() // Start has reported a bad glob
	return c.users.Of(plugin.Differing(before, c.files))
}

func (c *components) Transform(m *plugin.Module) error {
	file, _ := plugin.SplitID(m.ID)
	if !m.Lang.IsScript() || file == "" || !c.include(file) || c.exclude(file) {
		return nil
	}
	return lookup.Import(m, "_sfc_component", arrange, func(tag string, isDirective bool) (*plugin.Binding, error) {
		found, err := c.find(casing.Pascal(tag), isDirective, m.ID)
		if found == nil || c.rewritePath == nil {
			return found, err
		}
		rewritten := *found
		from, err := c.rewritePath.Call(found.From)
		if text, ok := from.(string); ok {
			rewritten.From = text
		}
		return &rewritten, err
	})
}

// arrange puts the imports first, in Vite's order: the directives and then the components, each from the last.
func arrange(_ *js.Module, uses []lookup.Use) int {
	rank := map[bool]int{true: 0, false: 1}
	slices.Reverse(uses)
	slices.SortStableFunc(uses, func(a, b lookup.Use) int { return rank[a.IsDirective] - rank[b.IsDirective] })
	return 0
}

func (c *components) find(name string, isDirective bool, user string) (*plugin.Binding, error) {
	if isDirective && !c.directives {
		return nil, nil
	}
	if !isDirective {
		c.users.Add(name, user)
		c.mu.Lock()
		file := c.files[name]
		c.mu.Unlock()
		if file != "" && file != user {
			return &plugin.Binding{From: filepath.ToSlash(file), Name: "default"}, nil
		}
	}
	return c.resolvers.Find(name, isDirective, "default")
}

// naming says how a file's path gives the name of its component.
type naming struct {
	dirs, global         []string
	prefix               string
	namespaces, collapse bool
	separator            *regexp.Regexp
}

func (n *naming) nameOf(file string) string {
	var folders []string
	for _, dir := range n.dirs {
		if rest, ok := strings.CutPrefix(filepath.Dir(file), dir+string(filepath.Separator)); ok {
			folders = strings.Split(rest, string(filepath.Separator))
			break
		}
	}
	parts := []string{strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))}
	isIndex := strings.EqualFold(parts[0], "index")
	switch {
	case n.namespaces:
		folders = slices.DeleteFunc(folders, func(folder string) bool { return slices.Contains(n.global, folder) })
		for i, folder := range folders {
			folders[i] = n.separator.ReplaceAllString(folder, "-")
		}
		if isIndex {
			parts = nil
		}
		parts = append(folders, parts...)
	case parts[0] == "index":
		parts[0] = filepath.Base(filepath.Dir(file))
	}
	name := ""
	for i := range parts {
		parts[i] = casing.Pascal(parts[i])
		name += parts[i][n.repeated(parts[:i], parts[i]):]
	}
	return casing.Pascal(n.prefix) + name
}

// repeated returns how many bytes at the start of a part only repeat the last folders before it.
func (n *naming) repeated(before []string, part string) int {
	for i := range before {
		if run := strings.Join(before[i:], ""); n.collapse && strings.HasPrefix(part, run) {
			return len(run)
		}
	}
	return 0
}
