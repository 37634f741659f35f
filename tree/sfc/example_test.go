package sfc_test

import (
	"fmt"
	"log"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

func ExampleParse() {
	component, err := sfc.Parse(`<script setup lang="ts" generic="T extends A<B>">const tint = 'red'</script>
<template><p>Hello</p></template>
<style scoped>p { color: v-bind(tint) }</style>`, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	generic, _ := component.ScriptSetup.Attr("generic")
	fmt.Println(component.ScriptSetup.Lang, generic)
	fmt.Println(component.Template.Content)
	fmt.Println(component.CSSVars[0].Content)
	// Output:
	// ts T extends A<B>
	// <p>Hello</p>
	// tint
}

func ExampleDescriptor_Mask() {
	component, err := sfc.Split("<template/>\n<script>run()</script>")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", component.Mask(component.Script, component.ScriptSetup))
	// Output: "           \n        run()         "
}
