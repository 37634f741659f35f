package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/vuelex/vuelex/fuzz/internal/corpus"
)

// target is a fuzz target in a test binary that is built for fuzzing.
type target struct {
	name, dir, binary string
	cache             string // has a corpus for each target of the package
	env               []string
}

func (t target) corpus() string { return filepath.Join(t.cache, t.name) }

func (t target) command(args ...string) *exec.Cmd {
	cmd := exec.Command(t.binary, args...)
	cmd.Dir, cmd.Env = t.dir, slices.Clip(t.env)
	return cmd
}

// coverage asks the binary how many rules the corpus fires, which only a target that is about a spec can tell.
func (t target) coverage() string {
	cmd := t.command("-test.run=^" + t.name + "$")
	cmd.Env = append(cmd.Env, corpus.Variable+"="+t.corpus())
	out, _ := cmd.Output() // the table has the target's failure already
	for line := range strings.Lines(string(out)) {
		if answer, ok := strings.CutPrefix(line, corpus.Prefix); ok {
			return strings.TrimSpace(answer)
		}
	}
	return "-"
}

// result is what the fuzzer has said of one target.
type result struct {
	executions, found string
	skipped           bool
	saved             string // the failing input's file
	err               error
}

func (r result) String() string {
	switch {
	case r.saved != "":
		return "FAILED on " + r.saved
	case r.err != nil:
		return "FAILED: " + r.err.Error()
	case r.skipped:
		return "skipped"
	case r.executions == "0":
		return "too little time to get past the corpus"
	}
	return "ok"
}

// fuzz runs a target. Go gives the same effort to minimising a new input as a
// failing one, so the run allows little, and a failure is then given a second run.
func (t target) fuzz(duration time.Duration) result {
	r := t.start(duration, "50x")
	if r.saved == "" {
		return r
	}
	// Go minimises what fails in its corpus, but not what fails in testdata.
	saved, queued := r.saved, filepath.Join(t.corpus(), "0-failing")
	failing, err := os.ReadFile(saved)
	if err != nil || os.WriteFile(queued, failing, 0o666) != nil || os.Remove(saved) != nil {
		return r
	}
	defer func() { _ = os.Remove(queued) }() // if it stays, the next run only finds the failure again
	if again := t.start(2*time.Minute, "30s"); again.saved != "" {
		r.saved = again.saved
	} else {
		r.err = errors.Join(r.err, os.WriteFile(saved, failing, 0o666))
	}
	return r
}

var (
	progressLine = regexp.MustCompile(`execs: (\d+) .*new interesting: (\d+)`)
	savedLine    = regexp.MustCompile(`Failing input written to (\S+)`)
)

func (t target) start(duration time.Duration, minimising string) result {
	r := result{executions: "0", found: "0"}
	cmd := t.command("-test.v", "-test.run=^$", "-test.fuzz=^"+t.name+"$", "-test.fuzzcachedir="+t.cache,
		"-test.fuzztime="+duration.String(), "-test.fuzzminimizetime="+minimising)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return result{err: err}
	}
	cmd.Stderr = cmd.Stdout
	if r.err = cmd.Start(); r.err != nil {
		return r
	}
	timeUp := false
	lines := bufio.NewScanner(out)
	lines.Buffer(nil, 64<<20)
	for lines.Scan() {
		line := lines.Text()
		if !strings.HasPrefix(line, "=== ") {
			fmt.Println(line)
		}
		if m := progressLine.FindStringSubmatch(line); m != nil {
			r.executions, r.found = m[1], m[2]
		} else if m := savedLine.FindStringSubmatch(line); m != nil {
			r.saved = filepath.Join(t.dir, m[1])
		}
		r.skipped = r.skipped || strings.HasPrefix(line, "--- SKIP")
		timeUp = timeUp || strings.TrimSpace(line) == context.DeadlineExceeded.Error()
	}
	// By a race between its contexts, Go's fuzzer now and then takes the end of its own time for a failure.
	r.err = cmd.Wait()
	if timeUp && r.saved == "" {
		r.err = nil
	}
	return r
}
