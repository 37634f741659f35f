package js_test

import (
	"fmt"
	"log"

	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/sfc"
)

// List what a module imports, also with import().
func ExampleParse() {
	const src = `import Button, { type Size } from './Button.vue'
const Chart = () => import('./Chart.vue')`
	module, err := js.Parse(src, js.Options{Lang: js.TS})
	if err != nil {
		log.Fatal(err)
	}
	for node := range js.Preorder(module) {
		switch n := node.(type) {
		case *js.Import:
			for _, s := range n.Specifiers {
				fmt.Println(s.Local.Name, "is", s.Name(), "of", n.Source.Value())
			}
		case *js.Call:
			if n.Callee.Span().In(src) == "import" {
				fmt.Println("later:", n.Args[0].Span().In(src))
			}
		}
	}
	// Output:
	// Button is default of ./Button.vue
	// Size is Size of ./Button.vue
	// later: './Chart.vue'
}

// Read the types in a component's script. Ranges are in the whole file.
func ExampleParseRange() {
	const src = `<script setup lang="ts">
interface Props { label: string; size?: 'small' | 'large' }
</script>`
	component, err := sfc.Split(src)
	if err != nil {
		log.Fatal(err)
	}
	lang, _ := js.LangOf(component.ScriptSetup.Lang)
	module, err := js.ParseRange(src, component.ScriptSetup.Range, js.Options{Lang: lang})
	if err != nil {
		log.Fatal(err)
	}
	for _, member := range module.Body[0].(*js.Interface).Body.Members {
		name, _ := member.Name()
		fmt.Printf("%s at byte %d, optional %v: %s\n", name, member.Start, member.Optional, member.Type.Span().In(src))
	}
	// Output:
	// label at byte 43, optional false: string
	// size at byte 58, optional true: 'small' | 'large'
}

// Find what is declared and never used, and what is used and never declared.
func ExampleResolve() {
	module, err := js.Parse(`import { ref, watch } from 'vue'
export default ref(watch => watch + offset)`, js.Options{})
	if err != nil {
		log.Fatal(err)
	}
	scopes, err := js.Resolve(module)
	if err != nil {
		log.Fatal(err)
	}
	for _, symbol := range scopes.Top.Symbols {
		if len(symbol.Uses) == 0 {
			fmt.Println("unused:", symbol.Name)
		}
	}
	for _, ref := range scopes.Refs {
		if ref.Symbol == nil {
			fmt.Println("free:", ref.Ident.Name)
		}
	}
	// Output:
	// unused: watch
	// free: offset
}

func ExampleAll() {
	module, _ := js.Parse(`const total = sum(parse(a), 1)`, js.Options{})
	for call := range js.All[*js.Call](module) {
		fmt.Println(call.Callee.(*js.Ident).Name, len(call.Args))
	}
	// Output:
	// sum 2
	// parse 1
}

func Example_imports() {
	const src = `import { ref, type Ref, watch } from "vue"; export const n: Ref = ref(); n`
	module, err := js.Parse(src, js.Options{Lang: js.TS})
	if err != nil {
		log.Fatal(err)
	}
	for declaration := range js.All[*js.Import](module) {
		fmt.Println("imports", declaration.Source.Value())
	}
	scopes, err := js.Resolve(module)
	if err != nil {
		log.Fatal(err)
	}
	for _, symbol := range scopes.Top.Symbols {
		if len(symbol.Uses) == 0 {
			fmt.Println(symbol.Name, "is never used")
		}
	}
	// Output:
	// imports vue
	// watch is never used
}

func ExampleParentsIn() {
	module, _ := js.Parse(`watch(count, () => count.value)`, js.Options{})
	parents := js.ParentsIn(module)
	for name := range js.All[*js.Ident](module) {
		if name.Name == "count" {
			fmt.Printf("byte %d: in a %T\n", name.Start, parents.Of(name))
		}
	}
	// Output:
	// byte 6: in a *js.Call
	// byte 19: in a *js.Member
}
