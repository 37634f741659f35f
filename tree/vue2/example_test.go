package vue2_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

func ExampleCompile() {
	src := `<div class="container"><h1>我是静态文本</h1><h1>名字:{{name}}</h1></div>`
	result, err := vue2.Compile(src, vue2.Options{})
	if err != nil {
		log.Fatal(err)
	}
	div := result.Root.Element
	first, second := div.Children[0].(*vue2.Element), div.Children[1].(*vue2.Element)
	fmt.Println(div.StaticClass, first.Static, second.Static)
	fmt.Println(second.Children[0].(*vue2.DynamicText).Expression)
	fmt.Println(result.Render)
	// Output:
	// "container" true false
	// "名字:"+_s(name)
	// with(this){return _c('div',{staticClass:"container"},[_c('h1',[_v("我是静态文本")]),_c('h1',[_v("名字:"+_s(name))])])}
}

func ExampleParse() {
	src := `<ul><li v-for="user in users"><b>{{ user.name }}</li></ul>`
	root, err := vue2.Parse(src, vue2.Options{})
	for el := range vue2.All[*vue2.Element](root) {
		if el.For != nil {
			fmt.Println(el.Tag, "repeats for", el.For.Source)
		}
	}
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		fmt.Println(list.Diagnostics[0].Message)
	}
	// Output:
	// li repeats for users
	// <b> is never closed; add </b> before </li>
}

func ExampleGenerate() {
	root, _ := vue2.Parse(`<p><b>fixed</b></p>`, vue2.Options{})
	vue2.Optimize(root)
	result, _ := vue2.Generate(root)
	fmt.Println(result.Render, result.StaticRenderFns)
	// Output: with(this){return _m(0)} [with(this){return _c('p',[_c('b',[_v("fixed")])])}]
}

func ExampleScan() {
	src := `<ul><li>one<li>two</li></ul>`
	_ = vue2.Scan(src, vue2.Options{}, func(e vue2.Event) bool {
		if e.Kind == vue2.EndEvent {
			fmt.Printf("%s ends with %q\n", e.Tag, e.In(src))
		}
		return true
	})
	// Output:
	// li ends with ""
	// li ends with "</li>"
	// ul ends with "</ul>"
}

func ExampleParseComponent() {
	component, _ := vue2.ParseComponent(`<template><p/></template><style lang="scss" scoped>p {}</style>`, tree.Limits{})
	_, scoped := component.Styles[0].Attr("scoped")
	fmt.Println(component.Template.Content, component.Styles[0].Lang, scoped)
	// Output: <p/> scss true
}

func ExampleCompiler() {
	var compiler vue2.Compiler
	for _, src := range []string{`<p>{{ a }}</p>`, `<b v-if="c"/>`} {
		result, err := compiler.Compile(src, vue2.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Render)
	}
	// Output:
	// with(this){return _c('p',[_v(_s(a))])}
	// with(this){return (c)?_c('b'):_e()}
}

func ExampleExplain() {
	src := `<div><div class="a><b id="b"/></div><p>two</p></div>`
	result, err := vue2.Compile(src, vue2.Options{})
	_, err = vue2.Explain(result, vue2.Options{}, err)
	fmt.Println(err)
	// Output:
	// byte 10: the value of class is never closed; end it with " (missing-quote)
}
