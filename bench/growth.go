package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"text/tabwriter"
	"time"
)

// growth is the title of the table that showGrowth prints.
const growth = "time and peak memory at ten times the application"

// showGrowth runs the command on one copy of the library, and on ten.
func showGrowth(usual app, projects, command string, rounds int) error {
	large, err := writeApp(projects, 10)
	if err != nil {
		return err
	}
	fmt.Printf("\n%s (%.2f and %.2f MB)\n", growth, float64(usual.bytes)/1e6, float64(large.bytes)/1e6)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, start := range []func(app) *exec.Cmd{
		func(a app) *exec.Cmd { return exec.Command(command, "check", a.dir) },
		func(a app) *exec.Cmd { return a.build(command) },
	} {
		var times [2]time.Duration
		var peaks [2]float64
		for round := range min(rounds, 5) {
			for i, a := range []app{usual, large} {
				cmd, began := start(a), time.Now()
				if out, err := cmd.CombinedOutput(); err != nil {
					return fmt.Errorf("%v: %w\n%s", cmd, err, out)
				}
				if took := time.Since(began); round == 0 || took < times[i] {
					times[i] = took
				}
			}
		}
		for i, a := range []app{usual, large} {
			if peaks[i], err = peakMegabytes(start(a)); err != nil {
				return err
			}
		}
		_, _ = fmt.Fprintf(table, "  vuelex %s\t%v\t%v\t%.1f× the time\t%.0f MB\t%.0f MB\t%.1f× the memory\n", start(usual).Args[1],
			times[0].Round(time.Millisecond), times[1].Round(time.Millisecond), float64(times[1])/float64(times[0]), peaks[0], peaks[1], peaks[1]/peaks[0]) // Flush reports errors
	}
	var saves [2]time.Duration
	for i, a := range []app{usual, large} {
		if saves[i], err = timeSave(a, command); err != nil {
			return err
		}
	}
	_, _ = fmt.Fprintf(table, "  a save, while serving\t%v\t%v\t%.1f× the time\n",
		saves[0].Round(100*time.Microsecond), saves[1].Round(100*time.Microsecond), float64(saves[1])/float64(saves[0]))
	return table.Flush()
}

// peakMegabytes runs a command and returns its greatest resident size, or 0 outside
// Linux. It keeps asking the kernel, as the figure that comes with the exit includes our own size.
func peakMegabytes(cmd *exec.Cmd) (float64, error) {
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	kilobytes := 0
	for {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_, figure, running := strings.Cut(string(status), "VmHWM:")
		if _, err := fmt.Sscan(figure, &kilobytes); !running || err != nil {
			return float64(kilobytes) * 1024 / 1e6, cmd.Wait()
		}
		time.Sleep(time.Millisecond)
	}
}
