// Package build turns a project into the files of an application, in memory.
//
// A build reads the pages, has esbuild put all scripts into one bundle, and has package link
// cut that into chunks. Style sheets and assets take part in that as empty modules and markers.
// Those that reach a chunk are written afterward, so nothing is published that no code uses.
package build

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/env"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// Options say which project is meant, and what overrides its configuration. Paths may be relative.
type Options struct {
	config.Options
	Aliases   map[string]string // from the first part of an import to a path from Dir, or a package
	SourceMap bool
	Compiler  compiler.Options
	Plugins   []api.Plugin
}

// A Project can be built again and again, until one of its Files changes. It serves one goroutine at a time.
type Project struct {
	*config.Config
	Dir      string
	Files    []string // that its settings come from
	Warnings []api.Message
	Base     Base

	opts       Options
	production bool
	variables  map[string]string // of import.meta.env, each as JavaScript
	defines    map[string]string
	globals    map[string]string // what esbuild cannot define, by a name that stands in for it
	prefixes   map[string]string
	typescript *tsconfig.Config

	esbuild        api.BuildContext // nil until the first build
	esbuildOptions api.BuildOptions
	native         func(string, api.ResolveOptions) api.ResolveResult
	vue            *components
	hot            *components // compiles single files, with no need to look at all that the other has read
	current        *run        // that the callbacks of those three serve
}

// Open reads a project's settings. With errors, it still returns a project that has Dir and Files.
// The error is for options that name no project.
func Open(ctx context.Context, opts Options) (_ *Project, faults []api.Message, err error) {
	given := cmp.Or(opts.Dir, ".")
	if opts.Dir, err = Resolved(given); err != nil {
		return nil, nil, err
	}
	for _, path := range [...]*string{&opts.OutDir, &opts.File} {
		if *path == "" {
			continue
		}
		if *path, err = Resolved(*path); err != nil {
			return nil, nil, err
		}
	}
	opts.Entries = slices.Clone(opts.Entries)
	for i, entry := range opts.Entries {
		opts.Entries[i] = paths.Absolute(opts.Dir, entry)
	}
	opts.ReadEnv = env.Read

	p := &Project{Dir: opts.Dir, opts: opts}
	p.Config, err = config.Load(ctx, opts.Options)
	if p.Config != nil {
		p.Files = slices.Clone(p.Config.Files)
	}
	if err != nil {
		return p, messagesOf(err, ""), ctx.Err()
	}
	for _, w := range p.Config.Warnings {
		p.Warnings = append(p.Warnings, messagesOf(w, "")...)
	}
	if p.Base, err = parseBase(p.Config.Base, opts.Serve); err != nil {
		return nil, nil, err
	}
	for _, dir := range [...]*string{&p.Root, &p.Config.Build.OutDir} {
		if *dir, err = Resolved(*dir); err != nil {
			return nil, nil, err
		}
	}
	if entries := p.Config.Build.Entries; p.File == "" && len(entries) == 1 && !paths.IsFile(entries[0].File) {
		return nil, nil, fmt.Errorf("there is no %s in %s: name the folder of an application", relativeName(p.Dir, entries[0].File), given)
	}
	p.readPrefixes()
	return p, slices.Concat(p.readEnvironment(), p.readTSConfig()), nil
}

// Close stops what the builds have started.
func (p *Project) Close() {
	if p.esbuild != nil {
		p.esbuild.Dispose()
	}
	p.Forget()
}

// Forget drops what has been compiled. A file that comes or goes may change what an import of types means.
func (p *Project) Forget() {
	p.vue.close()
	p.hot.close()
	p.vue, p.hot = nil, nil
}

func (p *Project) readEnvironment() []api.Message {
	p.Files = append(p.Files, env.Files(p.EnvDir, p.Mode)...)
	all, err := env.Read(p.EnvDir, p.Mode, p.Environ)
	if err != nil {
		return messagesOf(err, filepath.Join(p.EnvDir, ".env"))
	}
	// A file can ask only for a development build.
	nodeEnv := all["NODE_ENV"]
	if nodeEnv == "" || nodeEnv != "development" && !slices.Contains(p.Environ, "NODE_ENV="+nodeEnv) {
		nodeEnv = map[bool]string{false: "production", true: "development"}[p.opts.Serve]
	}
	p.production = nodeEnv == "production" && !p.opts.Serve

	p.variables = map[string]string{
		"MODE": jstext.Quote(p.Mode), "BASE_URL": jstext.Quote(p.Base.URL),
		"DEV": fmt.Sprint(!p.production), "PROD": fmt.Sprint(p.production), "SSR": "false",
	}
	for name, value := range all {
		if slices.ContainsFunc(p.EnvPrefix, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			p.variables[name] = jstext.Quote(value)
		}
	}
	for key, value := range p.Define {
		if name, ok := strings.CutPrefix(key, "import.meta.env."); ok {
			p.variables[name] = value
		}
	}
	p.readDefines(nodeEnv)
	return nil
}

// variable returns a variable as a page shows it.
func (p *Project) variable(name string) (string, bool) {
	text, ok := p.variables[name]
	_ = json.Unmarshal([]byte(text), &text) // true and false stay as they are
	return text, ok
}

func (p *Project) readPrefixes() {
	p.prefixes = map[string]string{}
	for name, target := range p.opts.Aliases {
		if _, err := os.Stat(filepath.Join(p.Dir, target)); !filepath.IsAbs(target) && (err == nil || resolve.IsRelative(target)) {
			target = filepath.Join(p.Dir, target)
		}
		p.prefixes[strings.TrimSuffix(name, "/")] = target
	}
}

// Resolved returns an absolute path with no links, of which the last parts need not exist.
func Resolved(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) && filepath.Dir(path) != path {
		target, err = Resolved(filepath.Dir(path))
		target = filepath.Join(target, filepath.Base(path))
	}
	return target, err
}
