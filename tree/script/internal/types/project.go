package types

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"sync/atomic"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/memo"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/modules"
	"github.com/vuelex/vuelex/tree/sfc"
)

// A Project keeps the files that types have been imported from. The zero value
// reads the disk. It is safe for concurrent use, and what it holds never changes.
type Project struct {
	System tsconfig.System

	files  memo.Map[string, *file]
	wiring atomic.Pointer[wiring]
}

// wiring is what is known of how files lead to each other. Any file that
// changes, comes or goes may outdate any of it, so it is dropped as a whole.
type wiring struct {
	finder  modules.Finder
	modules memo.Map[string, *module]
}

func (p *Project) wired() *wiring {
	for {
		if w := p.wiring.Load(); w != nil {
			return w
		}
		p.wiring.CompareAndSwap(nil, &wiring{finder: modules.Finder{System: p.System}})
	}
}

// Forget makes the project read a file anew when it is next needed.
func (p *Project) Forget(name string) {
	name = p.System.Name(name)
	p.files.Delete(name)
	p.files.Delete(p.System.Real(name))
	p.wiring.Store(nil)
}

// Refresh forgets the files whose content has changed.
func (p *Project) Refresh() {
	for name, f := range p.files.All() {
		if data, err := p.System.Read(name, len(f.source)); err != nil || string(data) != f.source || f.err != nil {
			p.files.Delete(name)
		}
	}
	p.wiring.Store(nil)
}

// Find returns the file that holds the types of what from imports.
func (p *Project) Find(from, specifier string) (string, error) {
	found := p.wired().finder.Find(p.System.Name(from), specifier)
	return found.Path, found.Err
}

// Source returns the text of a file that has been read, or "".
func (p *Project) Source(name string) string {
	if f, ok := p.files.Peek(p.System.Name(name)); ok {
		return f.source
	}
	return ""
}

func (p *Project) file(name string, limits tree.Limits) *file {
	f := p.files.Get(name, func() *file {
		f := &file{path: name}
		f.err = f.read(p.System, limits)
		f.index()
		return f
	})
	if errors.Is(f.err, tree.ErrLimit) {
		p.files.Delete(name) // the next to ask may allow more
	}
	return f
}

// read parses the file, if it is of a kind that can hold types.
func (f *file) read(system tsconfig.System, limits tree.Limits) (err error) {
	lang, _ := js.LangOf(f.path)
	isComponent := path.Ext(f.path) == ".vue"
	if !lang.HasTypes() && !isComponent {
		return nil
	}
	data, err := system.Read(f.path, limits.InputBytes)
	if err != nil {
		return err
	}
	f.source = string(data)

	// Many components share the file, so it has an account of its own.
	budget.In(&limits).Drop()
	stage := new(budget.Meter).Begin(budget.In(&limits), limits.MemoryBytes)
	defer stage.End(&err)
	defer func() { f.size = int64(len(f.source)) + stage.Account.Spent() }()
	if !isComponent {
		return f.parse(js.Range{End: int32(len(data))}, js.Options{Lang: lang, Limits: limits})
	}
	blocks, err := sfc.Parse(f.source, tree.Options{BlocksOnly: true, Limits: limits})
	if blocks == nil { // a fault in its template does not touch its types
		return fmt.Errorf("%s: %w", f.path, err)
	}
	for _, block := range []*sfc.Block{blocks.Script, blocks.ScriptSetup} {
		if block != nil {
			lang, _ := js.LangOf(block.Lang)
			if err := f.parse(block.Range, js.Options{Lang: lang, Limits: limits}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *file) parse(within js.Range, opts js.Options) error {
	script, err := js.ParseRange(f.source, within, opts)
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) && len(list.Diagnostics) > 0 {
		first := list.Diagnostics[0]
		return fmt.Errorf("%s: %s", f.place(first.Start), first.Message)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	f.scripts = append(f.scripts, script)
	return nil
}

// place spells an offset as path:line:column.
func (f *file) place(offset int32) string {
	return fmt.Sprintf("%s:%v", f.path, lexer.NewLines(f.source).PositionUTF16(offset))
}

// A module is a file as its importers see it: with all that "export *" adds.
type module struct {
	file    *file
	exports map[string]*symbol
	read    []string // the files that it is made of, and that led to those; sorted
	size    int64    // the memory that those take
	fault   *fault   // Vue gives up on the whole module if any part is missing
}

func (p *Project) module(w *wiring, name string, limits tree.Limits) *module {
	m := w.modules.Get(name, func() *module {
		m := &module{file: p.file(name, limits)}
		m.exports = make(map[string]*symbol, len(m.file.exports))
		m.gather(p, w, limits)
		slices.Sort(m.read)
		m.read = slices.Compact(m.read)
		return m
	})
	if m.fault != nil && errors.Is(m.fault.cause, tree.ErrLimit) {
		w.modules.Delete(name)
	}
	return m
}

// checkSize holds all that one component imports to the limit on memory.
func checkSize(size int64, limits tree.Limits) error {
	if most := int64(limits.WithDefaults().MemoryBytes); size > most {
		return &budget.Error{Most: most}
	}
	return nil
}

// gather collects the exports. Of two with one name the later counts, so it goes backward.
func (m *module) gather(p *Project, w *wiring, limits tree.Limits) {
	var pending []export
	entered := map[*file]bool{}
	enter := func(f *file, by export) {
		if entered[f] {
			return
		}
		entered[f] = true
		m.read, m.size, pending = append(m.read, f.path), m.size+f.size, append(pending, f.exports...)
		if f.err != nil {
			m.fault = unreadable(by.all, f.err)
		} else if err := checkSize(m.size, limits); err != nil {
			m.fault = unreadable(by.all, err)
		}
	}
	enter(m.file, export{})
	for len(pending) > 0 && m.fault == nil {
		e := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if e.all == nil {
			if m.exports[e.name] == nil {
				m.exports[e.name] = e.symbol
			}
			continue
		}
		found := w.finder.Find(e.all.file.path, e.all.source.Value())
		m.read = append(m.read, found.Consulted...)
		if found.Err != nil {
			m.fault = unreadable(e.all, found.Err)
		} else {
			enter(p.file(found.Path, limits), e)
		}
	}
}
