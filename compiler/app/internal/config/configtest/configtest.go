// Package configtest loads a configuration for a test, and takes files through its plugins.
package configtest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// A Project is a loaded configuration, and the host of its plugins.
type Project struct {
	*config.Config
	t   *testing.T
	Dir string
}

// Attempt writes a project into a new folder, and loads its configuration.
func Attempt(t *testing.T, files folder.Files, opts config.Options) (*Project, error) {
	t.Helper()
	opts.Dir, _ = filepath.EvalSymlinks(folder.New(t, files))
	opts.ReadEnv = func(dir, mode string, _ []string) (map[string]string, error) {
		return map[string]string{"VITE_FROM": filepath.Base(dir) + " " + mode, "SECRET": "s"}, nil
	}
	c, err := config.Load(context.Background(), opts)
	return &Project{Config: c, t: t, Dir: opts.Dir}, err
}

// Load is Attempt for a configuration that must be right. It starts the plugins.
func Load(t *testing.T, files folder.Files, opts ...config.Options) *Project {
	t.Helper()
	p, err := Attempt(t, files, append(opts, config.Options{})[0])
	if err == nil {
		err = p.Plugins.Start(host{p})
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

type host struct{ *Project }

func (h host) Resolve(specifier, dir string, _ plugin.Import) string {
	for _, file := range []string{paths.Absolute(dir, specifier), h.Path("node_modules/" + specifier)} {
		if paths.IsFile(file) {
			return file
		}
	}
	return ""
}

func (h host) Watch(string) {}

func (h host) Warn(file, text string) { h.t.Logf("%s: %s", file, text) }

// Path returns that of a file of the project.
func (p *Project) Path(name string) string { return filepath.Join(p.Dir, name) }

// Short leaves the project's folder out of a text.
func (p *Project) Short(text string) string {
	quoted := strings.Trim(jstext.Quote(p.Dir), `"`)
	return strings.NewReplacer(p.Dir, "", quoted, "", plugin.Escape(p.Dir), "").Replace(text)
}

// Transform takes a file through the plugins as a build does.
func (p *Project) Transform(name string) (string, error) {
	p.t.Helper()
	data, err := os.ReadFile(p.Path(name))
	if err != nil {
		p.t.Fatal(err)
	}
	m := &plugin.Module{ID: p.Path(name), Code: string(data), Lang: plugin.LangOf(name)}
	if err := p.Plugins.Transform(m); err != nil || m.Lang != plugin.Vue {
		return p.Short(m.Code), err
	}
	result, err := compiler.Component(m.Code, compiler.Options{Filename: m.ID, Production: true})
	if err != nil {
		return "", err
	}
	m.Code, m.Lang = result.Code, plugin.TS
	if err = p.Plugins.Transform(m); err == nil {
		_, err = plugin.Parse(m)
	}
	return p.Short(m.Code), err
}

// Module returns the code that the plugins give an import, or "".
func (p *Project) Module(specifier, importer string) (string, error) {
	id, err := p.Plugins.Resolve(specifier, p.Path(importer))
	if err != nil {
		return "", err
	}
	if id == "" {
		id = p.Path(specifier)
	}
	m, err := p.Plugins.Load(id)
	if m == nil {
		return "", err
	}
	if err = p.Plugins.Transform(m); err == nil && m.Lang.IsScript() {
		_, err = plugin.Parse(m)
	}
	return p.Short(m.Code), err
}

// Has returns a check that a text has each of some parts, and none of those that start with "!".
func Has(t *testing.T, parts ...string) func(string, error) {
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

// Fails returns a check that there is an error with such parts.
func Fails(t *testing.T, parts ...string) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		if err == nil {
			t.Errorf("want an error with %q", parts)
			return
		}
		Has(t, parts...)(err.Error(), nil)
	}
}

// With loads a project whose one plugin comes from a package.
func With(t *testing.T, from, options string, files folder.Files) *Project {
	t.Helper()
	files["vite.config.js"] = "import p from '" + from + "'; import { FileSystemIconLoader } from 'unplugin-icons/loaders'\nexport default { plugins: [p(" + options + ")] }"
	return Load(t, files)
}

// Save changes a file, and returns the modules that are then stale.
func (p *Project) Save(name, text string) (string, error) {
	folder.Write(p.t, p.Dir, folder.Files{name: text})
	return p.Short(fmt.Sprint(p.Plugins.Changed(p.Path(name)))), nil
}
