package gen

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/spec/engine/diagram"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/css"
	"github.com/vuelex/vuelex/spec/js"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
)

// codeBlocks returns those of a page, by language.
func codeBlocks(t *testing.T, page string) map[string][]string {
	blocks := map[string][]string{}
	for _, match := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)```").FindAllStringSubmatch(read(t, "../docs/"+page), -1) {
		blocks[match[1]] = append(blocks[match[1]], match[2])
	}
	return blocks
}

// TestGuide does as the guide says, with the code on its page, and gets the output on its page.
func TestGuide(t *testing.T) {
	t.Parallel()
	blocks := codeBlocks(t, "generator.md")
	specFile, mainFile, tokens, refusal := blocks["go"][0], blocks["go"][1], blocks["text"][0], blocks["text"][1]
	mod := newModule(t, "example.com/calc")
	mod.write("spec/main.go", specFile)
	mod.write("main.go", mainFile)
	mod.run("generate", "./...")
	mod.run("vet", "./lexer")
	if got := mod.run("run", ".", regexp.MustCompile(`go run \. '(.*)'`).FindStringSubmatch(blocks["sh"][1])[1]); got != tokens {
		t.Errorf("got\n%s\nwant\n%s", got, tokens)
	}
	if imports := mod.run("list", "-f", "{{.Imports}}", "./lexer"); strings.Contains(imports, "internal") {
		t.Errorf("the lexer imports %s", imports)
	}

	path := filepath.Join(mod.folder, "lexer/scanner.go")
	before := read(t, path)
	if specFile != read(t, "../examples/calc/spec/main.go") || before != read(t, "../examples/calc/lexer/scanner.go") {
		t.Error("examples/calc differs from the guide, or needs go generate")
	}
	const keyword, name = "\t\t\t\tMatch(`let`).Emit(Let),\n", "\t\t\t\tMatch(`[\\pL_][\\pL\\pN_]*`).Emit(Name),\n"
	mod.write("spec/main.go", strings.Replace(specFile, keyword+name, name+keyword, 1))
	if out, err := mod.try("generate", "./..."); err == nil || !strings.Contains(out, refusal) {
		t.Errorf("with two rules swapped, got\n%s\nwant\n%s", out, refusal)
	}
	if read(t, path) != before {
		t.Error("a rejected spec has changed the earlier output")
	}
}

func TestTheManualsOtherCodeIsInExamples(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	examples := squeeze(read(t, "../spec/example_test.go") + read(t, "../examples/calc/lexer/example_test.go") + read(t, "../examples/calc/spec/lexer_test.go"))
	guide := codeBlocks(t, "generator.md")["go"]
	for _, block := range append(guide[2:len(guide)-1], codeBlocks(t, "spec.md")["go"]...) {
		if !strings.Contains(examples, squeeze(block)) {
			t.Errorf("no example has\n%s", block)
		}
	}
}

// TestGuideOnAChangedVue puts the code on the guide's page into the programs in testdata/myvue.
func TestGuideOnAChangedVue(t *testing.T) {
	t.Parallel()
	code, mod := codeBlocks(t, "generator.md")["go"], newModule(t, "example.com/myvue")
	mod.write("spec/main.go", strings.Replace(read(t, "testdata/myvue/spec/main.go"), "// the guide's spec", code[len(code)-2], 1))
	mod.write("main.go", strings.Replace(read(t, "testdata/myvue/main.go"), "// the guide's program", code[len(code)-1], 1))
	if out := mod.run("run", "./spec") + mod.run("run", "."); out != "" {
		t.Error(out)
	}
}

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for language, s := range map[string]spec.Spec{"Vue 3": vue3.New(), "Vue 2": vue2.New(), "JavaScript": js.New(), "CSS": css.New()} {
		program, err := s.Compile()
		if err != nil {
			t.Fatal(err)
		}
		m := machine.Handle(*program).Machine()
		text, err := source(m)
		if err != nil {
			t.Fatal(err)
		}
		for path, want := range map[string]string{
			"../generated/" + s.Name + "/scanner.go": string(text),
			"../docs/diagrams/" + s.Name + ".md":     diagram.Page(m, "The states of the "+language+" tokenizer"),
		} {
			if got, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
				t.Errorf("%s is stale; run go generate ./...", path)
			}
		}
	}
}
