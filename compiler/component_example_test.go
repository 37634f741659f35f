package compiler_test

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/compiler"
)

func ExampleComponent() {
	const src = `<script setup>const name = defineModel()</script>
<template><input v-model="name"></template>
<style scoped>input { color: navy }</style>`

	result, err := compiler.Component(src, compiler.Options{Filename: "Name.vue", ID: "7ba5bd90", Production: true})
	if err != nil {
		fmt.Println(err) // a *tree.ErrorList, with the errors of all blocks
		return
	}
	module, css := result.Code, ""
	for _, style := range result.Styles {
		css += style.Code
	}

	fmt.Println(strings.Contains(module, `const name = _useModel(__props, "modelValue")`), result.Bindings["name"])
	fmt.Println(css)
	// Output:
	// true setup-ref
	// input[data-v-7ba5bd90] { color: navy }
}

func ExampleComponent_check() {
	const src = `<script setup>defineProps(['name'])</script>
<template><input v-model="name"></template>
<style lang="scss">input { color: $ink }</style>`

	result, err := compiler.Component(src, compiler.Options{CheckOnly: true})
	fmt.Println(err != nil, result.Unchecked[0].Lang)
	// Output: true scss
}

// A preprocessor turns a block in another language into HTML or CSS.
func ExampleOptions_preprocess() {
	shout := func(block compiler.Block) (compiler.Preprocessed, error) {
		if block.Lang != "shout" {
			return compiler.Preprocessed{}, errors.ErrUnsupported
		}
		return compiler.Preprocessed{Code: strings.ToLower(block.Content), Files: []string{"shout.config"}}, nil
	}
	result, err := compiler.Component(`<template><p/></template><style scoped lang="shout">P { COLOR: RED }</style>`, compiler.Options{ID: "x", Preprocess: shout})
	fmt.Println(result.Styles[0].Code, result.Files, err)
	// Output: p[data-v-x] { color: red } [shout.config] <nil>
}
