package fuzz

import (
	"strconv"
	"strings"
)

// The grammar of generated JavaScript. In a form, § stands for an expression, ¤
// for a name that is not bound yet, ¶ for a pattern, † for a type and ‡ for a
// statement. Brackets that could join into a delimiter have a space between them.
const (
	names = "a b item i props $event Math ñ 名 _x"

	atoms = `1 0.5 0x1F 1e3 'text' "it's" 'a|b' true null this undefined /a[/]b/g`

	expressions = `(§);§ + §;§ / §;§ && §;§ || §;§ < §;§ === §;§ ? § : §;!(§);(typeof (§));(§).b;(§)[ § ];f(§, §);[ §, ...§ ];` +
		"{ a: §, b };{ [ § ]: §, ...§ };`a${ § }b`;((¶) => (§));(a = §);(i++);(§, §);(new A(§));(§)?.b;((§) ?? (§));(async (¶) => await (§));" +
		`(function ¤(¶) { ‡ });(() => { ‡ });({ get a() { return § }, b(¶) { ‡ } });(class extends A { b = (§) });([ a, b ] = §);(1_000n)`

	typedExpressions = `((§) as †);((§) satisfies †);(§)!;f<†>(§);((¤: †): † => (§));(<T,>(¤: T) => (§))`

	patterns = `¤;¤, ¤;{ ¤ };{ a: ¤, ¤ = (§) };[ ¤, , ...¤ ];{ [ § ]: ¤, ...¤ }`

	types = `string;T;A.B<†>;(†)[];† | null;{ a?: † };[ †, † ];((a: †) => †);typeof a;keyof T`

	statements = `(§);const ¤ = (§);let { ¤ } = (§);var ¤;if (§) { ‡ } else { ‡ };for (const ¤ of (§)) { ‡ };for (let ¤ = 0\ §\ i++) { ‡ };` +
		`while (§) { break };try { ‡ } catch (¤) { ‡ };switch (§) { case 1: ‡ };function ¤(¶) { ‡ };throw (§);{ ‡\ ‡ }`
)

// maxCodeDepth is the depth from which forms are the simplest of their kind.
const maxCodeDepth = 3

// code fills in a form.
func (w *writer) code(form string, depth int) string {
	choose := func(forms string) string {
		if depth >= maxCodeDepth {
			forms, _, _ = strings.Cut(forms, ";")
		}
		return w.code(w.pick(strings.Split(forms, ";")...), depth+1)
	}
	var out strings.Builder
	for _, r := range form {
		switch r {
		case '§':
			switch n := w.below(8); {
			case n < 4 || depth >= maxCodeDepth:
				out.WriteString(w.word(names))
			case n == 4:
				out.WriteString(w.word(atoms))
			case n == 5 && !w.vue2 && w.oneIn(2):
				out.WriteString(choose(typedExpressions))
			default:
				out.WriteString(choose(expressions))
			}
		case '¤':
			out.WriteString(w.freshName())
		case '¶':
			out.WriteString(choose(patterns))
		case '†':
			out.WriteString(choose(types))
		case '‡':
			out.WriteString(choose(statements))
		case '\\': // the semicolon divides forms
			out.WriteByte(';')
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// expression returns a new piece of code.
func (w *writer) expression(form string) string {
	w.bound = 0
	return w.code(form, 0)
}

// freshName returns a name that the piece of code has not bound. The first few are among those that code uses.
func (w *writer) freshName() string {
	w.bound++
	if common := []string{"item", "i", "props"}; w.bound <= len(common) {
		return common[w.bound-1]
	}
	return "v" + strconv.Itoa(w.bound)
}
