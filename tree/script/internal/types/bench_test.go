package types

import (
	"testing"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// BenchmarkProps resolves what a library's component typically has, with the imported files at hand.
func BenchmarkProps(b *testing.B) {
	source, files := sample(`import {Base, Size, HTML} from './lib'; import {ref, computed} from 'vue'
		interface Props extends Omit<Base, 'p3'> {size?: Size; open: boolean; class?: HTML['a7']}; defineProps<Props>()` +
		" ## lib/index.ts: export * from './base'; export type {HTML} from './html'" +
		" ## lib/html.ts: export interface HTML {" + ladder("a#?: string | undefined", 200) + "}" +
		" ## lib/base.ts: export type Size = 's' | 'm' | 1; export interface Base {" + ladder("p#?: Size | boolean", 10) + "}").split()
	project := &Project{System: tsconfig.System{FS: files}}
	first, _, err := resolve(b, project, source, tree.Limits{})
	if err != nil {
		b.Fatal(err)
	}
	c, body := first.Component, first.Scripts[0].Body
	c.RuntimeOnly = true
	props := body[len(body)-1].(*js.Evaluate).X.(*js.Call).TypeArgs.Args()[0]
	b.ReportAllocs()
	b.ResetTimer()
	for range b.N {
		if members, _ := New(project, c).Props(props); len(members) != 12 {
			b.Fatal(members)
		}
	}
}
