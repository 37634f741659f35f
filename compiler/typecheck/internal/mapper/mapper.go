// Package mapper is the content mapper through which TypeScript 7.1 reads components.
// The protocol is that of schemas/contentmapper.schema.json in TypeScript's package.
package mapper

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/virtual"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/vueopts"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
)

// Options are what a driver of TypeScript tells the mapper, in its entry of "contentMappers".
// Without Notes the mapper reads the project's own configuration, and reports through TypeScript.
type Options struct {
	Settings vueopts.Settings `json:"settings"`
	Limits   tree.Limits      `json:"limits"`
	Skip     []string         `json:"skip"` // the plugins, options and kinds of block that may go unchecked

	// Unparsed has the components in which TypeScript has found a syntax error that the mapper has not.
	Unparsed []string `json:"unparsed,omitempty"`

	// Undeclared has the components that are to export nothing, so that importing one is an error.
	Undeclared []string `json:"undeclared,omitempty"`

	// Notes names the file to which the mapper adds a Note, as a line of JSON, for each component that has one.
	Notes string `json:"notes"`
}

type server struct {
	connection
	helpers  string
	projects map[string]*Options
	notes    sync.Mutex
}

// Serve answers TypeScript until the input ends. Dir is the folder that WritePackage has filled.
func Serve(in io.Reader, out io.Writer, dir string) error {
	s := &server{connection: connection{in: bufio.NewReaderSize(in, 64<<10), out: out}, helpers: HelpersFile(dir), projects: map[string]*Options{}}
	if err := refreshHelpers(dir); err != nil {
		return err
	}
	var working sync.WaitGroup
	jobs := make(chan job)
	for range runtime.GOMAXPROCS(0) {
		working.Go(func() { s.work(jobs) })
	}
	for {
		r, err := s.read()
		if err != nil {
			close(jobs)
			working.Wait()
			if errors.Is(err, io.EOF) {
				err = nil
			}
			return cmp.Or(err, s.err)
		}
		p := s.projects[r.Params.ProjectHandle]
		if r.Method != "transform" || p == nil {
			result, err := s.handle(r.Method, r.Params)
			text, _ := json.Marshal(result)
			s.answer(r, text, err)
			continue
		}
		jobs <- job{r, p}
	}
}

// A job is a request for a transform.
type job struct {
	*request
	project *Options
}

func (s *server) work(jobs <-chan job) {
	var (
		generator virtual.Generator
		result    []byte
	)
	for j := range jobs {
		out, err := s.transform(&generator, j.project, j.Params.FileName, j.Params.Content)
		result = out.appendJSON(result[:0])
		s.answer(j.request, result, err)
	}
}

// parameters has those of all methods.
type parameters struct {
	ProjectHandle, ConfigFileName string
	FileName, Content             string
	Options                       Options
}

func (s *server) handle(method string, params parameters) (any, error) {
	switch method {
	case "initialize":
		return map[string]string{"positionEncoding": "utf-8", "diagnosticSource": "vuelex"}, nil
	case "openProject":
		return s.open(params)
	case "closeProject":
		delete(s.projects, params.ProjectHandle)
		return nil, nil
	case "transform":
		return nil, fmt.Errorf("no project %q is open", params.ProjectHandle)
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

// open tells TypeScript what the modules depend on, so that it makes them anew when that changes.
func (s *server) open(params parameters) (any, error) {
	p, watched := &params.Options, []string{}
	var unsupported []string
	if p.Notes == "" && params.ConfigFileName != "" {
		config, read, err := tsconfig.System{}.Load(tsconfig.System{}.Name(params.ConfigFileName))
		if err != nil {
			return nil, err
		}
		p.Settings, watched = vueopts.Of(config), read
		unsupported = p.Settings.Unsupported()
	}
	s.projects[params.ProjectHandle] = p
	settings, err := json.Marshal(p.Settings)
	identity := sha256.Sum256(fmt.Append(settings, virtual.Helpers, OwnIdentity()))
	problems := []any{}
	for _, name := range unsupported {
		if !slices.Contains(p.Skip, name) {
			problems = append(problems, map[string]any{"path": []string{}, "code": uncheckedCode, "messageText": skipHint(name, "vueCompilerOptions has "+name)})
		}
	}
	return map[string]any{"configIdentity": fmt.Sprintf("%x", identity), "watchedFiles": watched, "optionDiagnostics": problems}, err
}
