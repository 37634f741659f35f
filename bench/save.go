package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// timeSave serves an application, and returns the median time from the saving of a template to the server's line about it.
func timeSave(a app, command string) (time.Duration, error) {
	file := filepath.Join(a.dir, "lib0", "Label", "Label.vue")
	text, err := os.ReadFile(file)
	if err != nil {
		return 0, err
	}
	server := exec.Command(command, "build", a.dir, "--serve", "--port", "0")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return 0, err
	}
	defer func() { _, _, _ = server.Process.Kill(), server.Wait(), writeFile(file, string(text)) }()
	lines := bufio.NewScanner(out)
	await := func(outcome string) error {
		for lines.Scan() {
			if strings.Contains(lines.Text(), " in ") {
				break
			}
		}
		if !strings.Contains(lines.Text(), outcome+" in ") {
			return fmt.Errorf("the server says %q, and not %q", lines.Text(), outcome)
		}
		return nil
	}
	if err := await("built"); err != nil {
		return 0, err
	}
	times := make([]time.Duration, 21)
	for i := range times {
		time.Sleep(100 * time.Millisecond)
		began := time.Now()
		if err := writeFile(file, strings.Replace(string(text), "<slot", fmt.Sprint(i, "<slot"), 1)); err != nil {
			return 0, err
		}
		if err := await("updated"); err != nil {
			return 0, err
		}
		times[i] = time.Since(began)
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
