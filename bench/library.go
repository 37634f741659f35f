package main

import (
	"slices"
	"strings"
	"time"

	"github.com/tdewolff/parse/v2"
	tdewolff "github.com/tdewolff/parse/v2/html"
	"golang.org/x/net/html"

	"github.com/vuelex/vuelex/internal/testkit/corpus"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/vue2"
)

// inputSet names a list of inputs, here and in peers.js.
type inputSet string

const (
	templates     inputSet = "templates"
	joined        inputSet = "joined" // twenty templates an input, so that Vize's binding costs little
	components    inputSet = "components"
	vue3Templates inputSet = "vue3"
	vue2Templates inputSet = "vue2"
)

func inputSets(files []corpus.File) map[inputSet][]string {
	sets := map[inputSet][]string{
		templates:     slices.DeleteFunc(corpus.Templates(files, 0), isFaulty),
		vue3Templates: corpus.Templates(files, 3),
		vue2Templates: corpus.Templates(files, 2),
	}
	for batch := range slices.Chunk(sets[templates], 20) {
		sets[joined] = append(sets[joined], strings.Join(batch, ""))
	}
	for _, f := range files {
		sets[components] = append(sets[components], f.Source)
	}
	return sets
}

// isFaulty picks out the few templates with syntax errors, for which Vize gives no tree.
func isFaulty(template string) bool {
	_, err := tree.Parse(template, tree.Options{})
	return err != nil
}

func size(inputs []string) int {
	n := 0
	for _, input := range inputs {
		n += len(input)
	}
	return n
}

// inGo returns a side that calls do for each input.
func inGo[T any](name string, inputs []T, do func(T)) side {
	return side{name: name, inGo: true, run: func(passes int) (time.Duration, error) {
		start := time.Now()
		for range passes {
			for _, input := range inputs {
				do(input)
			}
		}
		return time.Since(start), nil
	}}
}

func libraryContests(sets map[inputSet][]string, node *node) []contest {
	var (
		parser    tree.Parser
		code      expr.Parser
		compiler2 vue2.Compiler
	)
	withCode := tree.Options{CheckExpression: code.Check}
	treePeers := []side{node.side("Vue 3", "vue3", templates)}
	if hasVize {
		treePeers = append(treePeers, node.side("Vize", "vize", joined))
	}
	return []contest{
		tokenContest(sets[templates]),
		{"trees of templates", size(sets[templates]), []side{
			inGo("tree.Parse", sets[templates], func(src string) { _, _ = tree.Parse(src, tree.Options{}) }),
			inGo("Parser.Parse", sets[templates], func(src string) { _, _ = parser.Parse(src, tree.Options{}) }),
		}, treePeers},
		{"trees of components", size(sets[components]), []side{
			inGo("Parser.Parse", sets[components], func(src string) { _, _ = parser.Parse(src, tree.Options{Mode: tree.SFC}) }),
		}, []side{node.side("Vue 3", "vue3sfc", components)}},
		{"trees and expressions of Vue 3 templates", size(sets[vue3Templates]), []side{
			inGo("Parser.Parse", sets[vue3Templates], func(src string) { _, _ = parser.Parse(src, withCode) }),
		}, []side{node.side("Vue 3", "vue3expressions", vue3Templates)}},
		{"compiling Vue 2 templates", size(sets[vue2Templates]), []side{
			inGo("vue2.Compile", sets[vue2Templates], func(src string) { _, _ = vue2.Compile(src, vue2.Options{}) }),
			inGo("Compiler.Compile", sets[vue2Templates], func(src string) { _, _ = compiler2.Compile(src, vue2.Options{}) }),
		}, []side{node.side("Vue 2", "vue2", vue2Templates)}},
	}
}

// roomy returns copies with room for the NUL that tdewolff's lexers append, so that they need not copy their input.
func roomy(inputs []string) (buffers [][]byte) {
	for _, input := range inputs {
		buffers = append(buffers, append(make([]byte, 0, len(input)+1), input...))
	}
	return buffers
}

func tokenContest(inputs []string) contest {
	sum := 0 // each side reads the kind and length of each token
	return contest{"tokens of templates", size(inputs), []side{
		inGo("lexer.Tokens", inputs, func(src string) {
			n := 0
			for token := range lexer.Tokens(src, lexer.Options{}) {
				n += int(token.Kind) + token.Len()
			}
			sum += n
		}),
	}, []side{
		inGo("tdewolff", roomy(inputs), func(src []byte) {
			n, l := 0, tdewolff.NewLexer(parse.NewInputBytes(src))
			for kind, text := l.Next(); kind != tdewolff.ErrorToken; kind, text = l.Next() {
				n += int(kind) + len(text)
			}
			sum += n
		}),
		inGo("x/net/html", inputs, func(src string) {
			n, z := 0, html.NewTokenizer(strings.NewReader(src))
			for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
				n += int(kind) + len(z.Raw())
			}
			sum += n
		}),
	}}
}
