package tsconfig

import (
	"bytes"
	"strings"
)

// Exports returns the "exports" of a package.json by subpath, or nil if it has none.
func Exports(manifest Object) Object {
	exports := manifest.Get("exports")
	if exports == nil || exports.isNull() {
		return nil
	}
	if table := exports.Object(); len(table) > 0 && strings.HasPrefix(table[0].Key, ".") {
		return table
	}
	return Object{{".", exports}}
}

// Targets looks a key up in the "exports" or "imports" of a package.json. It returns all that the
// key leads to under the conditions that are met, in the order in which to try them.
func Targets(table Object, key string, meets func(condition string) bool) []string {
	if target := table.Get(key); target != nil {
		return appendTargets(nil, target, "", meets, 0)
	}
	var best Field
	var star string
	for _, field := range table {
		if strings.HasSuffix(field.Key, "/") { // an older way to write "./a/*": "./b/*"
			field.Key, field.Value = field.Key+"*", bytes.ReplaceAll(field.Value, []byte(`/"`), []byte(`/*"`))
		}
		matched, ok := matchStar(field.Key, key)
		further := strings.IndexByte(field.Key, '*') - strings.IndexByte(best.Key, '*')
		if ok && (further > 0 || further == 0 && len(field.Key) > len(best.Key)) {
			best, star = field, matched
		}
	}
	return appendTargets(nil, best.Value, star, meets, 0)
}

// maxConditionDepth bounds how deep conditions nest, since each level is decoded anew.
const maxConditionDepth = 16

// appendTargets takes a path, a list or a table of conditions.
func appendTargets(targets []string, v Value, star string, meets func(string) bool, depth int) []string {
	switch {
	case len(v) == 0 || depth > maxConditionDepth:
	case v[0] == '"':
		targets = append(targets, strings.ReplaceAll(v.Text(), "*", star))
	case v[0] == '[':
		for _, choice := range v.List() {
			targets = appendTargets(targets, choice, star, meets, depth+1)
		}
	default:
		for _, field := range v.Object() {
			if field.Key == "default" || meets(field.Key) {
				targets = appendTargets(targets, field.Value, star, meets, depth+1)
			}
		}
	}
	return targets
}
