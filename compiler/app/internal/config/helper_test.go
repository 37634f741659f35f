package config

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// project is a loaded configuration, and the host of its plugins.
type project struct {
	*Config
	t   *testing.T
	dir string

	mu       sync.Mutex
	warnings []string
}

func attempt(t *testing.T, files folder.Files, opts Options) (*project, error) {
	t.Helper()
	opts.Dir, _ = filepath.EvalSymlinks(folder.New(t, files))
	opts.ReadEnv = func(dir, mode string, _ []string) (map[string]string, error) {
		return map[string]string{"VITE_FROM": filepath.Base(dir) + " " + mode, "SECRET": "s"}, nil
	}
	c, err := Load(context.Background(), opts)
	return &project{Config: c, t: t, dir: opts.Dir}, err
}

func load(t *testing.T, files folder.Files, opts ...Options) *project {
	t.Helper()
	p, err := attempt(t, files, append(opts, Options{})[0])
	if err == nil {
		err = p.Plugins.Start(host{p})
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

type host struct{ *project }

func (h host) Resolve(specifier, dir string, _ plugin.Import) string {
	for _, file := range []string{plugin.Absolute(dir, specifier), h.path("node_modules/" + specifier)} {
		if plugin.IsFile(file) {
			return file
		}
	}
	return ""
}

func (h host) Watch(string) {}

func (h host) Warn(_, text string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.warnings = append(h.warnings, text)
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

// short leaves the project's folder out of a text.
func (p *project) short(text string) string {
	quoted := strings.Trim(plugin.Quote(p.dir), `"`)
	return strings.NewReplacer(p.dir, "", quoted, "", plugin.Escape(p.dir), "").Replace(text)
}

// transform takes a file through the plugins as a build does.
func (p *project) transform(name string) (string, error) {
	p.t.Helper()
	data, err := os.ReadFile(p.path(name))
	if err != nil {
		p.t.Fatal(err)
	}
	m := &plugin.Module{ID: p.path(name), Code: string(data), Lang: plugin.LangOf(name)}
	if err := p.Plugins.Transform(m); err != nil || m.Lang != plugin.Vue {
		return p.short(m.Code), err
	}
	result, err := compiler.Component(m.Code, compiler.Options{Filename: m.ID, Production: true})
	if err != nil {
		return "", err
	}
	m.Code, m.Lang = result.Code, plugin.TS
	if err = p.Plugins.Transform(m); err == nil {
		_, err = plugin.Parse(m)
	}
	return p.short(m.Code), err
}

// module returns the code that the plugins give an import, or "".
func (p *project) module(specifier, importer string) (string, error) {
	id, err := p.Plugins.Resolve(specifier, p.path(importer))
	if err != nil {
		return "", err
	}
	if id == "" {
		id = p.path(specifier)
	}
	m, err := p.Plugins.Load(id)
	if m == nil {
		return "", err
	}
	if err = p.Plugins.Transform(m); err == nil && m.Lang.IsScript() {
		_, err = plugin.Parse(m)
	}
	return p.short(m.Code), err
}

// has returns a check that a text has each of some parts, and none of those that start with "!".
func has(t *testing.T, parts ...string) func(string, error) {
	return func(text string, err error) {
		t.Helper()
		if err != nil {
			t.Errorf("got the error %v", err)
			return
		}
		for _, part := range parts {
			if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
				t.Errorf("%q: present is %v in\n%s", part, absent, text)
			}
		}
	}
}

// fails returns a check that there is an error with such parts.
func fails(t *testing.T, parts ...string) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		if err == nil {
			t.Errorf("want an error with %q", parts)
			return
		}
		has(t, parts...)(err.Error(), nil)
	}
}
