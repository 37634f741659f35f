package config

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/custommedia"
	"github.com/vuelex/vuelex/internal/base/casing"
)

func (l *loader) setCSS(o *option.Set, key string) {
	if key == "postcss" {
		l.postCSS = o.Get(key)
		return
	}
	o.Only(key, "postcss", "lightningcss")
	l.lightning = o.Get(key) == "lightningcss"
}

func (l *loader) setCustomMedia(o *option.Set, key string) {
	if o.Bool(key, false) {
		l.stages[late] = append(l.stages[late], custommedia.New(l.project(), o.Within(key, nil)))
	}
}

func (l *loader) setSass(group *option.Set, syntax string) {
	o := group.Object(syntax)
	o.Ignore("api charset logger verbose quiet quietDeps style outputStyle sourceMap fatalDeprecations futureDeprecations alertColor alertAscii")
	o.Ignore("javascriptEnabled sassOptions implementation prependData") // Vite ignores them too
	s := Sass{SilenceDeprecations: o.Strings("silenceDeprecations")}
	for _, dir := range slices.Concat(o.Strings("loadPaths"), o.Strings("includePaths")) {
		s.LoadPaths = append(s.LoadPaths, paths.Absolute(l.opts.Dir, dir))
	}
	if prepare, ok := o.Get("additionalData").(*engine.Func); ok {
		s.Prepare = func(source, file string) (string, error) {
			result, err := prepare.Call(source, filepath.ToSlash(file))
			if object, ok := result.(*engine.Object); ok {
				result = object.Get("content")
			}
			prepared, ok := result.(string)
			if err == nil && !ok {
				err = errors.New("additionalData must return a string")
			}
			return prepared, err
		}
	} else if prelude := o.String("additionalData", ""); prelude != "" {
		if syntax == "sass" {
			prelude += "\n"
		}
		s.Prepare = func(source, _ string) (string, error) { return prelude + strings.TrimPrefix(source, "\uFEFF"), nil }
	}
	l.CSS.Sass[syntax] = s
}

func (l *loader) setModules(group *option.Set, key string) {
	o := group.Object(key)
	o.Only("scopeBehaviour", "local")
	o.Only("exportGlobals", false)
	salt := o.String("hashPrefix", "")
	if name, ok := o.Get("generateScopedName").(*engine.Func); ok {
		l.CSS.Modules.ScopedName = func(class, file, css string) (string, error) {
			return text("generateScopedName", name, class, filepath.ToSlash(file), css)
		}
	} else if pattern := o.String("generateScopedName", ""); pattern != "" {
		l.CSS.Modules.ScopedName = l.scopedName(pattern, salt)
	}

	o.Only("localsConvention", "camelCase", "camelCaseOnly", "dashes", "dashesOnly")
	convention, _ := o.Get("localsConvention").(string)
	if convention == "" {
		return
	}
	separators := regexp.MustCompile(map[bool]string{false: `-+`, true: `[-_]+`}[strings.HasPrefix(convention, "camel")])
	l.CSS.Modules.ExportedNames = func(class string) []string {
		name := casing.Camel(separators.ReplaceAllString(class, "-"))
		if strings.HasPrefix(convention, "camel") && name != "" {
			name = strings.ToLower(name[:1]) + name[1:]
		}
		if name == class || strings.HasSuffix(convention, "Only") {
			return []string{name}
		}
		return []string{class, name}
	}
}

// scopedName fills in a pattern such as "[name]__[local]_[hash:base64:5]".
func (l *loader) scopedName(pattern, salt string) func(class, file, css string) (string, error) {
	placeholder, foreign := regexp.MustCompile(`\[[^\]]*\]`), regexp.MustCompile(`[^\w\x{80}-\x{10ffff}-]`)
	unfit := regexp.MustCompile(`^(-?\d|--)`)
	return func(class, file, _ string) (name string, err error) {
		relative, _ := filepath.Rel(l.opts.Dir, file)
		name = placeholder.ReplaceAllStringFunc(pattern, func(found string) string {
			parts := strings.Split(strings.Trim(found, "[]"), ":")
			switch {
			case found == "[local]":
				return class
			case found == "[name]":
				return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
			case found == "[folder]":
				return filepath.Base(filepath.Dir(file))
			case found == "[path]":
				return filepath.Dir(relative) + "/"
			case slices.Contains(parts, "hash") || slices.Contains(parts, "contenthash"):
				sum := sha256.Sum256([]byte(salt + filepath.ToSlash(relative) + "\x00" + class))
				length, _ := strconv.Atoi(parts[len(parts)-1])
				if length <= 0 || length > 16 {
					length = 16
				}
				return hex.EncodeToString(sum[:])[:length]
			}
			err = errors.New("generateScopedName has " + found + ", which vuelex does not know")
			return ""
		})
		return unfit.ReplaceAllString(foreign.ReplaceAllString(name, "-"), "_$1"), err
	}
}
