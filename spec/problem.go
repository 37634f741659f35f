package spec

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Problem is what a check found wrong with a spec.
type Problem struct {
	Check   string // the check's name, such as "dead-rule"
	File    string // of the declaration; empty for the spec as a whole
	Line    int
	Message string
}

// Error returns "file.go:line: message (check)".
func (p Problem) Error() string {
	if p.File == "" {
		return fmt.Sprintf("%s (%s)", p.Message, p.Check)
	}
	return fmt.Sprintf("%s: %s (%s)", machine.Pos{File: p.File, Line: p.Line}, p.Message, p.Check)
}

// Problems is the error of a spec that fails its checks.
type Problems []Problem

// Error returns the problems, one a line.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

func problems(found []machine.Problem) Problems {
	var list Problems
	for _, p := range found {
		list = append(list, Problem{p.Check, p.Pos.File, p.Pos.Line, p.Message})
	}
	return list
}
