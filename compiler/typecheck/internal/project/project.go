// Package project finds the TypeScript projects in a folder, and states each anew for
// TypeScript 7, in a configuration that can lie anywhere.
package project

import (
	"fmt"
	"path"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// A Project is one configuration that has files of its own.
type Project struct {
	*tsconfig.Config
	Dir string

	// TypeScript is the version among the project's packages, whose defaults it relies on. It is zero if there is none.
	TypeScript tsconfig.Version

	referred []*tsconfig.Config // directly
}

// Find returns the folder of a configuration, its project and those that it refers to. Without
// a name, the configuration is the nearest in dir or above. A name may be a folder's. A project
// that is named and has files of its own comes alone, as it does for tsc --project.
func Find(dir, name string) (rootDir string, projects []*Project, err error) {
	var system tsconfig.System
	isNamed := name != ""
	if info, err := system.Stat(dir); err != nil || !info.IsDir() {
		return "", nil, fmt.Errorf("%s is not a folder", dir)
	}
	if name == "" {
		name = system.Nearest(system.Name(dir), tsconfig.TypeScript, tsconfig.JavaScript)
	} else if info, err := system.Stat(name); err == nil && info.IsDir() {
		name = path.Join(system.Name(name), tsconfig.TypeScript)
	}
	if name == "" {
		return "", nil, fmt.Errorf("there is no tsconfig.json in %s or above it", system.Name(dir))
	}
	root, _, err := system.Load(system.Name(name))
	if err != nil {
		return "", nil, err
	}
	if len(root.Missing) > 0 {
		return "", nil, fmt.Errorf("%s needs %s, which cannot be found: are the project's packages installed?", root.Path, strings.Join(root.Missing, " and "))
	}
	all, byPath := append([]*tsconfig.Config{root}, root.References...), map[string]*tsconfig.Config{}
	for _, config := range all {
		byPath[config.Path] = config
	}
	for _, config := range all {
		p := &Project{Config: config, Dir: path.Dir(config.Path)}
		if len(config.Referred) > 0 && len(p.Include())+len(p.Paths("files")) == 0 {
			continue
		}
		p.TypeScript = p.VersionOf("typescript")
		for _, name := range config.Referred {
			p.referred = append(p.referred, byPath[name])
		}
		projects = append(projects, p)
		if isNamed && config == root {
			break
		}
	}
	if len(projects) == 0 {
		return "", nil, fmt.Errorf("%s includes no files", root.Path)
	}
	return path.Dir(root.Path), projects, nil
}

// VersionOf returns the version of an installed package, or zero.
func (p *Project) VersionOf(name string) (version tsconfig.Version) {
	var system tsconfig.System
	if file := system.Nearest(p.Dir, path.Join("node_modules", name, "package.json")); file != "" {
		manifest, _ := system.ReadObject(file)
		version, _ = tsconfig.ParseVersion(manifest.Get("version").Text())
	}
	return version
}

// Include returns the patterns of the project's files.
func (p *Project) Include() []string {
	include := p.Paths("include")
	if include == nil && p.Paths("files") == nil {
		return []string{path.Join(p.Dir, "**/*")}
	}
	return include
}

// Borrows reports whether a file belongs to a project that this one refers to. Its errors are for that one to find.
func (p *Project) Borrows(file string) bool {
	for _, other := range p.referred {
		if other.Includes(file) && !p.Includes(file) {
			return true
		}
	}
	return false
}
