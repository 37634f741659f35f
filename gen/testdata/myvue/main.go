// This program prints nothing if the changed syntaxes work as the guide says.
package main

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"example.com/myvue/more"
	"example.com/myvue/myvue"
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

func expect(got, want any) {
	if fmt.Sprint(got) != fmt.Sprint(want) {
		fmt.Printf(" got %v\nwant %v\n", got, want)
	}
}

// means checks that src prints back, and compiles to what plain Vue does.
func means(tokenizer *lexer.Tokenizer, src, plain string) {
	var printed strings.Builder
	expect(tree.Print(&printed, must(tree.Parse(src, tree.Options{Tokenizer: tokenizer}))), nil)
	expect(printed.String(), src)
	for _, ssr := range []bool{false, true} {
		expect(must(compiler.Template(src, compiler.Options{Tokenizer: tokenizer, SSR: ssr})).Code, must(compiler.Template(plain, compiler.Options{SSR: ssr})).Code)
	}
	component := func(template string) string {
		return "<template>" + template + "</template><script setup>let t = '{# <a> #}'</script>"
	}
	expect(must(compiler.Component(component(src), compiler.Options{Tokenizer: tokenizer, ID: "a"})).Code, must(compiler.Component(component(plain), compiler.Options{ID: "a"})).Code)
}

func guide() {
	// the guide's program
	attribute := &root.Children[0].(*tree.Element).Attrs[0]
	expect([]any{attribute.Name, attribute.Directive.Name, attribute.Directive.Arg.Content, root.Skipped[0].In(src)}, "[%title model title {# a note #}]")
	expect(result.Code, must(compiler.Template(`<my-input v-model:title="t"/>`, compiler.Options{})).Code)

	means(tokenizer, `<div><p v-pre %a="b">{{ c }}</p>{{ d }}{# <e> #}<f-g %[h].trim="t"/></div>`, `<div><p v-pre %a="b">{{ c }}</p>{{ d }}<f-g v-model:[h].trim="t"/></div>`)
	means(tokenizer, `<svg><title><tspan>a{# b #}c</tspan></title><![CDATA[<d>]]></svg><textarea><e></textarea>`, `<svg><title><tspan>ac</tspan></title><![CDATA[<d>]]></svg><textarea><e></textarea>`)

	editor := edit.New(root, tree.Options{})
	editor.SetAttr(root.Children[0].(*tree.Element), "id", "u")
	editor.SetAttr(root.Children[0].(*tree.Element), "v-model:title", "v")
	expect(attribute.Is("v-model:title"), true)
	expect(must(editor.Apply()), `<my-input %title="v" id="u"/>{# a note #}`)

	var kinds []lexer.Kind
	for token := range lexer.Tokens(`<p v-pre>{{a}}</p>{{b}}{#c#}`, lexer.Options{Tokenizer: tokenizer}) {
		kinds = append(kinds, token.Kind)
	}
	expect(kinds, "[StartTag Space DirectiveName TagClose Text EndTag TagClose OpenDelimiter Expression CloseDelimiter Dropped]")
}

func main() {
	guide()

	_, err := tree.Parse(`<p %a>`, tree.Options{Tokenizer: must(lexer.NewTokenizer(myvue.NewScanner, lexer.Syntax{}))})
	expect(err, `byte 3: the tokenizer's DirectiveName token "%" names no directive; say which it stands for in Syntax.Directives`)

	tokenizer := must(lexer.NewTokenizer(more.NewScanner, lexer.Syntax{
		Kinds:      map[string]lexer.Kind{"Left": lexer.CommentOpen, "Body": lexer.CommentText, "Right": lexer.CommentClose},
		Directives: map[string]string{"%": "v-bind", "x-": "v-"},
	}))
	means(tokenizer, `<p /* a="b" */ x-if="t" /**//**/%c="t">(* d *)</p><p x-pre>{{ e }}</p>{{ f }}`, `<p v-if="t" :c="t"><!-- d --></p><p v-pre>{{ e }}</p>{{ f }}`)
	means(tokenizer, "<p>"+strings.Repeat("(* a *)&lt;", 200)+"</p>", "<p>"+strings.Repeat("<!-- a -->&lt;", 200)+"</p>")

	var list *tree.ErrorList
	if _, err = tree.Parse(`(* a`, tree.Options{Tokenizer: tokenizer}); !errors.As(err, &list) {
		log.Panic(err)
	}
	expect([]any{len(list.Diagnostics), list.Diagnostics[0].Code, list.Diagnostics[0].Message}, "[1 OpenNote the note never ends]")
}
