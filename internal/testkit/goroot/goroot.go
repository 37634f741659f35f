// Package goroot reads the source files of the Go installation.
package goroot

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
)

// Walk calls visit with each Go file, and its path within the installation.
func Walk(visit func(path, src string)) error {
	out, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("finding the Go installation: %w", err)
	}
	root := os.DirFS(strings.TrimSpace(string(out)))
	return fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || path.Ext(name) != ".go" {
			return err
		}
		src, err := fs.ReadFile(root, name)
		if err == nil {
			visit(name, string(src))
		}
		return err
	})
}
