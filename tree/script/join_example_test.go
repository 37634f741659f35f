package script_test

import (
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

// An indexer lists each component's props, and the files that its tags come from.
func Example_indexer() {
	const src = `<script setup lang="ts">
import type { CardProps } from '@/types'
import { UserBadge } from '@/ui'
defineProps<CardProps>()
</script>
<template><Transition><user-badge /></Transition></template>`
	project := script.NewProject(fstest.MapFS{ // or nil, for the disk
		"tsconfig.json":     {Data: []byte(`{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`)},
		"src/types.ts":      {Data: []byte(`export interface CardProps { title: string; size?: 1 | 2 }`)},
		"src/ui.ts":         {Data: []byte(`export { default as UserBadge } from './UserBadge.vue'`)},
		"src/UserBadge.vue": {},
	})
	blocks, _ := sfc.Parse(src, tree.Options{})
	component, _ := script.Read(blocks, script.Options{Filename: "src/Card.vue", Project: project})
	for _, prop := range component.Props {
		fmt.Printf("%s: %s, from %s\n", prop.Name, prop.Type, prop.File)
	}
	links, _ := script.Join(component, tree.Options{})
	for _, use := range links.Uses {
		if file, err := links.FileOf(&use); use.Role == script.AsTag && err == nil {
			fmt.Printf("<%s> is %s\n", use.Name, file)
		}
	}
	// Output:
	// title: string, from src/types.ts
	// size: 1 | 2, from src/types.ts
	// <user-badge> is src/UserBadge.vue
}

// A rule reports the variables that nothing declares. Links.CheckNames is the full form of it.
func Example_undefinedNames() {
	const src = `<script setup lang="ts">
defineProps<{ items: string[] }>()
</script>
<template>
  <p v-for="item in items" @click="$emit('pick', itme)">{{ Math.max(limit, 1) }}</p>
</template>`
	blocks, _ := sfc.Parse(src, tree.Options{})
	component, _ := script.Read(blocks, script.Options{})
	links, _ := script.Join(component, tree.Options{})
	for _, use := range links.Uses {
		if use.Role == script.AsVariable && !use.Declared() {
			fmt.Printf("byte %d: %s is not defined\n", use.Start, use.Name)
		}
	}
	// Output:
	// byte 130: itme is not defined
	// byte 149: limit is not defined
}

// Two rules report the props that are changed, and the events that are emitted and not declared.
func Example_propsAndEvents() {
	const src = `<script setup>
const props = defineProps(['size']), emit = defineEmits(['close'])
function grow() { props.size++; emit('resize') }
</script>`
	blocks, _ := sfc.Parse(src, tree.Options{})
	component, _ := script.Read(blocks, script.Options{})
	links, _ := script.Join(component, tree.Options{})
	for name := range js.All[*js.Ident](component.Setup) {
		declared, _ := links.DeclarationOf(name)
		if change, ok := links.Parent(links.Parent(name)).(*js.Unary); ok && declared.Prop != nil && change.Op == "++" {
			fmt.Println(change.In(src), "changes a prop")
		}
	}
	for _, call := range links.EmitCalls {
		if call.Emit == nil {
			fmt.Println("the event", call.Name, "is not declared")
		}
	}
	// Output:
	// props.size++ changes a prop
	// the event resize is not declared
}

// An editor completes the name before the cursor, and jumps to the declaration of another.
func Example_completion() {
	const src = `<script setup>
const users = [], usage = 0, total = 0
</script>
<template><p v-for="user in users">{{ us</p></template>`
	opts := tree.Options{Recover: true} // the {{ is still open
	blocks, _ := sfc.Parse(src, opts)
	component, _ := script.Read(blocks, script.Options{})
	links, _ := script.Join(component, opts)

	cursor := int32(strings.Index(src, "us</p>") + len("us"))
	for _, name := range links.InScope(cursor) {
		if strings.HasPrefix(name.Name, "us") {
			fmt.Println("offer", name.Name)
		}
	}
	if declared, ok := links.DeclarationAt(int32(strings.LastIndex(src, "users"))); ok {
		fmt.Println(declared.Name, "is declared at byte", declared.Start)
	}
	// Output:
	// offer user
	// offer users
	// offer usage
	// users is declared at byte 21
}
