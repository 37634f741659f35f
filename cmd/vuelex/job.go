package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/batch"
	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
	"github.com/vuelex/vuelex/tree/vue2"
)

// job is the work on one file. A worker keeps its job for the next file, and
// with it the parsers' memory. Nothing taken from source may outlive the file.
type job struct {
	*settings
	name, source string
	out          io.Writer
	limits       tree.Limits    // the flags' limits, which carry the file's account
	warnings     tree.ErrorList // see warn
	unchecked    []report.Block // the blocks that check could not read

	meter      budget.Meter
	treeParser tree.Parser
	sfcParser  sfc.Parser
	vue2       vue2.Compiler
	scripts    script.Reader
	compiler   compiler.Compiler
	js         expressionMemory
	json       jsonw.Writer
}

// eachFile runs action on every file, on all cores. The action returns nil, the
// file's *tree.ErrorList once its result is written, or why it has no result.
func (a *app) eachFile(paths []string, action func(*job) error) error {
	a.limits, a.project = a.limits.WithDefaults(), script.NewProject(nil)
	b := batch.Batch{Stdin: a.stdin, Out: a.stdout, MaxBytes: a.limits.InputBytes, MaxMemory: a.limits.MemoryBytes, Done: a.count}
	b.NewTask = func() batch.Task {
		j := &job{settings: &a.settings}
		return func(file batch.File) error { return j.outcome(j.run(file, action)) }
	}
	err := b.Run(paths)
	if err == nil && a.totals.Checked+a.totals.Refused == 0 {
		return errors.New("there is nothing to read: found no .vue files in " + termtext.Line(strings.Join(paths, ", ")))
	}
	return err
}

// run calls action within the limit on memory, of which the source is a part.
func (j *job) run(file batch.File, action func(*job) error) (err error) {
	j.name, j.source, j.out = file.Name, file.Source, file.Out
	j.limits, j.warnings, j.unchecked = j.settings.limits, tree.ErrorList{}, nil
	stage := j.meter.Begin(budget.In(&j.limits), j.limits.MemoryBytes)
	defer stage.End(&err)
	stage.Account.WaitPast(file.Share, file.WaitForMore)
	stage.Account.Spend(len(j.source))
	budget.SpendOn[int32](stage.Account, strings.Count(j.source, "\n")) // the index of lines, for positions
	return action(j)
}

// warn adds to the file's warnings, which leave the exit status alone. Check
// shows them, and an action that writes JSON does with report.Warnings.
func (j *job) warn(list tree.WarningList) {
	for _, d := range list.Warnings {
		j.warnings.Add(d, j.limits)
	}
	j.warnings.Omitted += list.OmittedWarnings
}

// tally is the outcome of a file with diagnostics. It has none of the memory that the next file reuses.
type tally struct {
	errors, warnings int
	unchecked        []string // the kinds of those blocks
}

func (t tally) Error() string { return fmt.Sprintf("%d errors and %d warnings", t.errors, t.warnings) }

// outcome turns an action's error into nil, a tally, or why the file has no result.
func (j *job) outcome(err error) error {
	list, refusal := syntaxErrors(err)
	found := tally{errors: len(list.Diagnostics) + list.Omitted, warnings: len(j.warnings.Diagnostics) + j.warnings.Omitted}
	for _, block := range j.unchecked {
		found.unchecked = append(found.unchecked, block.Kind())
	}
	if refusal != nil || found.errors+found.warnings+len(found.unchecked) == 0 {
		return refusal
	}
	return found
}

func (a *app) count(name string, err error, flush func()) {
	var found tally
	if err != nil && !errors.As(err, &found) {
		a.totals.Refused++
		flush()
		a.complain(termtext.Line(name + ": " + withRemedy(err)))
		return
	}
	a.totals.Checked++
	a.totals.Errors += found.errors
	a.totals.Warnings += found.warnings
	for _, kind := range found.unchecked {
		a.totals.Unchecked.Add(kind)
	}
	if found.errors > 0 {
		a.totals.Faulty++
	}
}

// withRemedy words a refusal.
func withRemedy(err error) string {
	if memory := (*budget.Error)(nil); errors.As(err, &memory) {
		return err.Error() + "; --max-memory sets that"
	}
	return err.Error()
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

// filename returns the name that imports are relative to. Standard input has none.
func (j *job) filename() string {
	if j.name == "-" {
		return ""
	}
	return j.name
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
		Mode:       j.fileMode(),
		Whitespace: j.whitespace,
		Comments:   j.commentsOption(),
		Delimiters: j.delimiters,
		Recover:    j.recover,
		Limits:     j.limits,
	}
	if j.expressions {
		j.checkExpressions(&opts)
	}
	return opts
}

// openJSON starts the file's line of JSON. The caller ends it with w.Close('}').End().
func (j *job) openJSON() *jsonw.Writer {
	return j.json.Reset(j.out, j.source).Open('{').Key("file").String(j.name)
}
