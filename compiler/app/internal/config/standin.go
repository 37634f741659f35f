package config

import (
	_ "embed"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

var (
	//go:embed js/run.js
	runSource string
	//go:embed js/vite.js
	viteSource string
	//go:embed js/helpers.js
	helpersSource string
)

// helpers is the name under which js/helpers.js is required.
const helpers = "vuelex:helpers"

// standIn returns the source that takes the place of a package, or "" if it runs as written.
func (l *loader) standIn(specifier, dir string) string {
	name := jstext.Quote(specifier)
	switch specifier {
	case "vite", "vitest/config", "vite-plus", "rolldown-vite":
		return viteSource
	case helpers:
		return helpersSource
	case "local-pkg", "mlly", "debug", "obug", "fast-glob", "glob", "tinyglobby", "fs-extra", "unplugin-icons/loaders", "@rollup/pluginutils":
		return "module.exports = host.partial(" + name + ", host.require('" + helpers + "', '')[" + name + "]())"
	case "vite-plugin-vuetify":
		return "module.exports = host.require('" + helpers + "', '')[" + name + "]()"
	}
	if l.isRecorded(specifier, dir) {
		return "module.exports = host.recorder(" + name + ", 'default')"
	}
	return ""
}

// isRecorded reports whether an import is of a plugin, which is not run.
func (l *loader) isRecorded(specifier, dir string) bool {
	name := engine.PackageOf(specifier)
	if strings.Contains(specifier, "resolver") || strings.HasSuffix(specifier, ".json") || strings.HasPrefix(specifier, "#") {
		return false // a resolver is pure
	}
	if _, known := l.plugins[name]; known || l.pluginName.MatchString(specifier) {
		return true
	}
	found := engine.PackageDir(name, dir)
	if !paths.IsInstalled(found) {
		return false // a package of the workspace is the project's own code
	}
	peers := readPackage(found).PeerDependencies
	return peers["postcss"] != "" || peers["rollup"] != "" || peers["vite"] != "" && strings.Contains(specifier, "plugin")
}

// pluginName matches the names that plugins go by.
func pluginName() *regexp.Regexp {
	return regexp.MustCompile(`(^|[/-])(vite-plugin|rollup-plugin|rolldown-plugin|unplugin|postcss)($|[/-])|^@(vitejs|rollup)/plugin-|./vite$|^@(vitest|storybook)/`)
}

// packageFile is what is needed of a package.json.
type packageFile struct {
	Name, Version    string
	PeerDependencies map[string]string
	Workspaces       json.RawMessage
	PostCSS          json.RawMessage
}

// readPackage returns the package.json of a folder. One that is missing or broken says nothing.
func readPackage(dir string) (p packageFile) {
	text, _ := plugin.ReadText(filepath.Join(dir, "package.json"))
	_ = json.Unmarshal([]byte(text), &p)
	return p
}

// workspaceRoot returns the root of the workspace that has a folder, or else that of its package, or else the folder.
func workspaceRoot(start string) string {
	root := ""
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if paths.Exists(filepath.Join(dir, "pnpm-workspace.yaml")) || paths.Exists(filepath.Join(dir, "lerna.json")) || readPackage(dir).Workspaces != nil {
			return dir
		}
		if root == "" && paths.Exists(filepath.Join(dir, "package.json")) {
			root = dir
		}
	}
	if root == "" {
		return start
	}
	return root
}

// newEngine returns the engine for the configuration, and the variables that it has beside the process's.
func (l *loader) newEngine() (*engine.Engine, []string) {
	// As if "npm run" had started Vite.
	own := readPackage(l.opts.Dir)
	added := slices.DeleteFunc([]string{"NODE_ENV=" + l.phase(), "npm_package_name=" + own.Name, "npm_package_version=" + own.Version}, func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return value == "" || slices.ContainsFunc(l.opts.Environ, func(given string) bool { return strings.HasPrefix(given, name+"=") })
	})
	args := []string{l.command()}
	if l.opts.Mode != "" {
		args = append(args, "--mode", l.opts.Mode)
	}
	return engine.New(engine.Options{
		Dir: l.opts.Dir, Environ: slices.Concat(l.opts.Environ, added), Skip: l.opts.Skip, TimeLimit: l.opts.TimeLimit, Replace: l.standIn,
		Host: map[string]any{"args": args, "workspaceRoot": workspaceRoot, "readEnv": l.readEnv, "matchGlob": l.matchGlob},
	}), added
}

func (l *loader) readEnv(dir, mode string, environ []string) (map[string]string, error) {
	for _, name := range [...]string{".env", ".env.local", ".env." + mode, ".env." + mode + ".local"} {
		l.files = append(l.files, filepath.Join(dir, name))
	}
	return l.opts.ReadEnv(dir, mode, environ)
}

func (l *loader) matchGlob(glob, file string) (bool, error) {
	filter, err := option.NewFilter(l.opts.Dir, glob)
	return filter.Match(file), err
}
