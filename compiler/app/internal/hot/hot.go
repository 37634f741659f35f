// Package hot is the server for development. It watches a project, and keeps the pages that are open up to date.
//
// A change to a component, a script or a style sheet is compiled by itself, and sent. The whole project is built
// only if imports or files come or go, or when a page is next loaded. What differs from the last build is then sent.
package hot

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/build"
	"github.com/vuelex/vuelex/compiler/app/internal/output"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
)

// An Event is the first build, or what has come of a change.
type Event struct {
	Project          *build.Project
	Files            []string      // that have changed
	Update           *build.Update // nil for the first build, and with errors
	Took             time.Duration
	Errors, Warnings []api.Message
}

// Hooks are how a server tells of its work.
type Hooks struct {
	Built       func(Event) (overlay string) // it returns the errors as a page shows them
	ProxyFailed func(error)
}

// A Server is an http.Handler.
type Server struct {
	hooks   Hooks
	opts    build.Options
	watcher *watcher
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	routes routes // they have a lock of their own, so that the proxy never waits for a build

	mutex    sync.Mutex
	project  *build.Project
	isBroken bool // its settings have errors
	inputs   map[string]bool
	folders  map[string]bool
	builds   []*generation // the latest comes last
	clients  map[*client]bool
	epoch    int    // grows with each update
	overlay  string // of the errors that stand
	warned   map[string]bool
	told     []string // the files of the last event
	toldAt   time.Time
}

// A generation is a successful build. It is kept while a page that started from it is open.
type generation struct {
	*build.Graph
	files map[string]output.File
	epoch int
}

// Start takes over a project that has no errors in its settings, and begins its first build.
func Start(ctx context.Context, project *build.Project, opts build.Options, hooks Hooks) (*Server, error) {
	s := &Server{hooks: hooks, opts: opts, project: project, clients: map[*client]bool{}, inputs: map[string]bool{}, folders: map[string]bool{}}
	var err error
	if s.watcher, err = newWatcher(); err != nil {
		project.Close()
		return nil, err
	}
	s.ctx, s.stop = context.WithCancel(ctx)
	s.routes.set(project, hooks.ProxyFailed)
	s.mutex.Lock()
	s.running.Go(func() {
		s.watchProject()
		s.rebuild(Event{}, time.Now())
		s.mutex.Unlock()
		for changes := range s.watcher.changes(s.ctx) {
			s.mutex.Lock()
			s.take(changes)
			s.mutex.Unlock()
		}
	})
	return s, nil
}

// Close ends the build in hand, the watching and the channels to the pages.
func (s *Server) Close() error {
	s.stop()
	s.running.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.project.Close()
	s.routes.close()
	return s.watcher.Close()
}

func (s *Server) latest() *generation {
	if len(s.builds) == 0 {
		return nil
	}
	return s.builds[len(s.builds)-1]
}

func (s *Server) watchProject() {
	p := s.project
	s.watcher.addFiles(slices.Values(p.Files))
	if !s.isBroken {
		s.watcher.skipped = p.Config.Build.OutDir
		s.watcher.addTree(p.Root)
	}
}

// take acts on files that were written, made or removed.
func (s *Server) take(changes []change) {
	began := time.Now()
	var all, relevant []string
	var isStructural, isSetting, isPublic bool
	for _, c := range changes {
		all = append(all, c.path)
		setting, structural := s.isSetting(c), s.isStructural(c)
		if setting || structural || s.inputs[c.path] {
			relevant = append(relevant, c.path)
			isPublic = isPublic || !s.isBroken && s.project.PublicDir != "" && paths.IsWithin(c.path, s.project.PublicDir)
		}
		isSetting, isStructural = isSetting || setting, isStructural || structural
	}
	event := Event{Files: relevant}
	if isSetting || s.isBroken && relevant != nil {
		s.reopen(event, began)
		return
	}
	if s.isBroken {
		return
	}
	stale := s.project.Changed(all)
	if relevant == nil && stale == nil {
		return
	}
	if isStructural {
		s.project.Forget()
	} else if g := s.latest(); g != nil && s.overlay == "" {
		event.Update, event.Warnings = s.project.Patch(g.Graph, append(stale, relevant...))
		if event.Update != nil {
			s.publish(event, began)
			return
		}
	}
	if isPublic {
		event.Update = &build.Update{Reload: true}
	}
	s.rebuild(event, began)
}

