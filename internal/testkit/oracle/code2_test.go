package oracle_test

import (
	"strings"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/lexer"
)

// What strayCode draws from, divided by "¦". In a place, § stands for code.
const (
	codePlaces = `{{ § }}¦{{ a | §}}¦{{ § | f(§) }}¦<p :a="§"/>¦<p :a.sync="§"/>¦<p :[§]="a"/>¦<p @[§].once="a"/>¦<p :style="§" :key="§"/>¦` +
		`<p @a="§"/>¦<p @a.stop="§"/>¦<p v-if="§"/>¦<p v-if="a"/><p v-else-if="§"/>¦<p v-for="§ in §"/>¦<p v-a="§"/>¦<p v-text="§"/>¦` +
		`<input v-model="§">¦<input type="checkbox" v-model="§">¦<c v-model="§"/>¦<c v-bind="§" v-on="§"/>¦<c #a="§"/>¦` +
		`<c><p slot-scope="§"/></c>¦<c :is="§"/>¦<slot :name="§"/>¦<template :a="§"/>¦<p v-once>{{ § }}</p>¦{{ /§/ }}¦<p :a="/§/g"/>¦{{ /[§]/ }}`

	codeBits = "a¦a¦b¦f(a)¦a.b¦a[0]¦1¦'s'¦`t`¦(¦)¦[¦]¦{¦}¦,¦;¦.¦?.¦...¦ ¦ ¦\n¦=¦=>¦+¦++¦-¦*¦?¦:¦|¦/¦//¦/*c*/¦\\¦!¦&lt;¦>¦é¦" +
		" as T¦ in ¦function¦function(){}¦async ¦await ¦let ¦var ¦new ¦new.target¦return ¦class¦this¦import¦yield¦$event¦08¦" +
		"(?:¦(?&lt;n>¦(?=¦(?&lt;!¦\\k&lt;n>¦{2,1}¦{1}¦z-a¦\\d¦\\x7a¦\\cA¦^¦😀"
)

// strayCode generates sound markup with a few bits of code at a place, so that the code alone decides the verdict.
func strayCode() gopter.Gen {
	places, bits := strings.Split(codePlaces, "¦"), strings.Split(codeBits, "¦")
	return func(p *gopter.GenParameters) *gopter.GenResult {
		src := "<div>" + places[p.Rng.Intn(len(places))] + "</div>"
		for strings.Contains(src, "§") {
			code := ""
			for range p.Rng.Intn(5) {
				code += bits[p.Rng.Intn(len(bits))]
			}
			src = strings.Replace(src, "§", code, 1)
		}
		return gopter.NewGenResult(fuzz.Input{Source: src, Dialect: lexer.Vue2}, gopter.NoShrinker)
	}
}
