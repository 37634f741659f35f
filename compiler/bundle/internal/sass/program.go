package sass

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// onPath is the name of Dart Sass on the PATH.
const onPath = "sass"

// program prefers the project's own Dart Sass.
func program(in Input) string {
	if in.Program != "" {
		return in.Program
	}
	system := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(runtime.GOOS + "-" + runtime.GOARCH)
	for dir := range packageDirs(filepath.Dir(in.File)) {
		// pnpm keeps a package's dependencies beside its true folder.
		if wrapper, err := filepath.EvalSymlinks(filepath.Join(dir, "sass-embedded")); err == nil {
			dir = filepath.Dir(wrapper)
		}
		home := filepath.Join(dir, "sass-embedded-"+system, "dart-sass")
		if _, err := os.Stat(home); err == nil {
			return filepath.Join(home, "sass")
		}
	}
	return onPath
}

// wantedVersion returns that of the project's npm package sass, or "".
func wantedVersion(in Input) string {
	var manifest struct{ Version string }
	for dir := range packageDirs(filepath.Dir(in.File)) {
		if data, err := os.ReadFile(filepath.Join(dir, "sass", "package.json")); err == nil {
			_ = json.Unmarshal(data, &manifest) // one that is broken asks for none
			break
		}
	}
	return manifest.Version
}

func major(version string) string {
	number, _, _ := strings.Cut(version, ".")
	return number
}

// checkVersion refuses a sass on the PATH that is not of the project's major version.
// That would not fail, but write a call of a function that it lacks into the CSS.
func (c *Compiler) checkVersion(name string, in Input) error {
	wanted := wantedVersion(in)
	if name != onPath || wanted == "" {
		return nil
	}
	if c.pathVersion == "" {
		said, _ := exec.Command(name, "--version").Output() // starting it reports what is wrong
		c.pathVersion, _, _ = strings.Cut(strings.TrimSpace(string(said)), " ")
	}
	if c.pathVersion != "" && major(c.pathVersion) != major(wanted) {
		return fmt.Errorf("the project is written for Sass %s, and the one on the PATH is %s: %s", wanted, c.pathVersion, advice(in))
	}
	return nil
}

func advice(in Input) string {
	program, pkg := "Dart Sass", "sass-embedded"
	if number := major(wantedVersion(in)); number != "" {
		program, pkg = program+" "+number, pkg+"@"+number
	}
	return "install " + program + " (https://sass-lang.com/install) so that sass is on the PATH, or add the npm package " + pkg + " to the project"
}
