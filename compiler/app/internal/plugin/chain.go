package plugin

import (
	"slices"

	"github.com/vuelex/vuelex/compiler"
)

// A Chain is several plugins as one. It asks them in order, and stops at an error.
type Chain []Plugin

// Start starts all.
func (c Chain) Start(host Host) error {
	return c.each(func(p Plugin) error { return p.Start(host) })
}

// Resolve returns the first answer.
func (c Chain) Resolve(specifier, importer string) (string, error) {
	return first(c, func(p Plugin) (string, error) { return p.Resolve(specifier, importer) })
}

// Load returns the first answer.
func (c Chain) Load(id string) (*Module, error) {
	return first(c, func(p Plugin) (*Module, error) { return p.Load(id) })
}

// Transform hands the module to each in turn.
func (c Chain) Transform(m *Module) error {
	return c.each(func(p Plugin) error { return p.Transform(m) })
}

// CustomBlock returns the first answer.
func (c Chain) CustomBlock(file string, block compiler.Block) (string, error) {
	return first(c, func(p Plugin) (string, error) { return p.CustomBlock(file, block) })
}

// Page hands the page to each in turn.
func (c Chain) Page(page *Page) error {
	return c.each(func(p Plugin) error { return p.Page(page) })
}

// Finish returns the files of all. None sees those of another.
func (c Chain) Finish(output []File) (added []File, err error) {
	err = c.each(func(p Plugin) error {
		files, err := p.Finish(output)
		added = append(added, files...)
		return err
	})
	return added, err
}

// Changed tells all.
func (c Chain) Changed(file string) (stale []string) {
	for _, p := range c {
		stale = append(stale, p.Changed(file)...)
	}
	slices.Sort(stale)
	return slices.Compact(stale)
}

func (c Chain) each(call func(Plugin) error) error {
	for _, p := range c {
		if err := call(p); err != nil {
			return err
		}
	}
	return nil
}

func first[T comparable](c Chain, ask func(Plugin) (T, error)) (none T, _ error) {
	for _, p := range c {
		if answer, err := ask(p); err != nil || answer != none {
			return answer, err
		}
	}
	return none, nil
}
