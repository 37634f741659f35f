package script_test

import (
	"fmt"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

func TestSyntaxErrorSparesOtherStatements(t *testing.T) {
	const src = `<script setup lang="ts">
const props = defineProps<{ size: number }>()
const area = computed(() => props.
const
function grow() {}
</script>`
	for recovers, want := range map[bool]string{false: "[]", true: "[props area grow size]"} {
		blocks, err := sfc.Parse(src, tree.Options{Recover: recovers})
		if err != nil {
			t.Fatal(err)
		}
		c, err := script.Read(blocks, script.Options{})
		var names []string
		for _, b := range c.Bindings {
			names = append(names, b.Name)
		}
		if fmt.Sprint(names) != want || err == nil || len(c.Gaps) == 0 {
			t.Errorf("with Recover %v: got %q, %v and the gaps %v; want %s, an error and a gap", recovers, names, err, c.Gaps, want)
		}
	}
}
