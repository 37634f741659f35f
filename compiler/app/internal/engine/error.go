package engine

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// rejection is the reason of a promise that failed.
type rejection struct{ reason goja.Value }

func (rejection) Error() string { return "a promise was rejected" }

// explain gives what the code threw its place in the project's files.
func (e *Engine) explain(err error) error {
	var (
		thrown   goja.Value
		stack    string
		rejected rejection
		stopped  *goja.InterruptedError
		overflow *goja.StackOverflowError
		caught   *goja.Exception
	)
	switch {
	case errors.As(err, &stopped):
		return e.at(stopped.String(), fmt.Sprint(stopped.Value()))
	case errors.As(err, &overflow):
		return e.at(overflow.String(), fmt.Sprintf("calls are nested past the limit of %d", callDepthLimit))
	case errors.As(err, &rejected):
		thrown = rejected.reason
	case errors.As(err, &caught):
		thrown, stack = caught.Value(), framesOf(caught.Stack())
	default:
		return err
	}
	text := "an object was thrown"
	var cause error
	_ = e.vm.Try(func() { // its toString is the project's code too, and may throw
		if object, ok := thrown.(*goja.Object); ok {
			if own := object.Get("stack"); own != nil {
				stack = own.String() + stack
			}
			if wrapped := object.Get("value"); wrapped != nil {
				cause, _ = wrapped.Export().(error)
			}
		}
		text = strings.TrimPrefix(strings.TrimPrefix(thrown.String(), "GoError: "), "Error: ")
	})
	if placed := (*plugin.Error)(nil); errors.As(cause, &placed) && placed.File != "" {
		return cause
	}
	return e.at(stack, text)
}

func framesOf(frames []goja.StackFrame) string {
	var text strings.Builder
	for _, f := range frames {
		fmt.Fprintln(&text, f.Position())
	}
	return text.String()
}

// here returns the calls that are under way.
func (e *Engine) here() string { return framesOf(e.vm.CaptureCallStack(32, nil)) }

// at returns an error at the innermost call of a stack that is in the project's own code, or else in a package.
func (e *Engine) at(stack, text string) *plugin.Error {
	found := &plugin.Error{Text: text}
	for _, frame := range regexp.MustCompile(bundleName+`(\d+):(\d+):(\d+)`).FindAllStringSubmatch(stack, 64) {
		index, _ := strconv.Atoi(frame[1])
		line, _ := strconv.Atoi(frame[2])
		column, _ := strconv.Atoi(frame[3])
		e.mu.Lock()
		bundles := e.bundles
		e.mu.Unlock()
		if index >= len(bundles) {
			continue
		}
		file, line, column := bundles[index].source(line, column)
		isOwn := file != "" && !paths.IsInstalled(file)
		if isOwn || found.File == "" {
			found.File, found.Line, found.Column = file, line, column
		}
		if isOwn {
			break
		}
	}
	return found
}

// refuse notes the use of something that the engine lacks, unless the code is to go on without it.
func (e *Engine) refuse(name, what string) {
	if slices.Contains(e.opts.Skip, name) {
		return
	}
	err := e.at(e.here(), Refusal(name, what))
	const most = 20 // a loop may catch what is thrown
	if len(e.refused) < most && !slices.ContainsFunc(e.refused, func(other error) bool { return other.Error() == err.Error() }) {
		e.refused = append(e.refused, err)
	}
}

// Refusal returns the message for something that a build cannot do, and that has a name for --skip.
func Refusal(name, what string) string {
	if strings.ContainsAny(name, " *$'\"()[]") {
		name = strconv.Quote(name)
	}
	return what + "; --skip " + name + " goes on without it"
}
