package hot

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/vuelex/vuelex/compiler/app/internal/build"
	"github.com/vuelex/vuelex/compiler/app/internal/output"
	"github.com/vuelex/vuelex/compiler/app/internal/proxy"
	"github.com/vuelex/vuelex/compiler/app/internal/site"
)

//go:embed client.js
var clientScript []byte

// These lie beside build.StartPath.
const (
	clientPath  = "@vuelex/client.js"
	updatesPath = "@vuelex/updates"
)

// viteClientPath is asked for by the pages of a back end that was made for Vite. An entry brings our own client.
const viteClientPath = "@vite/client"

// routes has what a request needs of the settings.
type routes struct {
	mutex sync.Mutex
	table
}

type table struct {
	base    string // as a URL
	headers map[string]string
	proxy   *proxy.Proxy
}

func (r *routes) set(p *build.Project, failed func(error)) {
	r.close()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.table = table{p.Base.URL, p.Server.Headers, proxy.New(p.Server.Proxy, failed)}
}

func (r *routes) get() table {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.table
}

func (r *routes) close() {
	if p := r.get().proxy; p != nil {
		p.Close()
	}
}

func isLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	host = strings.ToLower(strings.Trim(host, "[]"))
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsLoopback()
}

// isTrusted keeps a page from elsewhere from reading the project, also through a name that leads to this machine.
func isTrusted(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		return err == nil && isLoopback(u.Host) && isLoopback(r.Host)
	}
	return isLoopback(r.Host) && (r.Header.Get("Sec-Fetch-Site") != "cross-site" || r.Header.Get("Sec-Fetch-Mode") == "navigate")
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !isTrusted(r) {
		http.Error(w, "the server for development answers only to localhost", http.StatusForbidden)
		return
	}
	t := s.routes.get()
	base, _ := url.PathUnescape(t.base) // it was made by escaping
	name, isInside := strings.CutPrefix(r.URL.Path, base)
	if !strings.HasPrefix(name, path.Dir(clientPath)+"/") && t.proxy.Forward(w, r) {
		return
	}
	for key, value := range t.headers {
		w.Header().Set(key, value)
	}
	if origin := r.Header.Get("Origin"); origin != "" { // a back end on another port may write the page
		w.Header().Set("Access-Control-Allow-Origin", origin)
	}
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case !isInside && (r.URL.Path == "/" || r.URL.Path+"/" == base):
		http.Redirect(w, r, t.base, http.StatusFound)
	case !isInside || r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.NotFound(w, r)
	case name == updatesPath:
		s.serveUpdates(w, r)
	case name == viteClientPath:
		site.Serve(w, r, clientPath, time.Time{}, strings.NewReader(""))
	default:
		if url := s.entryURL(name); url != "" {
			http.Redirect(w, r, url, http.StatusFound)
		} else {
			s.serveFile(w, r, name, t.base)
		}
	}
}

// entryURL returns where the script of an entry is, which a back end's page names by its source, or "".
func (s *Server) entryURL(name string) string {
	if name == clientPath {
		return ""
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if g := s.latest(); g == nil || g.Starts[name] == "" {
		return ""
	}
	s.catchUp()
	return s.latest().Starts[name]
}

func (s *Server) serveFile(w http.ResponseWriter, r *http.Request, name, base string) {
	f, err := s.find(r, name, base)
	if err == nil && f.Source != "" {
		var file *os.File
		if file, err = os.Open(f.Source); err == nil {
			defer file.Close()
			site.Serve(w, r, f.Name, time.Time{}, file)
			return
		}
	}
	if err != nil || f.Name == "" {
		http.NotFound(w, r)
		return
	}
	site.Serve(w, r, f.Name, time.Time{}, bytes.NewReader(f.Contents))
}

// find returns only what a build has made or taken. One without a name is missing.
func (s *Server) find(r *http.Request, name, base string) (output.File, error) {
	if name == clientPath {
		return output.File{Name: name, Contents: clientScript}, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if name == build.StartPath {
		return output.File{Name: name, Contents: s.startScript(r.URL.Query())}, nil
	}
	latest := s.latest()
	if latest == nil { // there is an empty page for the errors
		if name != "" && !site.IsNavigation(r) {
			return output.File{}, nil
		}
		return output.File{Name: "index.html", Contents: fmt.Appendf(nil, `<!doctype html><script type="module" src="%s"></script>`, base+build.StartPath)}, nil
	}
	if !site.HasHash(name) {
		name = site.Find(r, name, func(name string) bool { return latest.files[name].Name != "" })
		if f := latest.files[name]; f.Name != "" && f.Source == "" && !strings.HasSuffix(name, ".map") {
			s.catchUp()
		}
	}
	for _, g := range slices.Backward(s.builds) {
		if f, ok := g.files[name]; ok {
			return f, nil
		}
		if sourceMap := g.Maps[name]; sourceMap != nil {
			text, err := sourceMap()
			return output.File{Name: name, Contents: []byte(text)}, err
		}
	}
	return output.File{}, nil
}

func (s *Server) generation(id string) *generation {
	if i := slices.IndexFunc(s.builds, func(g *generation) bool { return g.ID == id }); i >= 0 {
		return s.builds[i]
	}
	return nil
}

func (s *Server) startScript(query url.Values) []byte {
	state := map[string]any{"build": "", "roots": struct{}{}, "sheets": struct{}{}, "lazy": struct{}{}}
	if g := s.generation(query.Get("build")); g != nil {
		state = map[string]any{"build": g.ID, "roots": g.Roots, "sheets": g.Sheets, "lazy": g.Lazy}
	}
	arguments, _ := json.Marshal([]any{state, query.Get("root")}) // they hold only strings
	return fmt.Appendf(nil, "import { start } from './%s'\nstart(...%s)\n", path.Base(clientPath), arguments)
}

// A client is an open page.
type client struct {
	build    string
	isBehind bool // it has missed an update
	messages chan []byte
	drop     context.CancelFunc
}

type message struct {
	*build.Update
	Errors string `json:"errors,omitempty"`
}

// broadcast sends an update, or with nil the errors that stand.
func (s *Server) broadcast(u *build.Update) {
	data, _ := json.Marshal(message{u, s.overlay}) // it holds only strings and flags
	for c := range s.clients {
		s.send(c, data)
	}
}

func (s *Server) send(c *client, data []byte) {
	if c.isBehind && s.overlay == "" {
		data = []byte(`{"reload":true}`)
	}
	select {
	case c.messages <- data:
	default:
		c.drop() // it reloads when it connects again
	}
}

func (s *Server) serveUpdates(w http.ResponseWriter, r *http.Request) {
	connection, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // isTrusted has seen the origin
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = connection.CloseNow() }()
	const backlog = 64
	ctx, drop := context.WithCancel(connection.CloseRead(s.ctx))
	defer drop()
	c := &client{build: r.URL.Query().Get("build"), messages: make(chan []byte, backlog), drop: drop}

	s.mutex.Lock()
	g := s.generation(c.build)
	s.clients[c], c.isBehind = true, g == nil || g.epoch != s.epoch
	greeting, _ := json.Marshal(message{Errors: s.overlay})
	s.send(c, greeting)
	s.mutex.Unlock()
	defer func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.clients, c)
	}()
	for {
		select {
		case <-ctx.Done():
			return
		case data := <-c.messages:
			if connection.Write(ctx, websocket.MessageText, data) != nil {
				return
			}
		}
	}
}
