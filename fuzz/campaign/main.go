// Campaign runs each native fuzz target of some packages in turn, for a given
// time in all, and ends with a table. It works in any module:
//
//	go run github.com/vuelex/vuelex/fuzz/campaign [-time 10m] [-targets REGEXP] [PACKAGE...]
//
// The packages are ./... unless you name others. The corpus is the one that
// go test -fuzz keeps, so it carries over. A failure is minimised and saved under
// its package's testdata, where go test runs it from then on.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"
)

func main() {
	total := flag.Duration("time", 10*time.Minute, "how long to fuzz, over all targets")
	only := flag.String("targets", ".", "a regular expression that chooses among the targets")
	flag.Parse()
	log.SetFlags(0)
	log.SetPrefix("campaign: ")
	packages := flag.Args()
	if len(packages) == 0 {
		packages = []string{"./..."}
	}
	if err := run(*total, *only, packages); err != nil {
		log.Fatal(err)
	}
}

func run(total time.Duration, only string, packages []string) error {
	scratch, err := os.MkdirTemp("", "vuelex-campaign-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	targets, err := findTargets(scratch, only, packages)
	if err != nil {
		return err
	}
	if len(targets) == 0 {
		return fmt.Errorf("no fuzz target in %s matches %q", strings.Join(packages, " "), only)
	}

	var report strings.Builder
	table, failures := tabwriter.NewWriter(&report, 0, 0, 2, ' ', 0), 0
	_, _ = fmt.Fprintln(table, "package\ttarget\texecutions\tnew inputs\tcorpus\trules that the corpus fires\tresult")
	for i, t := range targets {
		fmt.Printf("== %s in %s (%d of %d)\n", t.name, t.dir, i+1, len(targets))
		r := t.fuzz(max(total/time.Duration(len(targets)), time.Second))
		if r.err != nil {
			failures++
		}
		kept, _ := os.ReadDir(t.corpus()) // there is none until the fuzzer keeps an input
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\t%s\t%s\n", t.dir, t.name, r.executions, r.found, len(kept), t.coverage(), r)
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

// findTargets builds a test binary for each package that has targets, and lists those.
func findTargets(scratch, only string, packages []string) (targets []target, err error) {
	cache, err := output(exec.Command("go", "env", "GOCACHE"))
	if err != nil {
		return nil, err
	}
	const format = "{{.ImportPath}}\t{{.Dir}}{{range .TestGoFiles}}\t{{.}}{{end}}{{range .XTestGoFiles}}\t{{.}}{{end}}"
	listing, err := output(exec.Command("go", append([]string{"list", "-f", format}, packages...)...))
	if err != nil {
		return nil, err
	}
	env := os.Environ()
	if _, err := exec.LookPath("node"); err == nil {
		env = append(env, "VUELEX_ORACLE=1") // for vuelex's own targets that compare with Vue
	}
	for i, line := range strings.Split(listing, "\n") {
		fields := strings.Split(line, "\t")
		if len(fields) < 3 || !mayHaveTargets(fields[1], fields[2:]) {
			continue
		}
		t := target{dir: shortPath(fields[1]), binary: filepath.Join(scratch, fmt.Sprint(i, ".exe")), cache: filepath.Join(cache, "fuzz", fields[0]), env: env}
		if _, err := output(exec.Command("go", "test", "-c", "-fuzz", ".", "-o", t.binary, fields[0])); err != nil {
			return nil, err
		}
		names, err := output(t.command("-test.list", only))
		if err != nil {
			return nil, err
		}
		for _, t.name = range strings.Fields(names) {
			if strings.HasPrefix(t.name, "Fuzz") {
				targets = append(targets, t)
			}
		}
	}
	return targets, nil
}

// mayHaveTargets spares the other packages a build with instrumentation.
func mayHaveTargets(dir string, testFiles []string) bool {
	for _, name := range testFiles {
		if text, err := os.ReadFile(filepath.Join(dir, name)); err != nil || strings.Contains(string(text), "func Fuzz") {
			return true
		}
	}
	return false
}

// shortPath returns a folder relative to the working directory, if it can.
func shortPath(dir string) string {
	here, _ := os.Getwd()
	if short, err := filepath.Rel(here, dir); err == nil {
		return short
	}
	return dir
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return strings.TrimSpace(string(text)), nil
}
