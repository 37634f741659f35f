package tailwind_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// The compiler here only reports what it is given. The real one runs in the tests of package app.
func TestTailwindSources(t *testing.T) {
	p := configtest.With(t, "@tailwindcss/vite", "", folder.Files{
		"node_modules/tailwindcss/package.json": `{"version": "4.1.0"}`,
		"node_modules/tailwindcss/index.js": `export async function compile(css, { base, loadStylesheet, loadModule }) {
			if (css.includes('unknown')) throw new Error('Cannot apply unknown')
			const words = [], { content } = await loadStylesheet('./fonts/a.css', base), { module } = await loadModule('./extra.cjs', base)
			return {
				features: 16, root: null, sources: [{ base, pattern: '../node_modules/kit' }, { base, pattern: '../*.txt' }, { base, pattern: './old', negated: true }],
				build: more => (words.push(...more), content + module() + words.sort().map(word => ' .' + word + ' ').join('')),
			}
		}`,
		"src/look.css": `@import "tailwindcss";`, "src/plain.css": `@import "./fonts/a.css";`, "src/bad.css": "a { @apply unknown }",
		"src/fonts/a.css": `a { b: url(./a.woff), url("/b.png"), url(data:c) }`, "src/extra.cjs": "module.exports = () => 'plugin'",
		"src/App.vue": `<p class="md:hover:z-3 !-mt-1.5 w-1/2 bg-(--x) content-['a'] [&_[a]]:p-[1px]" :class="['max-w-[3px]',{italic:true}]">var(--color-red)`,
		".gitignore":  "/hidden\n*.txt\n", "hidden/a.js": "z-hidden", "a.txt": "z-listed", "src/b.txt": "z-ignored", "src/old/a.js": "z-old", "dist/a.js": "z-dist",
		"node_modules/kit/a.js": "z-kit", "node_modules/other/a.js": "z-other", ".env": "z-secret",
	})
	configtest.Has(t, "url(./fonts/./a.woff)", `url("/b.png")`, "plugin", " .md:hover:z-3 ", " .!-mt-1.5 ", " .w-1/2 ", " .bg-(--x) ", " .content-['a'] ", " .[&_[a]]:p-[1px] ", " .max-w-[3px] ", " .italic ",
		" .--color-red ", "z-listed", "z-kit", "!z-hidden", "!z-ignored", "!z-old", "!z-dist", "!z-other", "!z-secret")(p.Transform("src/look.css"))
	configtest.Has(t, "!plugin")(p.Transform("src/plain.css"))
	configtest.Fails(t, "bad.css: Tailwind: Cannot apply unknown")(p.Transform("src/bad.css"))

	configtest.Has(t, "[]")(p.Save("hidden/b.js", "z-new"))
	configtest.Has(t, "[]")(p.Save("src/c.js", "italic"))
	configtest.Has(t, "[/src/look.css]")(p.Save("src/new/c.js", "z-new"))
	configtest.Has(t, "z-new")(p.Transform("src/look.css"))
	if err := os.RemoveAll(p.Path("src/new")); err != nil {
		t.Fatal(err)
	}
	configtest.Has(t, "look.css")(fmt.Sprint(p.Plugins.Changed(p.Path("src/new"))), nil)
	configtest.Has(t, "!z-new", "italic")(p.Transform("src/look.css"))
}

func TestTailwindBlocksAreCompiledTogether(t *testing.T) {
	p := configtest.With(t, "@tailwindcss/vite", "", folder.Files{
		"node_modules/tailwindcss/package.json": `{"version": "4.1.0"}`,
		"node_modules/tailwindcss/index.js": `let runs = 0
			export const compile = async (css, { base, loadStylesheet }) => (runs++, await loadStylesheet(css.split('"')[1], base), { build: () => '/* run ' + runs + ' */' + css.replace(/@reference .*?;|@apply /g, '') + '\n@property --a {\n}\n@property --b {\n}' })`,
		"theme.css": "", "a.css": `@reference "theme.css"; a { @apply x var(--a) }`, "sub/b.css": `@reference "../theme.css"; b { @apply x var(--b) }`,
		"own.css": `@reference "theme.css"; @utility c {}`,
	})
	configtest.Has(t, "run 1", "a {", "@property --a", "!--b", "!utility")(p.Transform("a.css"))
	configtest.Has(t, "run 1", "b {", "@property --b", "!--a")(p.Transform("sub/b.css"))
	configtest.Has(t, "b.css")(p.Save("theme.css", "/* other */"))
	configtest.Has(t, "run 2")(p.Transform("a.css"))
}

func TestTailwindDirectiveInTheOutput(t *testing.T) {
	files := folder.Files{"a.css": "a {}\n@tailwind base;", "b.css": "a { @apply --mixin; content: '@apply x' } /* @theme */"}
	p := configtest.Load(t, files)
	configtest.Fails(t, "a.css:2:1", "@tailwind", "--skip tailwind-directives")(p.Transform("a.css"))
	configtest.Has(t, "@apply")(p.Transform("b.css"))
	configtest.Has(t, "@tailwind")(configtest.Load(t, files, config.Options{Skip: []string{"tailwind-directives"}}).Transform("a.css"))
}
