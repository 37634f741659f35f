package tailwind

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// gitRules has the lines of .gitignore that hold in each folder, the innermost last.
type gitRules map[string][]gitRule

type gitRule struct {
	plugin.Pattern
	negated, onlyDirs bool
}

func (g gitRules) in(dir string) []gitRule {
	if rules, ok := g[dir]; ok {
		return rules
	}
	var rules []gitRule
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil && filepath.Dir(dir) != dir {
		rules = slices.Clip(g.in(filepath.Dir(dir)))
	}
	text, _ := plugin.ReadText(filepath.Join(dir, ".gitignore")) // most folders have none
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		rule := gitRule{Pattern: plugin.Pattern{Dir: dir}}
		line, rule.negated = strings.CutPrefix(line, "!")
		line, rule.onlyDirs = strings.CutSuffix(line, "/")
		rule.Rest = strings.TrimPrefix(line, "/")
		if !strings.Contains(line, "/") {
			rule.Rest = "**/" + line
		}
		rules = append(rules, rule)
	}
	g[dir] = rules
	return rules
}

func (g gitRules) ignores(path string, isDir bool) bool {
	for _, rule := range slices.Backward(g.in(filepath.Dir(path))) {
		if (isDir || !rule.onlyDirs) && rule.Match(path) {
			return !rule.negated
		}
	}
	return false
}

// admit drops the rules from above a source if they ignore the source itself, as those of a home folder may.
func (g gitRules) admit(source string) {
	for dir := source; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if g.ignores(dir, true) {
			clear(g)
			g[filepath.Dir(source)] = nil
			return
		}
	}
}
