//go:build unix

package sass

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestSassOnThePathMustBeOfTheProjectsMajorVersion(t *testing.T) {
	dir := folder.New(t, folder.Files{"node_modules/sass/package.json": `{"version": "1.69.0"}`})
	t.Setenv("PATH", dir)
	for version, isRefused := range map[string]bool{"2.3.0": true, "1.109.0": false} {
		if err := os.WriteFile(filepath.Join(dir, "sass"), []byte("#!/bin/sh\n[ $1 = --version ] && echo "+version), 0o755); err != nil {
			t.Fatal(err)
		}
		var c Compiler
		_, err := c.Compile(Input{File: filepath.Join(dir, "src", "a.scss")}) // it fails anyway, since the program does not answer
		c.Close()
		if err == nil || strings.Contains(err.Error(), "for Sass 1.69.0, and the one on the PATH is "+version) != isRefused || !strings.Contains(err.Error(), "sass-embedded@1 ") {
			t.Errorf("with %s: %v", version, err)
		}
	}
}
