package tsconfig

import (
	"iter"
	"path"
	"strings"
)

// SplitPackage parts "@a/b/c" into "@a/b" and "./c".
func SplitPackage(specifier string) (name, subpath string) {
	segments := 1
	if strings.HasPrefix(specifier, "@") {
		segments = 2
	}
	parts := strings.SplitN(specifier, "/", segments+1)
	name = strings.Join(parts[:min(segments, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

// Upward yields dir and each folder above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at); at = path.Dir(at) {
			if path.Dir(at) == at || isDrive(at) {
				return
			}
		}
	}
}

func isDrive(name string) bool { return len(name) == 2 && name[1] == ':' }

// IsAbs reports whether a path starts at a root or at a Windows drive.
func IsAbs(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return path.IsAbs(name) || isDrive(first)
}

// join is path.Join, except that an absolute name stands by itself.
func join(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func joinAll(dir string, names []string) []string {
	for i, name := range names {
		names[i] = join(dir, name)
	}
	return names
}

// Within returns a path relative to dir, if it lies below that.
func Within(dir, name string) (rest string, ok bool) {
	if dir == "." {
		return name, !IsAbs(name) && !strings.HasPrefix(name, "../")
	}
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}
