package build

import (
	"cmp"
	"context"
	"encoding/base64"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/forms"
	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
)

// emitter makes the files of a run.
type emitter struct {
	*run
	bundles []*scripts // the application's, and those of its workers and of sheets that a script has the address of

	files  map[string][]byte
	taken  map[string]int // how often each name has been asked for, in lower case
	copies map[string]*assetFile
	drafts []*draft

	chunks   map[*link.Chunk]*draft
	styles   map[*link.Styles]*draft
	sheets   []*sheetFile
	apart    map[asset]*entry // those other bundles
	allStyle *sheetFile       // if styles are not split
	maps     map[string]func() (string, error)
}

func newEmitter(r *run) *emitter {
	return &emitter{
		run: r, files: map[string][]byte{}, taken: map[string]int{}, copies: map[string]*assetFile{}, maps: map[string]func() (string, error){},
		chunks: map[*link.Chunk]*draft{}, styles: map[*link.Styles]*draft{}, apart: map[asset]*entry{},
	}
}

// bundle plans the chunks, and gives them and their sheets names.
func (e *emitter) bundle(ctx context.Context) {
	e.addBundle(ctx, e.entries, false)
	refused := map[string]bool{}
	for i := 0; i < len(e.bundles); i++ {
		for _, c := range e.bundles[i].plan.Chunks {
			for _, call := range c.Calls {
				a, _ := e.assets.Peek(call.Key)
				switch refusal, _ := e.refusals.Peek(call.Key); {
				case call.Marker == link.Refusal && !refused[call.Key]:
					refused[call.Key] = true
					e.fail(refusal)
				case call.Marker == link.URL && (a.kind == worker || a.kind == sheet) && e.apart[a] == nil:
					e.apart[a] = &entry{file: a.file, name: stem(a.file), imports: []string{forms.Specifier(e.Root, a.file)}, hasScript: a.kind == worker, isPlaced: true}
					e.addBundle(ctx, []*entry{e.apart[a]}, true)
				}
			}
		}
	}
}

func (e *emitter) addBundle(ctx context.Context, entries []*entry, isWorker bool) {
	s := e.bundleScripts(ctx, entries, isWorker)
	if s == nil {
		return
	}
	e.bundles = append(e.bundles, s)
	for _, f := range s.others {
		e.files[f.Name] = f.Contents
	}
	for _, each := range entries {
		e.nameEntry(s, each)
	}
	for _, root := range s.plan.Roots[len(entries):] {
		source := e.fileOf(root.Module)
		e.chunks[root.Chunk] = e.newDraft(config.Output{Kind: config.ChunkOutput, Name: stem(cmp.Or(source, root.Module)), Source: source})
		e.nameStyles(root, stem(cmp.Or(source, root.Module)), false)
	}
	for _, c := range s.plan.Chunks {
		if c.Root == nil {
			e.chunks[c] = e.newDraft(config.Output{Kind: config.ChunkOutput, Name: stem(cmp.Or(e.fileOf(c.Module), "chunk"))})
		}
	}
}

func (r *run) fileOf(module string) string {
	if m, ok := r.modules.Peek(module); ok {
		return m.File
	}
	return ""
}

func (e *emitter) nameEntry(s *scripts, each *entry) {
	o := config.Output{Kind: config.EntryOutput, Name: each.name, Source: each.file}
	if s.isWorker {
		o.Kind = config.ChunkOutput
	}
	// A server can rely only on a name without a hash. With one, the script's own name says more than the page's.
	if each.page != nil && each.script != "" && each.name == stem(each.file) && hashField.MatchString(e.pattern(o)) {
		o.Name = stem(each.script)
	}
	c := each.root.Chunk
	if each.hasScript || e.opts.Serve && !each.isPlaced {
		e.chunks[c] = e.newDraft(o)
		if s.isWorker && len(c.Imports) == 0 && !c.Awaits() { // it may be a classic script, whose variables would be global
			c.Preamble, c.Epilogue = `(()=>{"use strict";`, "})()"
		}
	}
	e.nameStyles(each.root, o.Name, each.isPlaced)
}

