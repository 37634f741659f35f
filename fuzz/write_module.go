package fuzz

import (
	"math/rand"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/tree/js"
)

// Modules generates an Input that is a module without errors, in a language. It shrinks to smaller such modules.
func Modules(lang js.Lang) gopter.Gen {
	return fromChoices(func(c choices) Input { return writeModule(c, lang) })
}

// production lists the forms of a construct, divided by "¦": those of
// JavaScript, and those that TypeScript and JSX add. The first is the simplest.
type production struct{ js, ts, jsx string }

// In a form, «x» stands for a construct, and ¤ for a name that is not declared yet.
var moduleGrammar = map[string]production{
	"top": {
		js: `«statement»¦«statement»¦«import»¦export «declaration»¦export * from 'm';¦export * as ¤ from 'm';¦export { default as ¤, a as '¤' } from "m" with { type: 'json' };¦` +
			"export {};¦await «operand»;¦for await (const ¤ of «value») «body»¦using ¤ = «value»;¦// note\n¦/** a\n * b */",
		ts: `«ambient top»¦export declare «ambient»¦namespace ¤ { export «declaration» «statement» }¦@«decorator» export class ¤ {}¦export import ¤ = a.b;`,
	},
	"ambient top": {ts: `«import»¦«type declaration»¦export «type declaration»¦declare «ambient»¦export type { A as ¤ } from 'm';¦export type * from 'm';¦` +
		`declare global { «ambient» }¦declare module 'm' { export «ambient» import ¤ from 'n'; }¦declare module 'n';¦export as namespace A;¦export = a;`},
	"last": {js: `¦export default («value»);¦export default function () {}¦export default async function* ¤() {}¦export default class {}¦let z; export { z, z as default };`,
		ts: `export default interface ¤ {}¦export default abstract class {}`},
	"import": {
		js: `import 'm';¦import ¤ from 'm';¦import * as ¤ from 'm';¦import ¤, { ¤, a as ¤, 'b' as ¤, } from "m";¦import ¤, * as ¤ from 'm' with { 'a': 'b' };¦import {} from 'm'` + "\n",
		ts: `import type ¤ from 'm';¦import type { ¤ } from 'm';¦import { type ¤, type as as ¤ } from 'm';¦import ¤ = require('m');¦import type * as ¤ from 'm';`,
	},
	"declaration": {
		js: `const ¤ = «value»;¦let «pattern» = «value», ¤;¦var ¤«:type»` + "\n" + `¦function ¤«<T>»(«params»)«:type» { «inner» }¦async function* ¤() { yield await «operand»; }¦` +
			`class ¤«<T>» { «member» «member» }¦class ¤ extends «operand» { constructor(«params») { super(); } «member» }`,
		ts: `«type declaration»¦abstract class ¤ extends A<«type»> implements B, C.D<«type»> { abstract a(): «type»; constructor(private ¤, @b readonly ¤ = 1) { super() } }¦` +
			`function ¤(¤?: «type»): «result»;¦let ¤!: «type»;`,
	},
	"type declaration": {ts: `type ¤«<T>» = «type»;¦interface ¤«<T>» { «signature»; «signature» }¦interface ¤ extends A<«type»>, b.C {}¦enum ¤ { A, 'b' = 1, C = A << 1 }¦const enum ¤ {}`},
	"ambient": {ts: `const ¤: «type»;¦function ¤«<T>»(¤: «type», ...¤: «type»): «result»;¦«type declaration»¦class ¤ { a?: «type»; static b(): void; get c(): «type»; [k: string]: 1 }¦` +
		`namespace ¤.B { «ambient» }¦let ¤, ¤: «type»;¦const ¤ = -1;`},
	"statement": {js: `«operand»;¦«declaration»¦«declaration»¦«body»¦a = «value»` + "\n;"},
	"body": {js: `{}¦{ «statement» «statement» }¦if («value») «body» else «body»¦for (let ¤ = 0; «value»; i++) «body»¦for (a in «value») «body»¦for (const «pattern» of «value») «body»¦` +
		`while («value») { continue }¦do «body» while («value»)¦¤: «body»¦try { «statement» } catch («pattern») {} finally {}¦try {} catch {}¦` +
		`switch («value») { case 1: break; default: { «statement» } }¦throw «value»;¦;¦debugger;`},
	"inner":   {js: `¦return «value»¦«statement» return;¦'use client'; «statement»`},
	"params":  {js: `¦¤«:type»¦«pattern»«:type», ¤ = «value»¦¤, ...¤«:type»`, ts: `¤?: «type»`},
	"pattern": {js: `¤¦{ ¤, a: «pattern» = «value» }¦[«pattern», , ...¤]¦{ [«value»]: ¤, ...¤ }`},
	"member": {
		js: `¦a«:type» = «value»;¦static #¤;¦b«<T>»(«params») { «inner» }¦static async *[«value»]() {}¦get c() { return super.c }¦set 'c'(¤) {}¦static { «statement» }¦get; static;`,
		ts: `private static readonly d?: «type»;¦declare e: «type»;¦@«decorator» f!: «type»;¦g?(): void;¦readonly [k: string]: «type»;¦@a h(@b() ¤) {}`,
	},
	"decorator": {ts: `a¦a.b(«value»)¦(«value»)`},
	"value": {
		js: `«operand»¦«operand»¦«operand» + «operand» * «operand»¦«operand» / «operand» < 1¦«operand» ?? «operand»¦«operand» ? («value») : «value»¦!«operand»¦typeof «operand»¦` +
			`(«params») => («value»)¦async ¤ => { «inner» }¦{ a, b: «value», ...«operand», get c() {}, async *d(«params») {} }¦[a, { b = 1 }] = «value»¦a.b ||= «value»¦` +
			`function ¤(«params») { «inner» }¦class { «member» }¦i++¦/[/]<a>/g¦1e3¦0x1Fn¦"it's"¦a?.b?.[0]?.()`,
		ts:  `(«operand» as «type»)¦(«operand» satisfies «type»)¦(«operand» as const)¦(«params»): A<«type»> => a¦<T,>(¤: T) => «operand»¦async <const T extends «type»>() => {}¦new A<«type»>`,
		jsx: `«element»¦«element»¦«operand» && «element»`,
	},
	"operand": {
		js: "a¦b¦v1¦v2¦v3¦名¦this¦'text'¦(«value»)¦«operand».b¦«operand»[«value»]¦f(«value», ...«operand»)¦[«value»]¦`a${«value»}\\n`¦a`b`¦new A(«value»)¦import('m')¦import.meta¦/* c */ a",
		ts: `«operand»!¦f<«type»>(«value»)`,
	},
	"element":   {jsx: `<a />¦<v1.B «attribute» «attribute» />¦<a-b «attribute»>«child»«child»</a-b>¦<>«child»</>¦<A /* c */ >«child»</ A>¦<a:b></a:b>`},
	"attribute": {jsx: `¦b¦c-d="e\"¦f:g='"'¦h={«value»}¦{...«value»}¦i=«element»`},
	"child":     {jsx: "¦it's /* `text` > &amp;\n¦{«value»}¦{/* c */}¦{...a}¦«element»"},
	":type":     {js: `¦`, ts: `: «type»`},
	"<T>":       {js: `¦`, ts: `<T>¦<T extends «type» = «type», v1>`},
	"result":    {ts: `«type»¦a is «type»¦asserts a¦asserts this is «type»`},
	"type": {ts: `«part»¦«part»¦«part» | «part» & «part»¦| «part»¦(¤: «type», ¤?) => «result»¦abstract new <T>() => «type»¦keyof «part»¦readonly «part»[]¦` +
		`«part» extends [infer ¤ extends «part»] ? «type» : «type»`},
	"part": {ts: "string¦T¦v1¦v2.B<«type», «part»>¦'a'¦-1¦true¦null¦«part»[]¦«part»[«type»]¦(«type»)¦[«type», «part»?, ...«part»]¦[a: «type», b?: «type»]¦{ «signature», «signature» }¦" +
		"{ -readonly [K in «type» as «part»]+?: «type» }¦`a${«type»}`¦typeof v1.b¦import('m').A<«type»>¦typeof import('m')"},
	"signature": {ts: `a: «type»¦readonly 'b'?: «type»¦c«<T>»(¤): «result»¦(¤: «type»): void¦new (): «type»¦[k: string]: «type»¦get d(): «type»¦set d(¤)¦[a.b]: «type»¦new?: 1`},
}

