package app

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/vuelex/vuelex/compiler/app/internal/build"
	"github.com/vuelex/vuelex/compiler/app/internal/hot"
	"github.com/vuelex/vuelex/internal/base/termtext"
)

// A Server serves a project that is being worked on. After each save it updates the pages that are open.
//
// It takes the whole path of a request, with the base, and answers only requests to localhost.
type Server struct {
	Base       string // the path of the application, such as "/"
	Port       int    // the one that the configuration asks for, or 0
	StrictPort bool   // no other will do

	hot *hot.Server
}

// An Event is something that a server has done.
type Event struct {
	Outcome          Outcome
	Files            []string // whose change has caused it
	Took             time.Duration
	Errors, Warnings []Message
}

// Outcome tells events apart.
type Outcome string

// The outcomes.
const (
	Built     Outcome = "built"     // with no change as the cause, as at the start
	Updated   Outcome = "updated"   // the pages have got the change, and keep running
	Reloaded  Outcome = "reloaded"  // they have been loaded again
	Unchanged Outcome = "unchanged" // the change makes no difference to them
	Failed    Outcome = "failed"    // they show the errors
	NoAnswer  Outcome = "no answer" // a back end of the proxy has given none, and Errors says why
)

// String returns the event in one line, without its messages.
func (e Event) String() string {
	if e.Outcome == NoAnswer {
		return termtext.Line(e.Errors[0].Text)
	}
	line := fmt.Sprintf("%s in %v", e.Outcome, e.Took.Round(time.Millisecond))
	switch len(e.Files) {
	case 0:
		return line
	case 1:
		return termtext.Path(e.Files[0]) + ": " + line
	}
	return fmt.Sprintf("%s and %d more: %s", termtext.Path(e.Files[0]), len(e.Files)-1, line)
}

// NewServer reads a project's configuration, and begins to build and to watch it, until ctx ends or the server is closed.
// Requests wait for that build. report, which may be nil, may be called from several goroutines, and must not wait for the server.
func NewServer(ctx context.Context, opts Options, report func(Event)) (*Server, error) {
	if report == nil {
		report = func(Event) {}
	}
	settings := opts.internal(true)
	project, faults, err := build.Open(ctx, settings)
	if err != nil {
		return nil, err
	}
	if faults != nil {
		return nil, newPlaces(project, opts.Dir).failure(faults, nil)
	}
	s := &Server{Base: project.Base.URL, Port: project.Server.Port, StrictPort: project.Server.StrictPort}
	s.hot, err = hot.Start(ctx, project, settings, hot.Hooks{
		ProxyFailed: func(err error) { report(Event{Outcome: NoAnswer, Errors: []Message{{Text: err.Error()}}}) },
		Built: func(built hot.Event) string {
			event := newEvent(built, opts.Dir)
			report(event)
			var overlay strings.Builder
			for _, m := range event.Errors {
				overlay.WriteString(m.Frame(false))
			}
			return overlay.String()
		},
	})
	if err != nil {
		return nil, err
	}
	return s, nil
}

func newEvent(built hot.Event, givenDir string) Event {
	places := newPlaces(built.Project, givenDir)
	e := Event{Outcome: Updated, Took: built.Took, Errors: places.messages(built.Errors, false), Warnings: places.messages(built.Warnings, true)}
	for _, file := range built.Files {
		e.Files = append(e.Files, places.shown(file))
	}
	switch u := built.Update; {
	case len(e.Errors) > 0:
		e.Outcome = Failed
	case u == nil || u.IsEmpty() && e.Files == nil:
		e.Outcome = Built
	case u.Reload:
		e.Outcome = Reloaded
	case u.IsEmpty():
		e.Outcome = Unchanged
	}
	return e
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.hot.ServeHTTP(w, r) }

// Close stops the server's work, and waits for that.
func (s *Server) Close() error { return s.hot.Close() }
