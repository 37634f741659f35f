package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
)

// checkContest writes the corpus to a folder, and times whole processes on it.
func checkContest(dir, command, modules string, files []corpus.File) (contest, error) {
	folder, bytes := filepath.Join(dir, "corpus"), 0
	for _, f := range files {
		path := filepath.Join(folder, filepath.FromSlash(f.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return contest{}, err
		}
		if err := os.WriteFile(path, []byte(f.Source), 0o666); err != nil {
			return contest{}, err
		}
		bytes += len(f.Source)
	}
	check := func(name, threads string) side {
		return process(name, func() *exec.Cmd {
			cmd := exec.Command(command, "check", "--syntax", folder)
			cmd.Env = append(os.Environ(), "GOMAXPROCS="+threads)
			return cmd
		})
	}
	return contest{"checking the syntax of a folder, as a process", bytes, []side{check("vuelex check, 2 threads", "2")}, []side{
		check("vuelex check, 1 thread", "1"),
		process("Node script", func() *exec.Cmd { return nodeCommand("check.js", modules, folder) }),
	}}, nil
}

func process(name string, command func() *exec.Cmd) side {
	return side{name: name, run: func(passes int) (time.Duration, error) {
		start := time.Now()
		for range passes {
			cmd := command()
			var exit *exec.ExitError
			// For vuelex, status 1 only says that some component has errors.
			if err := cmd.Run(); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1 || cmd.Args[0] == "node") {
				return 0, err
			}
		}
		return time.Since(start), nil
	}}
}
