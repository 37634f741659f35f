package icons

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/casing"
)

// icon is an icon or an alias in Iconify's format. A collection has the same fields, as defaults.
type icon struct {
	Body, Parent             string
	Left, Top, Width, Height *float64
	Rotate                   int // in quarter turns
	HFlip, VFlip             bool
}

type collection struct {
	icon
	Icons, Aliases map[string]json.RawMessage
}

// find returns the SVG of an icon.
func (i *icons) find(collectionName, name string) (string, error) {
	source := i.custom.Get(collectionName)
	if source == nil {
		read, _ := i.collections.LoadOrStore(collectionName, sync.OnceValues(func() (*collection, error) { return i.read(collectionName) }))
		c, err := read.(func() (*collection, error))()
		if err != nil {
			return "", err
		}
		return c.find(name)
	}
	if inline, ok := source.(*engine.Object); ok {
		source = inline.Get(name)
	}
	var err error
	if load, ok := source.(*engine.Func); ok {
		source, err = load.Call(name)
	}
	if _, found := source.(string); found && i.transform != nil {
		source, err = i.transform.Call(source, collectionName, name)
	}
	text, found := source.(string)
	if err == nil && !found {
		err = errors.New("its collection does not have it")
	}
	return text, err
}

func (i *icons) read(name string) (*collection, error) {
	for _, dir := range i.dirs {
		for _, place := range [...][2]string{{"@iconify-json/" + name, "icons.json"}, {"@iconify/json", "json/" + name + ".json"}} {
			found := engine.PackageDir(place[0], dir)
			if found == "" {
				continue
			}
			data, err := plugin.ReadFile(filepath.Join(found, place[1]))
			if errors.Is(err, fs.ErrNotExist) {
				continue
			}
			c := new(collection)
			return c, cmp.Or(err, json.Unmarshal(data, c))
		}
	}
	return nil, fmt.Errorf("its collection is not installed: add the package @iconify-json/%s", name)
}

func (c *collection) find(name string) (string, error) {
	if c.Icons[name] == nil && c.Aliases[name] == nil {
		name = casing.Kebab(name)
	}
	if c.Icons[name] == nil && c.Aliases[name] == nil {
		name = regexp.MustCompile(`([a-z])(\d)`).ReplaceAllString(name, "$1-$2")
	}
	var whole icon
	const longestChain = 32
	for range longestChain {
		data, isIcon := c.Icons[name]
		if !isIcon {
			data = c.Aliases[name]
		}
		var step icon
		if json.Unmarshal(data, &step) != nil {
			break
		}
		whole.inherit(step)
		if isIcon {
			whole.inherit(c.icon)
			return whole.svg(), nil
		}
		name = step.Parent
	}
	return "", errors.New("its collection does not have it")
}

func (i *icon) inherit(from icon) {
	i.Body, i.Left, i.Top = cmp.Or(i.Body, from.Body), cmp.Or(i.Left, from.Left), cmp.Or(i.Top, from.Top)
	i.Width, i.Height = cmp.Or(i.Width, from.Width), cmp.Or(i.Height, from.Height)
	i.Rotate, i.HFlip, i.VFlip = i.Rotate+from.Rotate, i.HFlip != from.HFlip, i.VFlip != from.VFlip
}

func (i *icon) svg() string {
	left, top, width, height := *cmp.Or(i.Left, new(0.0)), *cmp.Or(i.Top, new(0.0)), *cmp.Or(i.Width, new(16.0)), *cmp.Or(i.Height, new(16.0))
	turns, transform := i.Rotate, ""
	switch {
	case i.HFlip && i.VFlip:
		turns += 2
	case i.HFlip:
		transform, left, top = fmt.Sprintf("translate(%v %v) scale(-1 1)", width+left, 0-top), 0, 0
	case i.VFlip:
		transform, left, top = fmt.Sprintf("translate(%v %v) scale(1 -1)", 0-left, height+top), 0, 0
	}
	switch turns & 3 {
	case 1:
		transform = fmt.Sprintf("rotate(90 %v %[1]v) %s", height/2+top, transform)
	case 2:
		transform = fmt.Sprintf("rotate(180 %v %v) %s", width/2+left, height/2+top, transform)
	case 3:
		transform = fmt.Sprintf("rotate(-90 %v %[1]v) %s", width/2+left, transform)
	}
	if turns&1 == 1 {
		left, top, width, height = top, left, height, width
	}
	body, xlink := i.Body, ""
	if transform != "" {
		body = `<g transform="` + strings.TrimSpace(transform) + `">` + body + "</g>"
	}
	if strings.Contains(body, "xlink:") {
		xlink = ` xmlns:xlink="http://www.w3.org/1999/xlink"`
	}
	return fmt.Sprintf(`<svg%s viewBox="%v %v %v %v">%s</svg>`, xlink, left, top, width, height, body)
}
