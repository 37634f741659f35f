// Package app builds a Vue 3 project as Vite does, with no Node, and serves it.
//
// [Build] runs the project's vite.config and returns the application as a file system,
// which [Result.Write] puts into the folder for the output. [FileServer] serves a finished
// build, and [NewServer] a project that is being worked on, with hot replacement.
package app

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"testing/fstest"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/build"
	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/output"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
)

// Options name a project, and override its configuration. The zero value builds the current folder.
type Options struct {
	Dir    string // the folder that has vite.config or index.html
	Config string // the configuration, if it is another file
	OutDir string

	Mode      string            // chooses the .env files; by default "production", or "development" for a server
	Base      string            // the URL at which the output is served
	Entries   []string          // pages, scripts and style sheets, as paths from Dir
	Aliases   map[string]string // from the first part of an import to a path from Dir, or to a package
	Skip      []string          // the plugins and settings to go on without
	SourceMap bool

	Environ   []string         // as from os.Environ, which is the default
	Compiler  compiler.Options // the settings for templates, and the limits
	TimeLimit time.Duration    // for each call of the configuration's code; 10 seconds by default

	// Plugins come before the project's own. They may resolve and load scripts and style sheets.
	Plugins []api.Plugin
}

func (o Options) internal(serves bool) build.Options {
	if o.Environ == nil {
		o.Environ = os.Environ()
	}
	return build.Options{
		Options: config.Options{
			Dir: o.Dir, File: o.Config, Serve: serves, Mode: o.Mode, Base: o.Base, OutDir: o.OutDir, Entries: o.Entries, Skip: o.Skip, Environ: o.Environ,
			TimeLimit: o.TimeLimit,
		},
		Aliases: o.Aliases, SourceMap: o.SourceMap, Compiler: o.Compiler, Plugins: o.Plugins,
	}
}

// A Result is a built application, and an [fs.FS] of its files. Those of the public folder are read when it is first opened.
type Result struct {
	Files    []File // sorted by name
	Warnings []Message
	OutDir   string // where Write puts them, as a path from the current folder if Options.Dir is one

	files  []output.File
	folder output.Folder
	unfit  error // why that cannot take them
	open   func() (fs.FS, error)
}

// File describes a file of the output.
type File struct {
	Name     string // with forward slashes
	Size     int64
	IsPublic bool // it is a copy from the public folder
}

// Build builds a project in memory. If the project has errors, the error is an [*Error].
func Build(ctx context.Context, opts Options) (*Result, error) {
	project, faults, err := build.Open(ctx, opts.internal(false))
	if err != nil {
		return nil, err
	}
	defer project.Close()
	places := newPlaces(project, opts.Dir)
	if faults != nil {
		return nil, places.failure(faults, nil)
	}
	built := project.Build(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(built.Errors) > 0 {
		return nil, places.failure(built.Errors, built.Warnings)
	}

	settings := project.Config.Build
	r := &Result{Warnings: places.messages(built.Warnings, true), OutDir: cmp.Or(opts.OutDir, places.shown(settings.OutDir)), files: built.Files}
	for _, f := range built.Files {
		r.Files = append(r.Files, File{f.Name, f.Size, f.Source != ""})
	}
	for _, file := range project.Files {
		built.Inputs[file] = true
	}
	r.open, r.folder = sync.OnceValues(r.read), output.Folder{
		Dir: settings.OutDir, IsOwn: project.OwnsOutput(), Empty: settings.EmptyOutDir != nil && *settings.EmptyOutDir,
		IsInput: func(path string) bool { return built.Inputs[path] },
	}
	public, _ := build.Resolved(project.PublicDir) // one that cannot be read has failed the build
	isInPublic := project.PublicDir != "" && settings.CopyPublic && paths.IsWithin(settings.OutDir, public)
	if isInPublic || paths.IsWithin(project.Root, settings.OutDir) {
		r.unfit = fmt.Errorf("%s holds the project or its public files: choose another folder for the output", filepath.Clean(r.OutDir))
	}
	return r, nil
}

// Open implements [fs.FS].
func (r *Result) Open(name string) (fs.File, error) {
	files, err := r.open()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return files.Open(name)
}

func (r *Result) read() (fs.FS, error) {
	files := fstest.MapFS{}
	for _, f := range r.files {
		data, err := f.Read()
		if err != nil {
			return nil, err
		}
		files[f.Name] = &fstest.MapFile{Data: data, Mode: 0o444}
	}
	return files, nil
}

// Write puts the files into OutDir, and removes those of an earlier build. After an error, or if
// ctx ends, the folder is as it was. Outside the project's own, it overwrites only what a build has written.
func (r *Result) Write(ctx context.Context) error {
	if r.unfit != nil {
		return r.unfit
	}
	return r.folder.Write(ctx, r.files)
}
