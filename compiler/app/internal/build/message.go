package build

import (
	"errors"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// messagesOf takes any error, or nil. One that has no place of its own is about the file.
func messagesOf(err error, file string) (messages []api.Message) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok && !errors.Is(err, tree.ErrLimit) {
		for _, each := range joined.Unwrap() {
			messages = append(messages, messagesOf(each, file)...)
		}
		return messages
	}
	if placed, ok := errors.AsType[*plugin.Error](err); ok && placed.File != "" {
		return []api.Message{{Text: placed.Text, Location: &api.Location{File: placed.File, Line: placed.Line, Column: max(placed.Column-1, 0)}}}
	}
	if err == nil {
		return nil
	}
	return []api.Message{{Text: err.Error(), Location: &api.Location{File: file}, Detail: err}}
}

// A text gives messages their place in it.
type text struct {
	name, source string
	lines        func() *lexer.Lines
}

func newText(name, source string) text {
	return text{name, source, sync.OnceValue(func() *lexer.Lines { return lexer.NewLines(source) })}
}

func (t text) message(at tree.Range, message string) api.Message {
	place := t.lines().Position(at.Start)
	return api.Message{Text: message, Location: &api.Location{
		File: t.name, Line: place.Line, Column: place.Column - 1, Length: at.Len(), LineText: t.lines().Line(place.Line).In(t.source),
	}}
}

func (r *run) fail(messages ...api.Message) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.Errors = append(r.Errors, messages...)
}

func (r *run) warn(messages ...api.Message) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.Result.Warnings = append(r.Result.Warnings, messages...)
}

// relocate leads the messages from the modules back to the files that those were made of.
func (r *run) relocate() {
	r.components.end(&api.BuildResult{Errors: r.Errors, Warnings: r.Result.Warnings})
	for _, list := range [...][]api.Message{r.Errors, r.Result.Warnings} {
		for _, message := range list {
			at := message.Location
			if at == nil {
				continue
			}
			switch m, _ := r.modules.Peek(at.File); {
			case m == nil:
			case m.origin != nil:
				if at.Line == 1 {
					at.Column += m.origin.Column
				}
				at.File, at.Line = m.origin.File, at.Line+m.origin.Line-1
			case m.File != "" && m.namespace == fileNamespace:
				at.File = m.File
			default:
				*at = api.Location{File: m.File}
			}
		}
	}
}

// relativeName has forward slashes, and no "./" at its start.
func relativeName(dir, file string) string {
	return strings.TrimPrefix(fileurl.Relative(dir, file), "./")
}
