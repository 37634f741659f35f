package fuzz_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

// FuzzLinks3 reads a component that may import from itself and from a file of types.
func FuzzLinks3(f *testing.F) {
	for _, code := range []string{
		`import {P, G} from './types'; interface A<T = 1> extends Omit<P, 'a'> {t: T, k: keyof G<T>}; defineProps<A<P['a']> & {[K in 'x' as ` + "`on${Capitalize<K>}`" + `]?: K}>()`,
		`import {o, f} from './types'; import {ExtractPropTypes} from 'vue'; defineProps<ExtractPropTypes<typeof o> | /* @vue-ignore */ X | ReturnType<typeof f>>()`,
		`import {Q} from './A.vue'; export type Q = {(e: N.E): void}; namespace N {export type E = 'a' | import('./types').P[string]}; defineEmits<Q>()`,
		`import B from './B.vue'; enum E {a}; const m = defineModel<[E?][number]>(), vA = 1; defineSlots<Pick<{a(): 1}, 'a' | 'b'>>()`,
	} {
		f.Add(`<script setup lang="ts">`+code+`</script><template><B v-for="i in t" #x="{s}" v-a ref="m">{{ i + s + mm }}</B></template><style>a{b:v-bind(m)}</style>`, uint32(0))
	}
	target(f, lexer.Vue3, func(in fuzz.Input) error { return checkLinks(in.Source) })
}

const importedTypes = `export * from './A.vue'; export interface P {/** A. */ a: L; b?(): void}; type L = 'l' | boolean
export type G<T> = {[K in keyof T]: T[K]}; export declare const o: {c: {type: PropType<L>}}; export declare function f(): {d: L}`

// checkLinks claims that all ranges are in their files, that a use and its
// declaration lead to each other, and that the name is in scope where it is used.
func checkLinks(src string) error {
	blocks, _ := sfc.Parse(src, tree.Options{})
	if blocks == nil {
		return nil
	}
	files := map[string]string{"": src, "A.vue": src, "types.ts": importedTypes}
	project := script.NewProject(fstest.MapFS{"A.vue": {Data: []byte(src)}, "types.ts": {Data: []byte(importedTypes)}})
	component, err := script.Read(blocks, script.Options{Filename: "A.vue", Project: project})
	if component == nil {
		return nil
	}
	links, _ := script.Join(component, tree.Options{})
	if links == nil {
		return nil
	}
	var broken []error
	claim := func(holds bool, format string, args ...any) {
		if !holds {
			broken = append(broken, fmt.Errorf(format, args...))
		}
	}
	inside := func(r tree.Range, file, what string) {
		claim(0 <= r.Start && r.Start <= r.End && int(r.End) <= len(files[file]), "%s at %v is outside the file %q", what, r, file)
	}
	ofNames := links.CheckNames().Warnings
	diagnostics := slices.Concat(component.Warnings, ofNames)
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		diagnostics = append(diagnostics, list.Diagnostics...)
	}
	for _, d := range diagnostics {
		inside(d.Range, "", d.Message)
	}
	for _, prop := range component.Props {
		inside(prop.Range, prop.File, prop.Name)
	}
	for _, event := range component.Emits {
		inside(event.Range, event.File, event.Name)
	}
	for i := range links.Uses {
		use := &links.Uses[i]
		inside(use.Range, "", use.Name)
		if use.Binding != nil && use.Role == script.AsVariable {
			declared, _ := links.DeclarationAt(use.Start)
			claim(declared.Binding == use.Binding && slices.Contains(links.UsesOf(use.Binding), use), "%s at %v and its declaration do not lead to each other", use.Name, use.Range)
		}
	}
	for _, ref := range links.Template.Refs {
		if b := ref.Binding; b != nil && b.Kind != expr.Local && b.Kind != expr.Event && !touchesTagOf(links, b, ref.Start) {
			offered := slices.ContainsFunc(links.InScope(ref.Start), func(d script.Declaration) bool { return d.Name == b.Name && d.Local != nil })
			claim(offered, "%s is used at %v, and is not in scope there", ref.Name, ref.Range)
		}
	}
	return errors.Join(broken...)
}

// touchesTagOf reports whether an offset is in the tag that declares a name, where a pattern's default may use it too.
func touchesTagOf(links *script.Links, b *expr.Binding, offset int32) bool {
	return offset < links.ElementOf(b).StartTag.End
}
