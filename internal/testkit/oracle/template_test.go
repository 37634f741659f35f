package oracle_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/npm"
	"github.com/vuelex/vuelex/internal/testkit/oracle"
)

func TestRealTemplates(t *testing.T) {
	o := oracle.ForTest(t)
	for _, subject := range []oracle.Subject{oracle.Render3, oracle.Server3} {
		t.Run(string(subject), func(t *testing.T) {
			tally := newTally(t, o, subject)
			for batch := range slices.Chunk(suite{templates: true}.corpus(t), batchSize) {
				tally.compare(batch)
			}
			tally.report()
		})
	}
}

// TestGeneratedTemplates is TestGeneratedInputs for the compiler. An input takes four compilations, so it has a fifth as many.
func TestGeneratedTemplates(t *testing.T) {
	o := oracle.ForTest(t)
	generators := []gopter.Gen{fuzz.CompilableTemplates(), fuzz.CompilableTemplates(), fuzz.Damaged(fuzz.CompilableTemplates())}
	for _, subject := range []oracle.Subject{oracle.Render3, oracle.Server3} {
		t.Run(string(subject), func(t *testing.T) {
			tally := newTally(t, o, subject)
			parameters := gopter.DefaultGenParameters().CloneWithSeed(int64(number(t, "VUELEX_SEED", 1)))
			parameters.MaxSize = 40
			for done, count := 0, number(t, "VUELEX_INPUTS", 5000)/5; done < count; done += batchSize {
				batch := make([]fuzz.Input, batchSize)
				for i := range batch {
					batch[i] = generators[i%len(generators)](parameters).Result.(fuzz.Input)
				}
				tally.compare(batch)
			}
			tally.report()
		})
	}
}

// renderBoth is given the files of a template's two modules, and prints the HTML that each makes.
const renderBoth = `
import { createSSRApp, h } from 'vue'
import { renderToString } from 'vue/server-renderer'
const data = () => ({ name: '<Ada>', books: ['Emma', 'Ulysses'], picked: 'b', on: true, attrs: { id: 'x', class: 'm' } })
const Card = { props: ['title'], render() { return h('section', [this.title, this.$slots.default?.({ n: 7 }), this.$slots.foot?.()]) } }
const pages = []
for (const file of process.argv.slice(2)) {
  const app = createSSRApp({ data, components: { Card }, ...(await import(file)) })
  app.config.warnHandler = warning => { throw new Error(warning) }
  pages.push(await renderToString(app))
}
console.log(JSON.stringify(pages))
`

func TestVue3RendersCompiledTemplates(t *testing.T) {
	oracle.ForTest(t)
	modules, err := npm.Install("vue@3.5.49")
	if err != nil {
		t.Fatal(err)
	}
	markers := regexp.MustCompile(`<!--(\[|]|v-if|)-->`)
	for _, c := range []struct{ template, html string }{
		{`<p :class="{ on }" class="a" :style="{ fontSize: 1 + 'em' }">Hi, {{ name }}</p>`, `<p class="on a" style="font-size:1em;">Hi, &lt;Ada&gt;</p>`},
		{`<ol><li v-for="(book, n) in books" :key="book">{{ n }} {{ book }}</li></ol>`, `<ol><li>0 Emma</li><li>1 Ulysses</li></ol>`},
		{`<b v-if="!on">a</b><i v-else-if="books.length" v-bind="attrs" class="k">b</i><u v-else/>`, `<i id="x" class="m k">b</i>`},
		{`<Card :title="name" v-slot="{ n }">{{ n * 6 }}</Card>`, `<section>&lt;Ada&gt;42</section>`},
		{`<Card><template v-if="on" #foot><em v-once>{{ books[0] }}</em></template></Card>`, `<section><em>Emma</em></section>`},
		{`<div><input v-model="name"><input type="radio" value="b" v-model="picked"></div>`, `<div><input value="&lt;Ada&gt;"><input type="radio" value="b" checked></div>`},
		{`<div><p v-show="!on" v-html="name"/><slot>none</slot></div>`, `<div><p style="display:none;"><Ada></p>none</div>`},
		{`<div><a id="a">{{ 1 + 1 }}</a><a id="b"/><a id="c"/><a id="d"/><a :title="'<'"/></div>`,
			`<div><a id="a">2</a><a id="b"></a><a id="c"></a><a id="d"></a><a title="&lt;"></a></div>`},
		{"<p title='`${name}\\'>\"`${name}`\\</p>", "<p title=\"`${name}\\\">&quot;`${name}`\\</p>"},
	} {
		dir := t.TempDir()
		write := func(name, text string) {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for name, opts := range map[string]compiler.Options{"browser.mjs": {}, "server.mjs": {SSR: true}} {
			result, err := compiler.Template(c.template, opts)
			if err != nil {
				t.Fatal(err)
			}
			write(name, result.Code)
		}
		write("main.mjs", renderBoth)
		if err := os.Symlink(modules, filepath.Join(dir, "node_modules")); err != nil {
			t.Fatal(err)
		}
		out, err := exec.Command("node", filepath.Join(dir, "main.mjs"), "./browser.mjs", "./server.mjs").CombinedOutput()
		var pages [2]string
		if err != nil || json.Unmarshal(out, &pages) != nil {
			t.Fatalf("%s: %v\n%s", c.template, err, out)
		}
		for i, page := range pages {
			if got := markers.ReplaceAllString(page, ""); got != c.html {
				t.Errorf("%s\nthe %s's code gives %s\nwant %s", c.template, []string{"browser", "server"}[i], got, c.html)
			}
		}
	}
}
