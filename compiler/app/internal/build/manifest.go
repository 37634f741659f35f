package build

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"

	"github.com/vuelex/vuelex/compiler/app/internal/link"
)

// manifestChunk is an item of Vite's manifest, from which a server writes its own page.
type manifestChunk struct {
	File           string   `json:"file"`
	Name           string   `json:"name,omitempty"`
	Src            string   `json:"src,omitempty"`
	IsEntry        bool     `json:"isEntry,omitempty"`
	IsDynamicEntry bool     `json:"isDynamicEntry,omitempty"`
	Imports        []string `json:"imports,omitempty"`
	DynamicImports []string `json:"dynamicImports,omitempty"`
	CSS            []string `json:"css,omitempty"`
	Assets         []string `json:"assets,omitempty"`
}

// manifest lists all the sheets of a root with its own chunk, since only so their order shows.
func (e *emitter) manifest() []byte {
	plan := e.bundles[0].plan
	items, keys := map[string]*manifestChunk{}, map[*link.Chunk]string{}
	add := func(key string, c *link.Chunk, item *manifestChunk) {
		if items[key] != nil || key == "" {
			key = "_" + path.Base(item.File)
		}
		items[key], keys[c] = item, key
	}
	for _, each := range e.entries {
		item := &manifestChunk{Name: each.name, Src: relativeName(e.Root, each.file), IsEntry: true}
		for _, d := range e.stylesOf(each) {
			item.CSS = append(item.CSS, d.name)
		}
		if d := e.chunks[each.root.Chunk]; d != nil {
			item.File = d.name
		} else if len(item.CSS) > 0 {
			item.File, item.CSS = item.CSS[0], item.CSS[1:]
		}
		if !each.isPlaced && item.File != "" {
			add(item.Src, each.root.Chunk, item)
		}
	}
	for _, c := range plan.Chunks {
		switch {
		case c.Root == nil:
			add("", c, &manifestChunk{File: e.chunks[c].name, Name: stem(cmp.Or(e.fileOf(c.Module), "chunk"))})
		case c.Root.IsLazy:
			item := &manifestChunk{File: e.chunks[c].name, Name: stem(c.Root.Module), Src: c.Root.Module, IsDynamicEntry: true}
			for _, styles := range c.Root.Styles {
				if e.styles[styles] != nil && e.allStyle == nil {
					item.CSS = append(item.CSS, e.styles[styles].name)
				}
			}
			add(item.Src, c, item)
		}
	}
	for c, key := range keys {
		e.describe(items[key], c, keys)
	}
	for file, f := range e.copies {
		if src := relativeName(e.Root, file); f.name != "" && items[src] == nil {
			items[src] = &manifestChunk{File: f.name, Src: src}
		}
	}
	if e.allStyle != nil {
		items["style.css"] = &manifestChunk{File: e.allStyle.name, Src: "style.css"}
	}
	data, _ := json.MarshalIndent(items, "", "  ") // it holds only strings and flags
	return data
}

func (e *emitter) describe(item *manifestChunk, c *link.Chunk, keys map[*link.Chunk]string) {
	for _, other := range c.Imports {
		item.Imports = append(item.Imports, keys[other])
	}
	for _, call := range c.Calls {
		a, _ := e.assets.Peek(call.Key)
		if root := e.bundles[0].plan.Lazy(call.Key); root != nil {
			item.DynamicImports = append(item.DynamicImports, keys[root.Chunk])
		} else if f := e.copies[a.file]; f != nil && f.name != "" {
			item.Assets = append(item.Assets, f.name)
		}
	}
	item.DynamicImports, item.Assets = slices.Compact(slices.Sorted(slices.Values(item.DynamicImports))), slices.Compact(slices.Sorted(slices.Values(item.Assets)))
}
