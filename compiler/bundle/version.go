package bundle

import (
	"fmt"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// installedVue is the version of the package vue, or "" if that is not known.
type installedVue string

func (v installedVue) isIn(versions string) bool {
	version, n := tsconfig.ParseVersion(string(v))
	return n > 0 && version.In(versions)
}

func (b *builder) vueFor(dir string) installedVue {
	return b.vue.Get(dir, func() installedVue {
		manifest, err := tsconfig.System{}.ReadObject(filepath.ToSlash(filepath.Join(dir, "node_modules", "vue", "package.json")))
		if err != nil && filepath.Dir(dir) != dir {
			return b.vueFor(filepath.Dir(dir))
		}
		return installedVue(manifest.Get("version").Text())
	})
}

// checkVue refuses a component whose code the installed Vue would not run as it is meant.
func (b *builder) checkVue(file string, u *unit) []api.Message {
	vue := b.vueFor(b.dir)
	if vue == "" {
		vue = b.vueFor(filepath.Dir(file))
	}
	var need string
	switch {
	case vue.isIn("<3.2.25"):
		if b.refused.Swap(true) {
			return nil // once is enough
		}
		need = "compiled components need Vue 3.2.25"
	case u.hasModel && vue.isIn("<3.4"):
		need = "defineModel needs Vue 3.4"
	default:
		return nil
	}
	return []api.Message{{Text: fmt.Sprintf("%s or later, and Vue %s is installed", need, vue), Location: &api.Location{File: file}}}
}

var missingInVue = lazyregexp.New(`^No matching export in "(.*/)?node_modules/vue/`)

// withVueVersion adds to esbuild's message about an export that Vue lacks.
func (b *builder) withVueVersion(text string) string {
	if missingInVue.MatchString(text) && b.vueFor(b.dir) != "" {
		return fmt.Sprintf("%s: Vue %s is installed, and this may need a later one", text, b.vueFor(b.dir))
	}
	return text
}
