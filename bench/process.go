package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
)

func writeFile(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o666)
}

// checkContests time whole processes: on the syntax of the corpus, which they write to
// a folder, and on all that Vue checks in the components of the projects.
func checkContests(dir, command, modules string, files, projects []corpus.File) ([]contest, error) {
	folder, bytes := filepath.Join(dir, "corpus"), 0
	for _, f := range files {
		if err := writeFile(filepath.Join(folder, filepath.FromSlash(f.Name)), f.Source); err != nil {
			return nil, err
		}
		bytes += len(f.Source)
	}
	check := func(name string, bytes int, args ...string) contest {
		with := func(name, threads string) side {
			return process(name, func() *exec.Cmd {
				cmd := exec.Command(command, append([]string{"check"}, args...)...)
				cmd.Env = append(os.Environ(), "GOMAXPROCS="+threads)
				return cmd
			})
		}
		return contest{name, bytes, []side{with("vuelex check, 2 threads", "2")}, []side{
			with("vuelex check, 1 thread", "1"),
			process("Node script", func() *exec.Cmd { return nodeCommand(append([]string{"check.js", modules}, args...)...) }),
		}}
	}
	var paths []string
	inProjects := 0
	for _, f := range projects {
		paths, inProjects = append(paths, f.Name), inProjects+len(f.Source)
	}
	return []contest{
		check("checking the syntax of a folder, as a process", bytes, "--syntax", folder),
		check("checking components in full, as a process", inProjects, paths...),
	}, nil
}

func process(name string, command func() *exec.Cmd) side {
	return side{name: name, run: func(passes int) (time.Duration, error) {
		start := time.Now()
		for range passes {
			cmd := command()
			var exit *exec.ExitError
			// These statuses only say that some component has errors.
			allowed := map[string]int{"check": 1, "typecheck": 1, "vue-tsc.js": 2}[filepath.Base(cmd.Args[1])]
			if err := cmd.Run(); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != allowed) {
				return 0, err
			}
		}
		return time.Since(start), nil
	}}
}
