package main

import (
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/internal/testkit/npm"
)

// commandContest sets the commands that read a whole library beside each other.
func commandContest(a app, command string) contest {
	run := func(args string) side {
		return process(args, func() *exec.Cmd { return exec.Command(command, append(strings.Fields(args), a.dir)...) })
	}
	return contest{
		"the commands on one library, as processes", a.bytes,
		[]side{run("check --syntax"), run("check"), run("compile")},
		[]side{run("check --names"), run("describe"), run("compile --source-map")},
	}
}

const typedConfig = `{
  "compilerOptions": {
    "strict": true, "skipLibCheck": true, "noEmit": true, "target": "esnext", "module": "esnext", "moduleResolution": "bundler",
    "paths": {"@lib0/*": ["./lib0/*"]}
  },
  "include": ["main.ts"]
}`

// typeContest checks all that the application imports, each time from nothing.
func typeContest(a app, command string) (contest, error) {
	theirs, err := npm.Install("vue-tsc@3.4.5", "typescript@6.0.3")
	if err != nil {
		return contest{}, err
	}
	ours, err := npm.Install("typescript@7.1.2")
	if err != nil {
		return contest{}, err
	}
	compilers, _ := filepath.Glob(filepath.Join(ours, "@typescript", "typescript-*", "lib", "tsc")) // npm installs the one for this machine
	config := filepath.Join(a.dir, "tsconfig.types.json")
	return contest{"checking the types of an application, as a process", a.bytes, []side{
		process("vuelex typecheck", func() *exec.Cmd {
			return exec.Command(command, "typecheck", "--no-cache", "--project", config, "--tsc", strings.Join(compilers, ""))
		}),
	}, []side{
		process("vue-tsc", func() *exec.Cmd { return nodeCommand(filepath.Join(theirs, "vue-tsc/bin/vue-tsc.js"), "-p", config) }),
	}}, writeFile(config, typedConfig)
}
