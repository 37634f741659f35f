package fuzz

import (
	"reflect"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
	"github.com/vuelex/vuelex/tree/vue2"
)

// CheckDescriptor reads the input as a component, whatever its mode, and checks
// that each block covers its content. In Vue 3, a reused parser gives what a
// fresh one does, and building the top level alone gives the same blocks.
func CheckDescriptor(in Input) error {
	j := newJudge(in.Source)
	if in.Dialect == lexer.Vue2 {
		component, err := vue2.ParseComponent(j.src, in.Options.Limits)
		if _, ok := j.outcome(component != nil, err, in.Options.Limits); ok {
			j.vue2Blocks(component.Blocks)
		}
		return j.err
	}
	opts := in.Options
	opts.BlocksOnly = false
	d, err := sfc.Parse(j.src, opts)
	if _, ok := j.outcome(d != nil, err, opts.Limits); !ok {
		return j.err
	}
	j.descriptor(d)

	var p sfc.Parser
	_, _ = p.Parse(`<template>`+litter+`</template><script setup>a</script><script>b</script><style scoped>:slotted(a){b:v-bind(c)}</style><d>e</d>`, tree.Options{})
	again, errAgain := p.Parse(j.src, opts)
	if j.claim(again != nil, reuse, "a reused parser gives no descriptor") {
		j.same([]any{blocks(d), d.CSSVars, d.Slotted}, []any{blocks(again), again.CSSVars, again.Slotted}, err, errAgain)
	}

	if err == nil { // faults inside a block can move its end, and BlocksOnly does not look for them
		opts.BlocksOnly = true
		split, _ := sfc.Parse(j.src, opts)
		j.claim(split != nil && reflect.DeepEqual(blockRanges(split), blockRanges(d)), stages, "BlocksOnly gives other blocks than %v", blockRanges(d))
	}
	return j.err
}

func blocks(d *sfc.Descriptor) []*sfc.Block {
	all := slices.Concat([]*sfc.Block{d.Template, d.Script, d.ScriptSetup}, d.Styles, d.CustomBlocks)
	return slices.DeleteFunc(all, func(b *sfc.Block) bool { return b == nil })
}

func blockRanges(d *sfc.Descriptor) (list []tree.Range) {
	for _, b := range blocks(d) {
		list = append(list, b.Range)
	}
	return list
}

func (j *judge) descriptor(d *sfc.Descriptor) {
	for _, b := range blocks(d) {
		j.claim(b.Element.Parent == nil, stack, "the block at %v is not at the top level", b.Range)
		if b.Len() != 0 {
			j.inside(b.Range, b.Element.Range, "a block")
		}
		if b == d.Template && (b.Lang == "pug" || b.Lang == "jade") { // which are dedented
			j.claim(j.err == nil && withoutSpace(b.Content) == withoutSpace(b.In(j.src)), ranges, "the block %q is not at %v", b.Content, b.Range)
		} else {
			j.covers(b.Range, b.Content, "the block")
		}
	}
	for _, v := range d.CSSVars {
		inStyle := slices.ContainsFunc(d.Styles, func(b *sfc.Block) bool { return contains(b.Range, v.Range) })
		// A comment inside the parentheses is in the range, and not in the content.
		if j.claim(inStyle, ranges, "v-bind() at %v is in no style", v.Range) && !strings.Contains(v.In(j.src), "/") {
			j.covers(v.Range, v.Content, "the argument of v-bind()")
		}
	}
}

func (j *judge) vue2Blocks(blocks []*vue2.Block) {
	room := j.whole()
	for _, b := range blocks {
		_ = j.next(b.StartTag, &room, "a start tag") && j.next(b.Range, &room, "a block") && j.covers(b.Range, b.Content, "the block")
	}
}
