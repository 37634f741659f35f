// Package tsc finds TypeScript's native compiler, runs it, and reads what it prints.
package tsc

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// oldest is the first version that has content mappers.
const oldest = ">=7.1"

// Package returns the name of the npm package that has the compiler for this machine.
func Package() string {
	system := map[string]string{"windows": "win32", "solaris": "sunos", "illumos": "sunos"}[runtime.GOOS]
	processor := map[string]string{"amd64": "x64", "386": "ia32", "ppc64le": "ppc64"}[runtime.GOARCH]
	return "@typescript/typescript-" + cmp.Or(system, runtime.GOOS) + "-" + cmp.Or(processor, runtime.GOARCH)
}

// Find returns the compiler in some node_modules folders, or else the one on the PATH.
func Find(ctx context.Context, packageFolders []string) (string, error) {
	var older string
	for _, modules := range packageFolders {
		program, version := inPackages(modules)
		if program != "" {
			return program, nil
		}
		older = cmp.Or(older, version)
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		program, err := exec.LookPath(filepath.Join(dir, "tsc"))
		if err != nil || !filepath.IsAbs(program) {
			continue
		}
		// What npm puts on the PATH is a script for Node, in node_modules/typescript/bin.
		if native, _ := inPackages(filepath.Join(tsconfig.System{}.Real(program), "../../..")); native != "" {
			return native, nil
		}
		if CheckVersion(ctx, program) == nil {
			return program, nil
		}
	}
	advice := "npm install --save-dev typescript@7"
	if older != "" {
		advice = fmt.Sprintf("npm install --save-dev typescript7@npm:typescript@7\nThat leaves the project's TypeScript %s in place, for the tools that need it, but the command tsc may then be either", older)
	}
	return "", fmt.Errorf("found no TypeScript 7.1 or later, in the project's packages or on the PATH. Install it:\n  %s", advice)
}

// inPackages returns the compiler in a node_modules folder, or else the version of its older TypeScript.
func inPackages(modules string) (program, older string) {
	var system tsconfig.System
	versionOf := func(dir string) (text string, fits bool) {
		manifest, _ := system.ReadObject(filepath.Join(dir, "package.json"))
		version, _ := tsconfig.ParseVersion(manifest.Get("version").Text())
		return manifest.Get("version").Text(), version.In(oldest)
	}
	// With pnpm the compiler lies beside the real folder of the package that needs it, which may have any alias.
	places := []string{modules, filepath.Join(modules, ".pnpm", "node_modules")}
	for _, name := range []string{"typescript", "typescript7", "@typescript/native"} {
		dir := system.Real(filepath.Join(modules, name))
		places = append(places, filepath.Dir(dir), filepath.Join(dir, "node_modules"))
	}
	for _, place := range places {
		dir := filepath.Join(place, Package())
		if _, fits := versionOf(dir); fits {
			if program, err := exec.LookPath(filepath.Join(dir, "lib", "tsc")); err == nil {
				return program, ""
			}
		}
	}
	older, _ = versionOf(filepath.Join(modules, "typescript"))
	return "", older
}

// CheckVersion asks a program whether it is a compiler that has content mappers.
func CheckVersion(ctx context.Context, program string) error {
	out, err := exec.CommandContext(ctx, program, "--version").Output()
	if err != nil {
		return fmt.Errorf("%s --version: %w", program, err)
	}
	text := strings.TrimPrefix(strings.TrimSpace(string(out)), "Version ")
	if version, _ := tsconfig.ParseVersion(text); !version.In(oldest) {
		return fmt.Errorf("%s is not TypeScript 7.1 or later: its version is %.40q", program, text)
	}
	return nil
}
