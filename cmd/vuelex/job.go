package main

import (
	"errors"
	"io"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/batch"
	"github.com/vuelex/vuelex/internal/text/termtext"
	"github.com/vuelex/vuelex/internal/view/jsonw"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

// job is the work on one file. A worker keeps its job for the next file, and
// with it the parsers' memory. Nothing taken from source may outlive the file.
type job struct {
	*settings
	name, source string
	out          io.Writer

	treeParser tree.Parser
	sfcParser  sfc.Parser
	js         expressionMemory
}

// eachFile runs action on every file, on all cores. The action returns nil, the
// file's *tree.ErrorList once its result is written, or why it has no result.
func (a *app) eachFile(paths []string, action func(*job) error) error {
	a.limits = a.limits.WithDefaults()
	b := batch.Batch{Stdin: a.stdin, Out: a.stdout, MaxBytes: a.limits.InputBytes, Done: a.count}
	b.NewTask = func() batch.Task {
		j := &job{settings: &a.settings}
		return func(name, source string, out io.Writer) error {
			j.name, j.source, j.out = name, source, out
			return detach(action(j))
		}
	}
	err := b.Run(paths)
	if err == nil && a.totals.Checked+a.totals.Refused == 0 {
		a.complain("found no .vue files")
	}
	return err
}

// detach cuts an action's error loose from the memory that the next file reuses.
func detach(err error) error {
	list, refusal := syntaxErrors(err)
	if err == nil || refusal != nil {
		return refusal
	}
	return &tree.ErrorList{Omitted: len(list.Diagnostics) + list.Omitted}
}

func (a *app) count(name string, err error, flush func()) {
	list, err := syntaxErrors(err)
	if err != nil {
		a.totals.Refused++
		flush()
		a.complain(termtext.Line(name + ": " + err.Error()))
		return
	}
	a.totals.Checked++
	if n := len(list.Diagnostics) + list.Omitted; n > 0 {
		a.totals.Faulty++
		a.totals.Errors += n
	}
}

// syntaxErrors splits a parser's error into its diagnostics, which come with a
// result, and any other error, which comes instead of one.
func syntaxErrors(err error) (tree.ErrorList, error) {
	if err == nil {
		return tree.ErrorList{}, nil
	}
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		return *list, nil
	}
	return tree.ErrorList{}, err
}

// fileMode returns what the file is read as.
func (j *job) fileMode() tree.Mode {
	switch {
	case j.mode != nil:
		return *j.mode
	case batch.IsComponent(j.name):
		return tree.SFC
	}
	return tree.HTML
}

// treeOptions returns the flags as options for Vue 3's parser.
func (j *job) treeOptions() tree.Options {
	opts := tree.Options{
		Mode:         j.fileMode(),
		Whitespace:   j.whitespace,
		DropComments: !j.keepsComments(),
		Delimiters:   j.delimiters,
		Limits:       j.limits,
	}
	if j.expressions {
		j.checkExpressions(&opts)
	}
	return opts
}

// openJSON starts the file's line of JSON. The caller ends it with w.Close('}').End().
func (j *job) openJSON() *jsonw.Writer {
	return jsonw.New(j.out, j.source).Open('{').Key("file").String(j.name)
}
