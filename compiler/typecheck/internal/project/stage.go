package project

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// Stage writes a configuration of the project somewhere under an empty folder, and returns its path.
//
// TypeScript looks for the packages in "types" from where the configuration lies. So that
// lies under one link for each node_modules that the project can see, nested in their order.
func (p *Project) Stage(config Object, dir string) (string, error) {
	var roots []string
	var linkErr error
	for _, modules := range slices.Backward(p.PackageFolders()) {
		dir = filepath.Join(dir, "_")
		if err := os.Mkdir(dir, 0o700); err != nil {
			return "", err
		}
		linkErr = errors.Join(linkErr, os.Symlink(modules, filepath.Join(dir, "node_modules")))
		roots = slices.Insert(roots, 0, path.Join(modules, "@types"), modules)
	}
	if options := config["compilerOptions"].(Object); linkErr != nil && options["typeRoots"] == nil { // Windows may allow no links
		config, options = maps.Clone(config), maps.Clone(options)
		config["compilerOptions"], options["typeRoots"] = options, roots
	}
	text, err := json.MarshalIndent(config, "", " ")
	name := filepath.Join(dir, tsconfig.TypeScript)
	return name, errors.Join(err, os.WriteFile(name, text, 0o600))
}

// PackageFolders returns the node_modules folders that the project can see, the nearest first.
func (p *Project) PackageFolders() (folders []string) {
	for dir := range tsconfig.Upward(p.Dir) {
		modules := path.Join(dir, "node_modules")
		if info, err := os.Stat(modules); err == nil && info.IsDir() {
			folders = append(folders, modules)
		}
	}
	return folders
}
