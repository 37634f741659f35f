package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/tree"
)

// reportTypes writes a report, and adds it to the totals that decide the exit status.
func (a *app) reportTypes(found *typecheck.Report, as format, skip []string) error {
	totals, incomplete := report.Totals{Checked: found.Checked}, 0
	for _, file := range found.Files {
		name := shortName(file.Name)
		if file.Refusal != "" {
			totals.Refused++
			totals.Checked--
			a.complain(termtext.Line(name + ": " + file.Refusal))
			continue
		}
		var blocks []report.Block
		for _, part := range file.Unchecked {
			kind := part.Name
			if part.Tag != "" {
				block := report.Block{Tag: part.Tag, Lang: part.Lang, Src: part.Src, StartTag: part.StartTag}
				blocks, kind = append(blocks, block), block.Kind()
			}
			totals.Unchecked.Add(termtext.Line(kind))
			if !slices.Contains(skip, part.Name) {
				incomplete++
				a.complain(termtext.Line(fmt.Sprintf("%s: cannot check with %s; --skip %s goes on without it", name, kind, part.Name)))
			}
		}
		errors := len(file.Errors.Diagnostics) + file.Errors.Omitted
		totals.Errors += errors
		totals.Faulty += min(errors, 1)
		if errors+len(blocks) == 0 {
			continue
		}
		if err := a.writeTypeErrors(name, file, blocks, as); err != nil {
			return err
		}
	}
	a.totals.Faulty += totals.Faulty
	a.totals.Refused += totals.Refused + incomplete
	if as == formatJSON {
		return nil
	}
	_, err := fmt.Fprintln(a.stdout, totals)
	return err
}

func (a *app) writeTypeErrors(name string, file typecheck.File, blocks []report.Block, as format) error {
	if as != formatJSON { // whose messages have one line
		for i := range file.Errors.Diagnostics {
			d := &file.Errors.Diagnostics[i]
			lines := strings.Split(d.Message, "\n")
			for i := range lines {
				lines[i] = strings.TrimLeft(lines[i], " ")
			}
			d.Message = strings.Join(lines, " ")
		}
	}
	switch out := report.New(name, file.Source, file.Errors, tree.ErrorList{}).Without(blocks); as {
	case formatJSON:
		return out.JSON(a.stdout)
	case formatGitHub:
		return out.GitHub(a.stdout, os.Getenv("GITHUB_WORKSPACE"))
	default:
		return out.Text(a.stdout, a.colour)
	}
}

// progress keeps one line of a terminal up to date with a task and the time that has passed.
type progress struct {
	tasks chan string
	done  sync.WaitGroup
}

func startProgress(terminal io.Writer) *progress {
	p, began := &progress{tasks: make(chan string)}, time.Now()
	p.done.Go(func() {
		ticks := time.NewTicker(100 * time.Millisecond)
		defer ticks.Stop()
		task, width := "", 0
		for more := true; more; {
			select {
			case task, more = <-p.tasks:
			case <-ticks.C:
			}
			line := ""
			if task != "" {
				line = fmt.Sprintf("%s %.1fs", task, time.Since(began).Seconds())
			}
			width = max(width, len(line))
			_, _ = fmt.Fprintf(terminal, "\r%-*s\r", width, line) // the report will meet any failure again
		}
	})
	return p
}

func (p *progress) show(task string) { p.tasks <- task }

// stop leaves the line blank.
func (p *progress) stop() {
	close(p.tasks)
	p.done.Wait()
}
