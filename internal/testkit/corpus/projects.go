package corpus

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/vuelex/vuelex/internal/testkit/npm"
)

// typePackages is what the components import the types of their props from, and TypeScript, which Vue needs to find those.
var typePackages = []string{
	"typescript@5.9.3", "vue@3.5.49", "vue-router@4.6.4", "reka-ui@2.11.0", "@vueuse/core@14.1.0",
	"@floating-ui/vue@2.0.1", "@internationalized/date@3.10.0", "@tanstack/vue-virtual@3.13.12",
}

const tsconfig = `{"compilerOptions": {"module": "esnext", "moduleResolution": "bundler", "paths": {"@/*": ["./src/*"]}}}`

// WriteProjects writes the packages for Vue 3 into dir, so that their imported types can be
// found. It returns their components, each named by its path. Their styles are left out.
func WriteProjects(dir string) (files []File, err error) {
	modules, err := npm.Install(typePackages...)
	if err != nil {
		return nil, err
	}
	write := func(name, text string) {
		if err == nil {
			err = os.MkdirAll(filepath.Dir(name), 0o777)
		}
		if err == nil {
			err = os.WriteFile(name, []byte(text), 0o666)
		}
	}
	styles := regexp.MustCompile(`(?ms)^<style.*?</style>`)
	wanted := func(name string) bool {
		return filepath.IsLocal(name) && (path.Ext(name) == ".vue" || path.Ext(name) == ".ts" || path.Base(name) == "package.json")
	}
	for _, p := range packages {
		if p.vue != 3 {
			continue
		}
		root := filepath.Join(dir, strings.ReplaceAll(p.name, "/", "-"))
		write(filepath.Join(root, "tsconfig.json"), tsconfig)
		if err := eachFile(p.name, wanted, func(name, source string) {
			name = filepath.Join(root, filepath.FromSlash(name))
			if path.Ext(name) == ".vue" {
				source = styles.ReplaceAllString(source, "")
				files = append(files, File{Name: name, Vue: p.vue, Source: source})
			}
			write(name, source)
		}); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	return files, os.Symlink(modules, filepath.Join(dir, "node_modules"))
}