// reopen reads the settings again.
func (s *Server) reopen(event Event, began time.Time) {
	project, faults, err := build.Open(s.ctx, s.opts)
	if err != nil {
		s.isBroken, event.Errors = true, []api.Message{{Text: err.Error()}}
		s.publish(event, began)
		return
	}
	s.project.Close()
	s.isBroken, event.Errors = faults != nil, faults
	if s.isBroken { // it may not have got to all files
		project.Files = append(project.Files, s.project.Files...)
		project.Files = slices.Compact(slices.Sorted(slices.Values(project.Files)))
	}
	s.project = project
	s.watchProject()
	if s.isBroken {
		s.publish(event, began)
		return
	}
	s.routes.set(project, s.hooks.ProxyFailed)
	s.rebuild(event, began)
}

func (s *Server) rebuild(event Event, began time.Time) {
	result := s.project.Build(s.ctx)
	if s.ctx.Err() != nil {
		return
	}
	event.Errors, event.Warnings = result.Errors, result.Warnings
	if len(result.Errors) > 0 { // it has not got to all files
		maps.Copy(result.Inputs, s.inputs)
		maps.Copy(result.Folders, s.folders)
		s.watcher.addModules(s.project.Dir)
	}
	s.inputs, s.folders = result.Inputs, result.Folders
	s.watcher.addFiles(maps.Keys(s.inputs))
	s.watcher.addFolders(maps.Keys(s.folders))
	if len(result.Errors) > 0 {
		event.Update = nil
		s.publish(event, began)
		return
	}

	next := &generation{Graph: result.Graph, files: map[string]output.File{}}
	for _, f := range result.Files {
		next.files[f.Name] = f
	}
	if last := s.latest(); last != nil && event.Update == nil {
		event.Update = build.Diff(last.Graph, next.Graph)
	}
	s.builds = append(s.builds, next)
	s.publish(event, began)
	next.epoch = s.epoch
	s.dropBuilds()
}

// dropBuilds also keeps the one before the latest, from which a page may be loading.
func (s *Server) dropBuilds() {
	const alwaysKept = 2
	inUse := map[string]bool{}
	for c := range s.clients {
		inUse[c.build] = true
	}
	for _, g := range s.builds[max(len(s.builds)-alwaysKept, 0):] {
		inUse[g.ID] = true
	}
	s.builds = slices.DeleteFunc(s.builds, func(g *generation) bool { return !inUse[g.ID] })
}

// publish tells the pages and the caller.
func (s *Server) publish(event Event, began time.Time) {
	// The notice of a save's last write may come after the file has been read.
	const echo = 20 * time.Millisecond
	if event.Update != nil && event.Update.IsEmpty() && s.overlay == "" && slices.Equal(event.Files, s.told) && began.Sub(s.toldAt) < echo {
		return
	}
	s.told, s.toldAt = event.Files, time.Now()
	if len(event.Errors) == 0 {
		s.overlay = ""
		if event.Update != nil && !event.Update.IsEmpty() {
			s.epoch++
		}
		s.broadcast(event.Update)
	}
	// A warning is told once.
	if s.warned == nil || len(s.warned) > 10_000 {
		s.warned = map[string]bool{}
	}
	event.Warnings = slices.DeleteFunc(event.Warnings, func(m api.Message) (told bool) {
		key := m.Text
		if m.Location != nil {
			key += m.Location.File + m.Location.LineText
		}
		told, s.warned[key] = s.warned[key], true
		return told
	})
	event.Project, event.Took = s.project, time.Since(began)
	s.overlay = s.hooks.Built(event)
	if s.overlay != "" {
		s.broadcast(nil)
	}
}

// catchUp builds the project if the pages that are open have got ahead of the latest build.
func (s *Server) catchUp() {
	if g := s.latest(); g != nil && g.epoch != s.epoch && s.overlay == "" && s.ctx.Err() == nil {
		s.rebuild(Event{}, time.Now())
	}
}
