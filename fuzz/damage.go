package fuzz

import (
	"math/rand"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/lexer"
)

// Damaged takes a generator of Input, and makes a few faults in each value: it
// cuts, repeats and inserts, and now and then changes the options. A source that
// is UTF-8 stays so. It shrinks by dropping options and characters.
func Damaged(inputs gopter.Gen) gopter.Gen {
	splinters := [...][]string{
		strings.Split(punctuation, "¦"), strings.Split(markup, "¦"), strings.Split(attributes, "¦"), strings.Split(script, "¦"),
	}
	return func(p *gopter.GenParameters) *gopter.GenResult {
		result := inputs(p)
		value, _ := result.Retrieve()
		in, ok := value.(Input)
		if !ok {
			return gopter.NewEmptyResult(result.ResultType)
		}
		in.origin = nil
		if in.Module {
			for range 1 + p.Rng.Intn(2) {
				in.Source = damageModule(in.Source, p.Rng)
			}
			return gopter.NewGenResult(in, shrinker(smaller))
		}
		if p.Rng.Intn(4) == 0 {
			// Two draws set a quarter of the bits, and so leave most options at their defaults.
			in.Options = NewInput(in.Dialect, "", p.Rng.Uint32()&p.Rng.Uint32()&optionsOfVue|uint32(in.Options.Mode)).Options
		}
		for range 1 + p.Rng.Intn(4) {
			in.Source = damage(in, p.Rng, splinters)
		}
		return gopter.NewGenResult(in, shrinker(smaller))
	}
}

// optionsOfVue are the bits for NewInput that set neither BlocksOnly nor a limit.
const optionsOfVue = 1<<18 - 1 - 1<<11

// What damage inserts, divided by "¦".
const (
	punctuation = "<¦>¦</¦/>¦/¦\"¦'¦`¦=¦ ¦  ¦\n¦\r\n¦\r¦\t¦\f¦\v¦{{¦}}¦{¦}¦[¦]¦(¦)¦.¦,¦:¦;¦@¦#¦|¦-¦!¦?¦\\¦$¦A¦0¦" +
		"&¦&amp;¦&lt¦&#x41;¦&#32;¦&#10;¦&#0¦&#xD800;¦&notit;¦&nbsp;¦&eta=¦&quot;¦&#39;¦&nvlt;¦" +
		"é¦É¦名¦😀¦İ¦ſ¦\u212A¦\u00a0¦\u0085¦\u2028¦\u3000¦\uFEFF¦\x00¦\x0f¦\x1c¦\x7f"

	markup = "<!--¦-->¦<!-->¦<![CDATA[¦]]>¦<![CDATA[a]]>¦<![if a]>¦<!DOCTYPE html>¦<?a ?>¦</>¦</1>¦</ p>¦</b c¦<a¦" +
		"<p>¦</p>¦</P>¦<br>¦</br>¦<li>¦<td>¦<div>¦</div>¦<b/>¦<pre>¦<pre>\n¦</pre>¦<svg>¦</svg>¦<math>¦<mi>¦<mglyph>¦<foreignObject>¦" +
		`<annotation-xml encoding="text/html">¦<title>¦</title>¦<textarea>¦</textarea>¦<TextArea>¦<script>¦</script>¦<scRIPT>¦` +
		`<script type="text/x-template">¦<script setup>¦<style>¦</style>¦<template>¦</template>¦<template lang="pug">¦<Docs>¦<slot>¦<slot/>¦` +
		`<component>¦<transition>¦<keep-alive>¦<transition-group>¦<select v-model="a">¦<input v-model="a" :type="b">¦` +
		`<input type="checkbox" v-model="a">¦<input type="radio" value="b" v-model="a">¦<i v-else>¦<template #a>¦<template slot-scope="a">`

	attributes = ` v-pre¦ v-once¦ v-if="a"¦ v-else¦ v-else-if="b"¦ v-for="(a, b) in c"¦ v-for="a"¦ v-slot¦ #[a]="{ b }"¦ #a.b¦ v-¦ v-a:[b¦` +
		` :a¦ :a-b¦ .a="b"¦ :a.sync="b"¦ :[a].sync.prop="b"¦ v-bind.sync="a"¦ v-bind="a"¦ v-on="a"¦ :a="b | c(d)"¦ a="{{ b }}"¦ a=b¦ a=¦` +
		` @a.native="b"¦ @click.right="a"¦ @click.middle.capture¦ @[a].passive="b"¦ @keyup.13.ctrl.exact="a()"¦ v-model="a[b]"¦ v-model.number="a"¦` +
		` v-html="a"¦ v-text="a"¦ v-cloak¦ is="vue:a"¦ :is="a"¦ inline-template¦ key="a"¦ :key="i"¦ :ref="a"¦ slot="a"¦ :slot="a"¦ slot-scope="a"¦` +
		` scope="a"¦ name="a"¦ class=" a  b "¦ style="a:b;1:url(c;d)"¦ :value="a"¦ muted¦ type="file"¦ type="range"¦ lang="pug"¦ src="a"¦` +
		` setup¦ scoped¦ module="a"¦ functional¦ constructor¦ __proto__="a"`

	script = `=>¦...¦?.¦??¦**¦++¦+¦*¦%¦<<¦>>¦>=¦ = ¦//¦/*¦*/¦${¦\u0061¦\u{¦08¦1n¦.5¦#a¦<T>¦: T¦()¦[]¦{}¦ in ¦ of ¦ as ¦ satisfies ¦` +
		`async ¦await ¦yield ¦let ¦const ¦var ¦new ¦delete ¦typeof ¦function ¦class ¦return ¦import¦super¦this¦static ¦get ¦enum ¦type ¦` +
		`arguments¦eval¦a: ¦v-bind(`
)

// damage returns the source with one more fault.
func damage(in Input, rng *rand.Rand, splinters [4][]string) string {
	src := in.Source
	boundary := func(at int) int {
		for at = min(at, len(src)); at < len(src) && !utf8.RuneStart(src[at]); {
			at++
		}
		return at
	}
	at := boundary(rng.Intn(len(src) + 1))
	insert := func(list []string) string { return src[:at] + list[rng.Intn(len(list))] + src[at:] }
	// moveTo goes on to the end of the next token of some kinds, if there is one.
	moveTo := func(kinds ...lexer.Kind) {
		for t := range lexer.Tokens(src, in.LexerOptions()) {
			if int(t.End) >= at && slices.Contains(kinds, t.Kind) {
				at = int(t.End)
				return
			}
		}
	}
	switch rng.Intn(16) {
	case 0:
		return src[:at]
	case 1, 2:
		return src[:at] + src[boundary(at+1+rng.Intn(4)):]
	case 3:
		return src[:at] + src[boundary(at+rng.Intn(40)):]
	case 4:
		from := boundary(rng.Intn(len(src) + 1))
		return insert([]string{src[from:boundary(from+rng.Intn(40))]})
	case 5:
		open, closing := delimitersOf(in.Options)
		return insert([]string{open, closing})
	case 6, 7, 8:
		return insert(splinters[0])
	case 9:
		return insert(splinters[rng.Intn(len(splinters))])
	case 10, 11:
		moveTo(lexer.TagClose, lexer.SelfClose)
		return insert(splinters[1])
	case 12, 13, 14:
		moveTo(lexer.StartTag)
		return insert(splinters[2])
	}
	return insert(splinters[3])
}
