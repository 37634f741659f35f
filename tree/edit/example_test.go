package edit_test

import (
	"fmt"
	"log"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
	"github.com/vuelex/vuelex/tree/sfc"
)

// syncToModel turns Vue 2's :foo.sync into Vue 3's v-model:foo.
func syncToModel(src string) (string, error) {
	component, err := sfc.Parse(src, tree.Options{})
	if component == nil {
		return "", err
	}
	editor := edit.New(component.Root, tree.Options{})
	for a := range tree.All[*tree.Attribute](component.Root) {
		d := a.Directive
		if d.HasModifier("sync") && d.Name == "bind" && d.Arg.Len() > 0 && len(d.Modifiers) == 1 {
			editor.RenameAttr(a, "v-model:"+d.Arg.In(src))
		}
	}
	return editor.Apply()
}

func Example_syncToModel() {
	text, err := syncToModel(`<template><Dialog :visible.sync='open' v-bind:[key].sync = "value"/></template>`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
	// Output: <template><Dialog v-model:visible='open' v-model:[key] = "value"/></template>
}

func ExampleEditor() {
	root, err := tree.Parse(`<nav>
  <a href='/'>Home</a>
</nav>`, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	editor := edit.New(root, tree.Options{})
	for e := range tree.All[*tree.Element](root) {
		if e.Is("a") {
			editor.Rename(e, "RouterLink")
			editor.RenameAttr(e.Attr("href"), "to")
			editor.SetAttr(e, "title", "Let's go")
			editor.Replace(e.Children[0], edit.Interpolation("$t('home')"))
			editor.InsertAfter(e, edit.Element{Tag: "p", Children: []edit.Content{edit.Text("<b>{{ not code }}")}})
		}
	}
	text, err := editor.Apply()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
	// Output:
	// <nav>
	//   <RouterLink to='/' title='Let&#39;s go'>{{ $t('home') }}</RouterLink>
	//   <p>&lt;b>&#123;{ not code }}</p>
	// </nav>
}

// Splice wraps an expression, and leaves it as it is written.
func ExampleEditor_Splice() {
	root, _ := tree.Parse(`<p :title="a &amp;&amp; b"/>`, tree.Options{})
	editor := edit.New(root, tree.Options{})
	for a := range tree.All[*tree.Attribute](root) {
		editor.Splice(a.ValueRange, edit.Text("f("), edit.Source(a.ValueRange), edit.Text(")"))
	}
	fmt.Println(editor.Apply())
	// Output: <p :title="f(a &amp;&amp; b)"/> <nil>
}
