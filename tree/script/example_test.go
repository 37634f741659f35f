package script_test

import (
	"fmt"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

func Example() {
	const src = `<script setup lang="ts">defineProps<{ /** What it says. */ label: string }>()</script>`
	blocks, _ := sfc.Parse(src, tree.Options{})
	component, err := script.Read(blocks, script.Options{Filename: "src/Button.vue"})
	if err != nil {
		fmt.Println(err)
	}
	for _, prop := range component.Props {
		fmt.Println(prop.Name, prop.Type, prop.Required, prop.Doc)
	}
	// Output:
	// label string true What it says.
}

func ExampleRead() {
	const src = `<script setup lang="ts">
const { size = 'm' } = defineProps<{
  /** What the button says. */
  label: string
  size?: 's' | 'm'
}>()
defineEmits<{ press: [] }>()
</script>`
	blocks, _ := sfc.Parse(src, tree.Options{})
	component, err := script.Read(blocks, script.Options{})
	if err != nil {
		fmt.Println(err)
	}
	for _, prop := range component.Props {
		if prop.Default != nil {
			fmt.Println(prop.Name, prop.Runtime, "=", prop.Default.Span().In(src))
		} else {
			fmt.Println(prop.Name, prop.Runtime, prop.Doc)
		}
	}
	fmt.Println(component.Emits[0].Name, component.Binding("size").Kind)
	// Output:
	// label [String] What the button says.
	// size [String] = 'm'
	// press props
}
