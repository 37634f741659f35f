package tree_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

// List the components that a file uses, and the texts that are not translated.
func Example_componentsAndTexts() {
	const src = `<template>
  <MyCard>
    Welcome back
    <my-button>{{ $t('save') }}</my-button>
  </MyCard>
</template>`
	component, err := sfc.Parse(src, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if component.Template == nil {
		return
	}
	lines := lexer.NewLines(src)
	for node := range tree.Preorder(component.Template.Element) {
		switch n := node.(type) {
		case *tree.Element:
			if n.Kind == tree.Component {
				fmt.Println(lines.Position(n.Start), "component", n.Tag)
			}
		case *tree.Text:
			if r := component.Root.Trimmed(n); r.Len() > 0 {
				fmt.Println(lines.Position(r.Start), "untranslated", r.In(src))
			}
		}
	}
	// Output:
	// 2:3 component MyCard
	// 3:5 untranslated Welcome back
	// 4:5 component my-button
}

// Find every v-html.
func Example_findVHTML() {
	const src = `<p v-html="comment.body"></p>
<code v-pre><p v-html="only.shown"></p></code>`
	root, err := tree.Parse(src, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	lines := lexer.NewLines(src)
	for a := range tree.All[*tree.Attribute](root) {
		if a.Is("v-html") {
			fmt.Println(lines.Position(a.Start), a.Value)
		}
	}
	// Output: 1:4 comment.body
}

func ExampleErrorList() {
	const src = `<ul><li>one</ul>`
	root, err := tree.Parse(src, tree.Options{})
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		fmt.Println(list.Diagnostics[0].Code, "at byte", list.Diagnostics[0].Start)
	}
	fmt.Println(len(root.Children), "node at the top")
	// Output:
	// missing-end-tag at byte 4
	// 1 node at the top
}

func ExampleRoot_IfChain() {
	root, err := tree.Parse(`<a v-if="x"/> <!-- or --> <b v-else-if="y"/> <i v-else/> <u/>`, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for e := range tree.All[*tree.Element](root) {
		fmt.Println(e.Tag, len(root.IfChain(e)))
	}
	// Output:
	// a 3
	// b 3
	// i 3
	// u 0
}

func Example() {
	root, err := tree.Parse(`<p v-html="bio"/>`, tree.Options{})
	if err != nil {
		log.Fatal(err) // with syntax errors, root is still the tree that Vue builds
	}
	for a := range tree.All[*tree.Attribute](root) {
		if a.Is("v-html") {
			fmt.Println(a.Value, a.ValueRange) // bio {11 14}
		}
	}
	// Output: bio {11 14}
}
