package panes

import (
	"cmp"
	"io/fs"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// filename is what the input is called in compiled code.
const filename = "Playground.vue"

// noFiles is a file system with nothing in it.
type noFiles struct{}

func (noFiles) Open(name string) (fs.File, error) {
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// readComponent lists the interface, and returns the tree. It leaves all errors to the compiler.
func (j *job) readComponent(opts tree.Options) *tree.Root {
	blocks, _ := j.blocks.Parse(j.Text, opts)
	if blocks == nil {
		return nil
	}
	c, err := j.scripts.Read(blocks, script.Options{Filename: filename, Project: script.NewProject(noFiles{}), Limits: opts.Limits})
	j.faultyScript = err != nil
	if c != nil {
		if strings.Contains(j.Text, "<slot") {
			_, _ = script.Join(c, opts) // which adds the slots that only the template has
		}
		j.listInterface(c)
	}
	return blocks.Root
}

func (j *job) listInterface(c *script.Component) {
	add := func(kind, name string, r tree.Range, notes ...string) {
		note := strings.Join(strings.Fields(strings.Join(notes, " ")), " ")
		j.Interface = append(j.Interface, j.row(kind, name, note, r))
	}
	member := func(kind string, m *script.Member, written string, required bool) {
		notes := []string{written}
		if required {
			notes = append(notes, "(required)")
		}
		if m.Doc != "" {
			notes = append(notes, "·", m.Doc)
		}
		add(kind, m.Name, m.Range, notes...)
	}
	for i := range c.Props {
		p := &c.Props[i]
		kind := "prop"
		if p.Via == script.ViaModel {
			kind = "model"
		}
		member(kind, &p.Member, cmp.Or(p.Type, strings.Join(p.Runtime, " | ")), p.Required)
	}
	for i := range c.Emits {
		member("event", &c.Emits[i].Member, c.Emits[i].Type, false)
	}
	for i := range c.Slots {
		member("slot", &c.Slots[i].Member, c.Slots[i].Type, c.Slots[i].Required)
	}
	for _, e := range c.Exposed {
		add("exposed", e.Name, e.Range)
	}
	for _, e := range c.Components {
		add("component", e.Name, e.Range)
	}
	for _, e := range c.Directives {
		add("directive", e.Name, e.Range)
	}
	for _, i := range c.Imports {
		add("import", i.Local, i.Range, "from", i.Source)
	}
	for _, b := range c.Bindings {
		add("binding", b.Name, b.Range, b.Kind.String())
	}
	for _, g := range c.Gaps {
		add("unknown", g.Option, g.Range, "only running the script would tell what this declares")
	}
}
