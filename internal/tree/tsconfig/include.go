package tsconfig

import (
	"path"
	"slices"
	"strings"
)

// Includes applies "files", "include" and "exclude".
func (c *Config) Includes(file string) bool {
	covers := func(glob string) bool { return coveredBy(strings.Split(glob, "/"), strings.Split(file, "/")) }
	include := c.include
	if include == nil && c.files == nil {
		include = []string{path.Dir(c.Path)}
	}
	return slices.Contains(c.files, file) || slices.ContainsFunc(include, covers) && !slices.ContainsFunc(c.exclude, covers)
}

// coveredBy reports whether a glob matches a file or a folder above it. Both come in segments.
func coveredBy(glob, file []string) bool {
	if glob[0] == "." {
		return true
	}
	// After a mismatch, only the latest ** needs to take one more segment.
	retryGlob, retryFile := -1, 0
	for g, f := 0, 0; g < len(glob); {
		switch {
		case glob[g] == "**":
			g++
			retryGlob, retryFile = g, f
		case f < len(file) && matchSegment(glob[g], file[f]):
			g, f = g+1, f+1
		case retryGlob >= 0 && retryFile < len(file):
			retryFile++
			g, f = retryGlob, retryFile
		default:
			return false
		}
	}
	return true
}

// matchSegment knows * and ?. A bracket, as in a route's folder [id], is plain text.
func matchSegment(glob, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(glob, "[", `\[`), name)
	return matched
}
