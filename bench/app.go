package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/internal/testkit/npm"
)

// library is the folder, among the projects of the corpus, whose source components make the application.
const library = "reka-ui@2.11.0"

// app is an application that registers all components of some copies of the library.
type app struct {
	dir   string
	bytes int // of its own source
}

// writeApp writes an app beside the projects, so that it finds their packages.
func writeApp(projects string, copies int) (app, error) {
	a := app{dir: filepath.Join(projects, fmt.Sprint("app", copies))}
	files := map[string]string{"index.html": `<!doctype html><div id="app"></div><script type="module" src="/main.ts"></script>`}
	main, paths := "import { createApp } from 'vue'\nconst app = createApp({ render: () => 'ready' })\n", map[string][]string{}
	source := os.DirFS(filepath.Join(projects, library, "src"))
	for i := range copies {
		name := fmt.Sprint("lib", i)
		paths["@"+name+"/*"] = []string{"./" + name + "/*"}
		main += fmt.Sprintf("import * as %s from './%[1]s/index'\nObject.entries(%[1]s).forEach(([name, c]) => app.component(name, c as object))\n", name)

		if err := fs.WalkDir(source, ".", func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := fs.ReadFile(source, file)
			files[name+"/"+file] = strings.ReplaceAll(string(text), "'@/", "'@"+name+"/")
			return err
		}); err != nil {
			return a, err
		}
	}
	tsconfig, err := json.Marshal(map[string]map[string]any{"compilerOptions": {"module": "esnext", "moduleResolution": "bundler", "paths": paths}})
	if err != nil {
		return a, err
	}
	files["main.ts"], files["tsconfig.json"] = main+"app.mount('#app')\n", string(tsconfig)
	for name, text := range files {
		a.bytes += len(text)
		if err == nil {
			err = writeFile(filepath.Join(a.dir, filepath.FromSlash(name)), text)
		}
	}
	return a, err
}

const viteConfig = `import vue from %q
export default { plugins: [vue()], resolve: { alias: { '@lib0': %q } }, build: { cssMinify: false }, logLevel: 'error' }
`

func buildContest(a app, command string) (contest, error) {
	modules, err := npm.Install("vite@8.4.6", "@vitejs/plugin-vue@6.1.2", "vue@3.5.49")
	if err != nil {
		return contest{}, err
	}
	config := a.dir + ".config.mjs" // outside, since vuelex knows a plugin by the name of its package
	err = writeFile(config, fmt.Sprintf(viteConfig, filepath.ToSlash(filepath.Join(modules, "@vitejs/plugin-vue/dist/index.mjs")), filepath.Join(a.dir, "lib0")))
	return contest{"building an application, as a process", a.bytes, []side{process("vuelex build", func() *exec.Cmd { return a.build(command) })}, []side{
		process("Vite 8", func() *exec.Cmd {
			return nodeCommand(filepath.Join(modules, "vite/bin/vite.js"), "build", a.dir, "--config", config, "--outDir", a.dir+".vite", "--emptyOutDir")
		}),
	}}, err
}

func (a app) build(command string) *exec.Cmd {
	return exec.Command(command, "build", a.dir, "--outdir", a.dir+".vuelex")
}
