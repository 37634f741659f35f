// Campaign runs each native fuzz target in turn, for a given time in all, and
// ends with a table. Run it from the top of the module.
//
// The corpus is the one that go test -fuzz keeps, so it carries over. A failure
// is minimised and saved under fuzz/testdata, where go test runs it from then on.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

const (
	packageDir  = "fuzz"
	packagePath = "github.com/vuelex/vuelex/fuzz"
)

func main() {
	total := flag.Duration("time", 10*time.Minute, "how long to fuzz, over all targets")
	only := flag.String("targets", ".", "a regular expression that chooses among the targets")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("campaign: ")
	if err := run(*total, *only); err != nil {
		log.Fatal(err)
	}
}

// campaign is a test binary that is built for fuzzing.
type campaign struct {
	binary string
	corpus string // has a folder for each target
	env    []string
}

func run(total time.Duration, only string) error {
	dir, err := os.MkdirTemp("", "vuelex-campaign-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	c, err := build(filepath.Join(dir, "fuzz.test"))
	if err != nil {
		return err
	}
	listing, err := output(exec.Command(c.binary, "-test.list", only))
	if err != nil {
		return err
	}
	targets := slices.DeleteFunc(strings.Fields(listing), func(name string) bool { return !strings.HasPrefix(name, "Fuzz") })
	if len(targets) == 0 {
		return fmt.Errorf("no target matches %q", only)
	}

	var report strings.Builder
	table, failures := tabwriter.NewWriter(&report, 0, 0, 2, ' ', 0), 0
	_, _ = fmt.Fprintln(table, "target\texecutions\tnew inputs\tcorpus\trules that the corpus fires\tresult")
	for i, target := range targets {
		fmt.Printf("== %s (%d of %d)\n", target, i+1, len(targets))
		r := c.fuzz(target, max(total/time.Duration(len(targets)), time.Second))
		inputs, err := readCorpus(filepath.Join(c.corpus, target))
		if err != nil {
			return err
		}
		if r.err != nil {
			failures++
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n", target, r.executions, r.found, len(inputs), coverage(target, inputs), r)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Print("\n", report.String())
	if failures > 0 {
		return fmt.Errorf("%d of %d targets failed", failures, len(targets))
	}
	return nil
}

func build(binary string) (*campaign, error) {
	cache, err := output(exec.Command("go", "env", "GOCACHE"))
	if err != nil {
		return nil, err
	}
	if _, err := output(exec.Command("go", "test", "-c", "-fuzz", ".", "-o", binary, "./"+packageDir)); err != nil {
		return nil, err
	}
	c := &campaign{binary, filepath.Join(strings.TrimSpace(cache), "fuzz", packagePath), os.Environ()}
	if _, err := exec.LookPath("node"); err == nil {
		c.env = append(c.env, "VUELEX_ORACLE=1")
	}
	return c, nil
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(text), nil
}

// result is what the fuzzer has said of one target.
type result struct {
	executions, found string
	skipped           bool
	saved             string // the failing input's file, inside packageDir
	err               error
}

func (r result) String() string {
	switch {
	case r.saved != "":
		return "FAILED on " + filepath.Join(packageDir, r.saved)
	case r.err != nil:
		return "FAILED: " + r.err.Error()
	case r.skipped:
		return "skipped: needs Node"
	case r.executions == "0":
		return "too little time to get past the corpus"
	}
	return "ok"
}

// fuzz runs a target. Go gives the same effort to minimising a new input as a
// failing one, so the run allows little, and a failure is then given a second run.
func (c *campaign) fuzz(target string, duration time.Duration) result {
	r := c.start(target, duration, "50x")
	if r.saved == "" {
		return r
	}
	// Go minimises what fails in its corpus, but not what fails in testdata.
	saved, queued := filepath.Join(packageDir, r.saved), filepath.Join(c.corpus, target, "0-failing")
	failing, err := os.ReadFile(saved)
	if err != nil || os.WriteFile(queued, failing, 0o666) != nil || os.Remove(saved) != nil {
		return r
	}
	defer func() { _ = os.Remove(queued) }() // if it stays, the next run only finds the failure again
	if again := c.start(target, 2*time.Minute, "30s"); again.saved != "" {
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

func (c *campaign) start(target string, duration time.Duration, minimising string) result {
	r := result{executions: "0", found: "0"}
	cmd := exec.Command(c.binary, "-test.v", "-test.run=^$", "-test.fuzz=^"+target+"$", "-test.fuzzcachedir="+c.corpus,
		"-test.fuzztime="+duration.String(), "-test.fuzzminimizetime="+minimising)
	cmd.Dir, cmd.Env = packageDir, c.env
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
			r.saved = m[1]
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
