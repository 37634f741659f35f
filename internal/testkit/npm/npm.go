// Package npm fetches pinned npm packages into a cache, for the oracle and the benchmarks.
//
// The cache is the folder that VUELEX_CACHE names, or else "vuelex" in the user's cache folder.
package npm

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Install installs the packages, each given as name@version, and returns their node_modules folder.
func Install(packages ...string) (string, error) {
	name := fmt.Sprintf("install-%.6x", sha256.Sum256([]byte(strings.Join(packages, " "))))
	dir, err := cached(name, func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o666); err != nil {
			return err
		}
		return run(dir, append([]string{"install", "--ignore-scripts", "--no-audit", "--no-fund"}, packages...)...)
	})
	return filepath.Join(dir, "node_modules"), err
}

// Pack downloads a package without its dependencies, and returns the path of its .tgz file.
func Pack(pkg string) (string, error) {
	dir, err := cached("pack-"+strings.NewReplacer("/", "_", "@", "_").Replace(pkg), func(dir string) error {
		return run(dir, "pack", pkg)
	})
	if err != nil {
		return "", err
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) != 1 {
		return "", fmt.Errorf("%s should hold one archive; delete it and try again", dir)
	}
	return filepath.Join(dir, entries[0].Name()), nil
}

// cached returns a folder of the cache, which fill has filled in this run or an earlier one.
func cached(name string, fill func(dir string) error) (string, error) {
	root := os.Getenv("VUELEX_CACHE")
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", err
		}
		root = filepath.Join(user, "vuelex")
	}
	dir := filepath.Join(root, name)
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(root, 0o777); err != nil {
		return "", err
	}
	// A folder appears whole or not at all, even when several processes want it.
	partial, err := os.MkdirTemp(root, "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	if err := fill(partial); err != nil {
		return "", err
	}
	if err := os.Rename(partial, dir); err != nil && !os.IsExist(err) {
		return "", err
	}
	return dir, nil
}

func run(dir string, args ...string) error {
	cmd := exec.Command("npm", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("npm %s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return nil
}
