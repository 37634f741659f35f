package mapper

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/virtual"
)

// HelpersFile returns the path of the shared types in the mapper's package.
func HelpersFile(dir string) string { return filepath.ToSlash(filepath.Join(dir, "helpers.d.ts")) }

// WritePackage makes a folder the package by which TypeScript knows the mapper. TypeScript runs the command in that folder.
func WritePackage(dir string, command []string) error {
	manifest, err := json.MarshalIndent(map[string]any{
		"name": "vuelex-mapper", "version": "1.0.0", "private": true,
		"typescript": map[string]any{"contentMapper": map[string]any{"exec": command, "dynamicConfig": true}},
	}, "", "  ")
	if err = errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, "package.json"), append(manifest, '\n'), 0o666), os.WriteFile(HelpersFile(dir), []byte(virtual.Helpers), 0o666))
}

// refreshHelpers replaces the shared types of another version, which an upgrade leaves behind.
func refreshHelpers(dir string) error {
	if old, _ := os.ReadFile(HelpersFile(dir)); string(old) == virtual.Helpers || !strings.Contains(string(old), "declare namespace __vx") {
		return nil
	}
	return os.WriteFile(HelpersFile(dir), []byte(virtual.Helpers), 0o666)
}

// Identity returns a text that changes when a program is replaced.
func Identity(program string) string {
	info, err := os.Stat(program)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(program, info.Size(), info.ModTime().UnixNano())
}

// OwnIdentity is the Identity of the running program.
func OwnIdentity() string {
	program, _ := os.Executable()
	return Identity(program)
}
