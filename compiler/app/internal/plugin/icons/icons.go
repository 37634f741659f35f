// Package icons stands in for unplugin-icons: "~icons/mdi/home" is a component.
package icons

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"math"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/drawing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
)

const (
	prefix    = plugin.Virtual + "icons/"
	customKey = "custom" // under which users has the icons that come from the project
)

type icons struct {
	plugin.Base
	dirs                 []string // that packages are looked for from
	scale                float64
	defaults             map[string]string // attributes
	raw                  bool
	custom               *engine.Object
	customize, transform *engine.Func
	reference, size      *regexp.Regexp

	collections sync.Map // from a name to a func that returns the collection
	users       plugin.Users
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("autoInstall iconSource jsx") // a collection that is not installed is an error
	o.Only("compiler", "vue3", "raw")
	i := &icons{
		scale: o.Number("scale", 1.2), raw: o.Get("compiler") == "raw", customize: o.Func("iconCustomizer"), transform: o.Func("transform"),
		defaults:  map[string]string{"class": o.String("defaultClass", ""), "style": o.String("defaultStyle", "")},
		reference: regexp.MustCompile(`^url\(#([^)]+)\)$`), size: regexp.MustCompile(`[0-9.]*[0-9]`),
	}
	i.custom, _ = o.Get("customCollections").(*engine.Object)
	for _, dir := range append(o.Strings("collectionsNodeResolvePath"), p.Dir, p.Root) {
		i.dirs = append(i.dirs, paths.Absolute(p.Dir, dir))
	}
	return i
}

func (i *icons) Resolve(specifier, _ string) (string, error) {
	for _, start := range [...]string{"~icons/", "/~icons/", "virtual:icons/", "virtual/icons/"} {
		if rest, ok := strings.CutPrefix(specifier, start); ok {
			name, query, _ := strings.Cut(rest, "?")
			return strings.TrimSuffix(prefix+strings.TrimSuffix(name, path.Ext(name))+"?"+query, "?"), nil
		}
	}
	return "", nil
}

func (i *icons) Changed(file string) []string {
	if !strings.HasSuffix(file, ".svg") {
		return nil
	}
	return i.users.Of([]string{customKey})
}

func (i *icons) Load(id string) (*plugin.Module, error) {
	rest, ok := strings.CutPrefix(id, prefix)
	if !ok {
		return nil, nil
	}
	rest, query, _ := strings.Cut(rest, "?")
	collection, name, _ := strings.Cut(rest, "/")
	if i.custom.Get(collection) != nil {
		i.users.Add(customKey, id)
	}
	code, err := i.module(collection, name, query)
	if err != nil {
		return nil, fmt.Errorf("the icon %s: %w", rest, err)
	}
	return &plugin.Module{ID: id, Code: code, Lang: plugin.JS}, nil
}

func (i *icons) module(collection, name, query string) (string, error) {
	params, err := url.ParseQuery(query)
	if err != nil {
		return "", err
	}
	raw := i.raw || params.Has("raw") && params.Get("raw") != "false"
	params.Del("raw")
	attrs, err := i.attributes(collection, name, params)
	if err != nil {
		return "", err
	}
	text, err := i.find(collection, name)
	if err != nil {
		return "", err
	}
	d, err := drawing.Parse(text)
	if err != nil {
		return "", err
	}
	i.setSize(attrs, d, i.custom.Get(collection) == nil)
	added := plugin.Edit{Start: int(d.Root.NameRange().End), End: int(d.Root.NameRange().End)}
	for _, key := range slices.Sorted(maps.Keys(attrs)) {
		if _, has := d.Attr(key); !has && attrs[key] != "" {
			added.Text += " " + html.EscapeString(key) + `="` + html.EscapeString(attrs[key]) + `"`
		}
	}
	if raw {
		return "export default " + jstext.Quote(d.Text[:added.Start]+added.Text+d.Text[added.Start:]), nil
	}
	edits, setup := i.isolate(d)
	code, err := d.Render(append(edits, added))
	return code + "import { markRaw } from 'vue'\nexport default markRaw({ name: " + jstext.Quote(collection+"-"+name) + ", render" + setup + " })", err
}