type moduleWriter struct {
	choices
	lang  js.Lang
	names int
	out   strings.Builder
}

func writeModule(c choices, lang js.Lang) Input {
	w := moduleWriter{choices: c, lang: lang}
	for len(w.choices) > 1 {
		if lang == js.DTS {
			w.fill("«ambient top»\n", 0)
		} else {
			w.fill("«top»\n", 0)
		}
	}
	if lang != js.DTS {
		w.fill("«last»", 0)
	}
	return Input{Source: w.out.String(), Module: true, Lang: lang, origin: &origin{choices: c}}
}

// maxModuleDepth is the depth from which forms are the simplest of their kind.
const maxModuleDepth = 7

func (w *moduleWriter) fill(form string, depth int) {
	for form != "" {
		text, rest, _ := strings.Cut(form, "«")
		for i, part := range strings.Split(text, "¤") {
			if i > 0 {
				w.names++
				w.out.WriteString("v" + strconv.Itoa(w.names))
			}
			w.out.WriteString(part)
		}
		var construct string
		if construct, form, _ = strings.Cut(rest, "»"); construct != "" {
			forms := moduleGrammar[construct].in(w.lang)
			if depth >= maxModuleDepth {
				forms = forms[:1]
			}
			w.fill(w.pick(forms...), depth+1)
		}
	}
}