// write makes the scripts and the style sheets.
func (e *emitter) write(context.Context) {
	if e.opts.Serve {
		e.newGraph()
	}
	var styling sync.WaitGroup
	styling.Go(e.prepareStyles())
	for _, s := range e.bundles {
		for _, c := range s.plan.Chunks {
			if d := e.chunks[c]; d != nil {
				e.print(s, c, d)
			}
		}
	}
	styling.Wait()
	e.settle()
	for _, d := range e.drafts {
		e.files[d.name] = e.withMap(d)
	}
}

func (e *emitter) print(s *scripts, c *link.Chunk, d *draft) {
	url := func(file *draft) string {
		return expression(e.address(config.Reference{File: file.name, Host: d.name, HostType: "js"}), s.isWorker)
	}
	script := s.plan.Print(c, func(other *link.Chunk) string { return between(d.name, e.chunks[other].name) }, func(call link.Call) string {
		if call.Marker == link.Import && e.opts.Serve {
			return jstext.Quote(call.Key)
		}
		if root := s.plan.Lazy(call.Key); call.Marker == link.Import && root != nil {
			arguments := "()=>import(" + jstext.Quote(between(d.name, e.chunks[root.Chunk].name)) + ")"
			if len(root.Styles) > 0 && e.allStyle == nil {
				arguments += "," + url(e.chunks[root.Chunk])
				for _, styles := range root.Styles {
					arguments += "," + url(e.styles[styles])
				}
			}
			return arguments
		}
		a, _ := e.assets.Peek(call.Key)
		if other := e.apart[a]; other != nil && a.kind == worker {
			return url(e.chunks[other.root.Chunk])
		} else if other != nil {
			return url(e.stylesOf(other)[0])
		}
		return expression(e.assetURL(a, d.name, "js"), s.isWorker)
	})
	d.contents = script.Code
	if e.sourceMap() != api.SourceMapNone {
		d.sources = func() (string, error) {
			m, err := script.Map()
			if err != nil {
				return "", err
			}
			return m.String(), nil
		}
	}
}

// withMap returns the contents of a file, and adds its source map in the way that the settings ask.
func (e *emitter) withMap(d *draft) []byte {
	if d.sources == nil {
		return d.contents
	}
	dir, root, sources := filepath.Join(e.Config.Build.OutDir, path.Dir(d.name)), e.Root, d.sources
	if e.opts.Serve || !e.OwnsOutput() { // the way from elsewhere would tell where the project lies
		dir = filepath.Join(e.Root, "dist", path.Dir(d.name))
	}
	sourceMap := func() (string, error) {
		text, err := sources()
		if err != nil {
			return "", err
		}
		return sourcemap.RenameSources(text, func(source string) string {
			if fileurl.IsRemote(source) {
				return source
			}
			return fileurl.Escape(relativeName(dir, root)) + "/" + source
		})
	}
	address := fileurl.Escape(path.Base(d.name)) + ".map"
	if e.opts.Serve { // few are ever asked for
		e.maps[d.name+".map"] = sourceMap
	} else {
		text, err := sourceMap()
		e.fail(messagesOf(err, "")...)
		if slices.Contains([]api.SourceMap{api.SourceMapInline, api.SourceMapInlineAndExternal}, e.sourceMap()) {
			address = "data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(text))
		} else {
			e.files[d.name+".map"] = []byte(text)
		}
	}
	switch {
	case e.sourceMap() == api.SourceMapExternal:
		return d.contents
	case strings.HasSuffix(d.name, ".css"):
		return append(d.contents, "/*# sourceMappingURL="+address+" */\n"...)
	}
	return append(d.contents, "//# sourceMappingURL="+address+"\n"...)
}
