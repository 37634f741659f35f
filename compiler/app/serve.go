package app

import (
	"context"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed reload.js
var reloadScript string

const reloadName = "vuelex-reload"

// Events tell of what a server does.
type Events struct {
	Listening func(url string)
	Built     func(r *Result, took time.Duration)
}

// server has esbuild watch, serve and tell the browser of changes. All that esbuild is given to bundle
// is the script that reloads the page, and loading that builds the application into a temporary folder.
type server struct {
	Events
	project *Project
	site    string // the folder of the base

	// esbuild runs one build at a time.
	latest api.OnLoadResult
	stamps map[string]stamp
}

// stamp tells whether a file or a folder has changed. That of a missing one is zero.
type stamp struct {
	size    int64
	changed time.Time
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime()}
}

// Serve serves a development build on loopback until ctx ends, at any free port if that is 0.
// It builds again after each change.
func Serve(ctx context.Context, opts Options, port int, events Events) error {
	opts.Development, opts.SourceMap = true, true
	project, err := Open(opts)
	if err != nil {
		return err
	}
	base, _ := url.Parse(strings.TrimPrefix(project.Base, ".")) // Open has checked it
	base = &url.URL{Path: strings.TrimSuffix(path.Clean(base.Path), "/") + "/"}
	project.Base = base.EscapedPath()
	root, err := os.MkdirTemp("", "vuelex-serve-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)

	// Until a build succeeds, there is an empty page for its errors.
	s := &server{Events: events, project: project, site: filepath.Join(root, base.Path)}
	if err := s.write(&Result{Files: []File{{Name: pageName, Contents: []byte("<!doctype html>")}}, inputs: new(inputs)}); err != nil {
		return err
	}
	esbuild, refusal := api.Context(api.BuildOptions{
		EntryPoints: []string{reloadName}, Outfile: filepath.Join(root, reloadName+".js"), AbsWorkingDir: root,
		Plugins: []api.Plugin{{Name: reloadName, Setup: s.setUp}},
	})
	if refusal != nil {
		return refusal
	}
	defer esbuild.Dispose()
	if port == 0 {
		port = -1 // to esbuild, 0 is a port from 8000 on
	}
	const loopback = "127.0.0.1"
	served, err := esbuild.Serve(api.ServeOptions{Host: loopback, Port: port, Servedir: root, Fallback: filepath.Join(s.site, pageName)})
	if err != nil {
		return err
	}
	esbuild.Rebuild()
	s.Listening(fmt.Sprintf("http://%s:%d%s", loopback, served.Port, project.Base))
	if err := esbuild.Watch(api.WatchOptions{}); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func (s *server) setUp(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: reloadName, Namespace: ownNamespace}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(api.OnLoadArgs) (api.OnLoadResult, error) { return s.load(), nil })
}

// load builds the application unless nothing has changed, as is usual when a request is the cause.
func (s *server) load() api.OnLoadResult {
	for s.stamps == nil || s.isStale() {
		s.build()
	}
	return s.latest
}

func (s *server) isStale() bool {
	for path, was := range s.stamps {
		if now := stampOf(path); now.size != was.size || !now.changed.Equal(was.changed) {
			return true
		}
	}
	return false
}

func (s *server) build() {
	began := time.Now()
	r := s.project.Build()
	if len(r.Errors) == 0 {
		if err := s.write(r); err != nil {
			r.Errors = append(r.Errors, api.Message{Text: err.Error()})
		}
	}
	var frames strings.Builder
	if len(r.Errors) > 0 {
		s.watchAllFolders(r.inputs)
		_ = r.WriteMessages(&frames, false) // a Builder takes all
	}
	s.Built(r, time.Since(began))

	// The script changes with the application, and that is what esbuild tells the browser of.
	version, _ := os.ReadFile(filepath.Join(s.site, ledgerName))
	script := fmt.Sprintf("%s\nshow(%s, %s)", reloadScript, quote(frames.String()), quote(hash(version)))
	files := slices.DeleteFunc(slices.Collect(maps.Keys(r.inputs.files)), isInstalled)
	r.inputs.addDirs(s.project.Dir)
	dirs := slices.Collect(maps.Keys(r.inputs.dirs))
	s.latest = api.OnLoadResult{Contents: &script, WatchFiles: files, WatchDirs: dirs}

	s.stamps = map[string]stamp{}
	for _, path := range files {
		now := stampOf(path)
		if now.changed.After(began) && now.changed.Before(time.Now()) {
			now.size = -1 // it was saved during the build, which may have read it earlier
		}
		s.stamps[path] = now
	}
	for _, path := range dirs {
		s.stamps[path] = stampOf(path)
	}
}

// watchAllFolders is for a failed build, which a new file anywhere may mend.
func (s *server) watchAllFolders(in *inputs) {
	in.addDirs(filepath.Join(s.project.Dir, "node_modules"))
	_ = filepath.WalkDir(s.project.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil // one that cannot be read cannot be watched
		}
		if path != s.project.Dir && isSkipped(entry.Name()) {
			return filepath.SkipDir
		}
		in.addDirs(path)
		return nil
	})
}

func isSkipped(name string) bool { return name == "node_modules" || strings.HasPrefix(name, ".") }

func (s *server) write(r *Result) error {
	for i, f := range r.Files {
		if f.Name == pageName {
			r.Files[i].Contents = fmt.Appendf(slices.Clip(f.Contents), "<script type=\"module\" src=\"/%s.js\"></script>\n", reloadName)
		}
	}
	return s.project.Write(r, s.site)
}