func (p production) in(lang js.Lang) (forms []string) {
	add := func(list string, applies bool) {
		if applies && list != "" {
			forms = append(forms, strings.Split(list, "¦")...)
		}
	}
	add(p.js, true)
	add(p.ts, lang.HasTypes())
	add(p.jsx, lang == js.JSX || lang == js.TSX)
	return forms
}

const moduleSplinters = `import export default from as type with assert declare abstract namespace module global interface enum implements extends ` +
	`async await yield let const var using class function static get set private readonly override accessor constructor new this super in of is ` +
	`asserts infer keyof typeof require meta eval arguments a v1 v2 #a 'a' 1 08 \u0061 st\u0061tic '\ud800' @ @a * ? ! ?. : ; , . ... = => < > << >> </ /> ` +
	"( ) [ ] { } () {} <T> | & - / ` ${ ' // /* */ <!-- --> #! \n \n \n"

var roughToken = regexp.MustCompile(`[\pL\d#]+|'[^'\n]*'|=>|\.\.\.|\S`)

// damageModule returns a module's source with one token dropped, added, replaced or copied.
func damageModule(src string, rng *rand.Rand) string {
	tokens := append(roughToken.FindAllStringIndex(src, -1), []int{len(src), len(src)})
	at, other := tokens[rng.Intn(len(tokens))], tokens[rng.Intn(len(tokens))]
	splinters := slices.Concat(strings.Split(moduleSplinters, " "), slices.Repeat([]string{src[other[0]:other[1]]}, 30))
	splinter := splinters[rng.Intn(len(splinters))]
	switch rng.Intn(4) {
	case 0:
		return src[:at[0]] + src[at[1]:]
	case 1:
		return src[:at[0]] + splinter + " " + src[at[0]:]
	}
	return src[:at[0]] + splinter + src[at[1]:]
}
