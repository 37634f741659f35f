// Command bench runs vuelex and its peers on the same real components, and
// prints rates, ratios and allocations. Run it with "make bench".
//
// Machines drift, so the sides of a contest take turns, and each counts with its best round.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
)

// contest is one job and those who do it.
type contest struct {
	name  string
	bytes int // of input in one pass
	ours  []side
	peers []side
}

// side is one way to do a job.
type side struct {
	name string
	run  func(passes int) (time.Duration, error)
	inGo bool // it runs in this process, so that its allocations can be counted
}

// roundTime is about how long a side runs at a stretch: long enough to pay for its garbage.
const roundTime = 150 * time.Millisecond

func main() {
	rounds := flag.Int("rounds", 12, "rounds for each side; a slow contest ends after three")
	only := flag.String("only", "", "run the contests whose name contains this")
	command := flag.String("vuelex", "../bin/vuelex", "the built command")
	flag.Parse()
	if err := run(*rounds, *only, *command); err != nil {
		log.Fatal(err)
	}
}

func run(rounds int, only, command string) error {
	// These need neither Node nor the components, and so can run by themselves.
	if held, err := holdLexerContests(rounds, only); err != nil || held && only != "" {
		return err
	}
	files, err := corpus.Load()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "vuelex-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	sets := inputSets(files)
	if err := addModuleSets(sets, files); err != nil {
		return err
	}
	if err := addStyleSet(sets, files); err != nil {
		return err
	}
	addTemplateSet(sets)
	projectsDir := filepath.Join(dir, "projects")
	projects, err := addComponentSet(sets, projectsDir)
	if err != nil {
		return err
	}
	node, err := startNode(dir, sets)
	if err != nil {
		return err
	}
	defer node.stop()
	checks, err := checkContests(dir, command, node.modules, files, projects)
	if err != nil {
		return err
	}
	usual, err := writeApp(projectsDir, 1)
	if err != nil {
		return err
	}
	build, err := buildContest(usual, command)
	if err != nil {
		return err
	}

	types, err := typeContest(usual, command)
	if err != nil {
		return err
	}

	runtime.GOMAXPROCS(1) // the collector shares the one thread
	fmt.Printf("%d components; %s %s/%s; best of %d rounds\n", len(files), runtime.Version(), runtime.GOOS, runtime.GOARCH, rounds)
	for _, c := range slices.Concat(libraryContests(sets, node), moduleContests(sets, node), templateContests(sets, node), []contest{componentContest(projects, node), styleContest(sets, node)}, checks, []contest{commandContest(usual, command), build, types}) {
		if strings.Contains(c.name, only) {
			if err := c.hold(rounds); err != nil {
				return fmt.Errorf("%s: %w", c.name, err)
			}
		}
	}
	if !strings.Contains(growth, only) {
		return nil
	}
	return showGrowth(usual, projectsDir, command, rounds)
}

// hold runs the contest and prints its table.
func (c contest) hold(rounds int) error {
	sides := slices.Concat(c.ours, c.peers)
	best, passes := make([]time.Duration, len(sides)), make([]int, len(sides))
	warmUps := 3
	if !slices.ContainsFunc(sides, func(s side) bool { return s.inGo }) {
		warmUps = 0 // a process starts cold each time
	}
	const leastRounds, patience = 3, 30 * time.Second
	began := time.Now()
	for round := range warmUps + rounds {
		if round >= warmUps+leastRounds && time.Since(began) > patience {
			break
		}
		for i, s := range sides {
			n := max(passes[i], 1)
			total, err := s.run(n)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			pass := total / time.Duration(n)
			passes[i] = int(roundTime / pass)
			if round <= warmUps || pass < best[i] {
				best[i] = pass
			}
		}
	}

	fmt.Printf("\n%s (%.2f MB)\n", c.name, float64(c.bytes)/1e6)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for i, s := range sides {
		row := fmt.Sprintf("  %s\t%7.1f ms\t%7.1f MB/s\t%s\t", s.name, best[i].Seconds()*1e3, float64(c.bytes)/best[i].Seconds()/1e6, c.allocations(s))
		for j := len(c.ours); i < len(c.ours) && j < len(sides); j++ {
			row += fmt.Sprintf("%.2f× %s  ", float64(best[j])/float64(best[i]), sides[j].name)
		}
		if _, err := fmt.Fprintln(table, strings.TrimRight(row, " ")); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (c contest) allocations(s side) string {
	if !s.inGo {
		return ""
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _ = s.run(1) // a side in Go cannot fail
	runtime.ReadMemStats(&after)
	return fmt.Sprintf("%.2f B/byte in %d allocations", float64(after.TotalAlloc-before.TotalAlloc)/float64(c.bytes), after.Mallocs-before.Mallocs)
}