// attributes returns those that the options and the query give an icon.
func (i *icons) attributes(collection, name string, params url.Values) (map[string]string, error) {
	attrs := map[string]string{}
	if i.customize != nil {
		if _, err := i.customize.Call(collection, name, attrs); err != nil {
			return nil, err
		}
	}
	for key := range params {
		attrs[key] = params.Get(key)
	}
	for key, value := range i.defaults {
		attrs[key] = cmp.Or(attrs[key], value)
	}
	return attrs, nil
}

// setSize fills in the width and the height. One that is given decides the other, by the drawing's proportions.
func (i *icons) setSize(attrs map[string]string, d *drawing.Drawing, keepsProportions bool) {
	ratio := 1.0
	box, _ := d.Attr("viewBox")
	var left, top, width, height float64
	if n, _ := fmt.Sscan(box, &left, &top, &width, &height); n == 4 && width > 0 && height > 0 {
		ratio = width / height
	}
	switch {
	case attrs["width"] != "" || attrs["height"] != "":
		attrs["width"], attrs["height"] = cmp.Or(attrs["width"], i.times(attrs["height"], ratio)), cmp.Or(attrs["height"], i.times(attrs["width"], 1/ratio))
	case i.scale != 0 && keepsProportions:
		attrs["width"], attrs["height"] = i.times(i.times("1em", ratio), i.scale), i.times("1em", i.scale)
	case i.scale != 0:
		attrs["width"], attrs["height"] = i.times("1em", i.scale), i.times("1em", i.scale)
	}
	for _, key := range [...]string{"width", "height"} {
		if attrs[key] == "unset" || attrs[key] == "none" {
			delete(attrs, key)
		}
	}
}

// times multiplies a length, and rounds it up to hundredths.
func (i *icons) times(length string, factor float64) string {
	if factor == 1 {
		return length
	}
	return i.size.ReplaceAllStringFunc(length, func(digits string) string {
		number, _ := strconv.ParseFloat(digits, 64)
		return engine.Text(math.Ceil(number*factor*100) / 100)
	})
}

// isolate returns the edits and the setup function by which each instance of an icon has
// ids of its own, for its gradients and masks. The edits also drop its <style>, as Vite does.
func (i *icons) isolate(d *drawing.Drawing) (edits []plugin.Edit, setup string) {
	ids := map[string]bool{}
	var attrs []tree.Attribute
	for e := range tree.All[*tree.Element](d.Root) {
		if e.Tag == "style" || e.Tag == "script" {
			edits = append(edits, plugin.Edit{Start: int(e.Start), End: int(e.End)})
			continue
		}
		attrs = append(attrs, e.Attrs...)
	}
	bind := func(a tree.Attribute, before, id, after string) {
		expression := jstext.Quote(before) + " + instance + " + jstext.Quote(id+after)
		edits = append(edits, plugin.Edit{Start: int(a.Start), End: int(a.End), Text: ":" + a.Name + `="` + html.EscapeString(expression) + `"`})
	}
	for _, a := range attrs {
		if found := i.reference.FindStringSubmatch(a.Value); found != nil {
			ids[found[1]] = true
			bind(a, "url(#", found[1], ")")
		}
	}
	for _, a := range attrs {
		if a.Name == "id" && ids[a.Value] {
			bind(a, "", a.Value, "")
		} else if id, ok := strings.CutPrefix(a.Value, "#"); ok && ids[id] && strings.HasSuffix(a.Name, "href") {
			bind(a, "#", id, "")
		}
	}
	if len(ids) > 0 {
		setup = ", setup: () => ({ instance: 'uicons-' + Math.random().toString(36).slice(2) })"
	}
	return edits, setup
}
