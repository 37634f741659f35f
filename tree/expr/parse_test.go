package expr_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/vue2"
)

func whole(code string) tree.Piece {
	return tree.Piece{Range: tree.Range{End: int32(len(code))}, Content: code}
}

func parse(code string, place tree.Place) (js.Node, error) {
	return expr.Parse(code, whole(code), place)
}

// outline writes a tree with the source of its leaves, and so shows their ranges too.
func outline(root js.Node, src string) string {
	var b strings.Builder
	var leaves []bool
	js.Inspect(root, func(n js.Node) bool {
		if n == nil {
			if !leaves[len(leaves)-1] {
				b.WriteString(")")
			}
			leaves = leaves[:len(leaves)-1]
			return true
		}
		leaf := false
		switch n.(type) {
		case *js.Ident, *js.Literal:
			leaf = true
			b.WriteString(" " + n.Span().In(src))
		case *js.Type, *js.TypeAlias, *js.Enum:
			b.WriteString(" «" + n.Span().In(src) + "»")
			return false
		default:
			b.WriteString(" (" + reflect.TypeOf(n).Elem().Name())
		}
		leaves = append(leaves, leaf)
		return true
	})
	return strings.TrimSpace(b.String())
}

// checkRanges fails unless each node lies within its parent, after its earlier siblings.
func checkRanges(t *testing.T, root js.Node, within tree.Range) {
	t.Helper()
	room := []tree.Range{within}
	js.Inspect(root, func(n js.Node) bool {
		if n == nil {
			room = room[:len(room)-1]
			return true
		}
		left, r := &room[len(room)-1], n.Span()
		if r.Start < left.Start || r.End < r.Start || r.End > left.End {
			t.Errorf("%T at %v is outside %v", n, r, *left)
		}
		left.Start = r.End
		room = append(room, r)
		return true
	})
}

func TestTrees(t *testing.T) {
	for _, c := range []struct {
		place      tree.Place
		code, want string
	}{
		{tree.InValue, "a + b * c ** d ** e", "(Binary a (Binary b (Binary c (Binary d e))))"},
		{tree.InValue, "a - b - c", "(Binary (Binary a b) c)"},
		{tree.InValue, "a || b && c | d ^ e & f == g < h << i", "(Binary a (Binary b (Binary c (Binary d (Binary e (Binary f (Binary g (Binary h i))))))))"},
		{tree.InValue, "a = b ? c : d = e", "(Assign a (Conditional b c (Assign d e)))"},
		{tree.InValue, "!a.b?.[c](...d)", "(Unary (Call (Member (Member a b) c) (Spread d)))"},
		{tree.InValue, "a / b / c", "(Binary (Binary a b) c)"},
		{tree.InValue, "/=[/]\\//g.test(a) / 2", "(Binary (Call (Member /=[/]\\//g test) a) 2)"},
		{tree.InValue, "t`a${`b${{ c }}`}}${d}`", "(Template t (Template (Object (Property c))) d)"},
		{tree.InValue, "[a, , b]", "(Array a b)"},
		{tree.InValue, "{ a, [b]: 1, get c() {}, ...d }", "(Object (Property a) (Property b 1) (Property c (Function (Params) (Block))) (Spread d))"},
		{tree.InValue, "new a.B<T>(c).d", "(Member (Call (Member a B) «<T>» c) d)"},
		{tree.InValue, "f<T>(x)", "(Call f «<T>» x)"},
		{tree.InValue, "f < T > x", "(Binary (Binary f T) x)"},
		{tree.InValue, "a < b >> c", "(Binary a (Binary b c))"},
		{tree.InValue, "f<A<B<C>>>(x) >> 1", "(Binary (Call f «<A<B<C>>>» x) 1)"},
		{tree.InValue, "a + b as T[] | U satisfies V", "(Cast (Cast (Binary a b) «T[] | U») «V»)"},
		{tree.InValue, "<T>(a).b", "(Cast «T» (Member (Paren a) b))"},
		{tree.InValue, "<T,>(a?: T): a is U => a", "(Function «<T,>» (Params (Typed a «T»)) «a is U» a)"},
		{tree.InValue, "a ? (b) : c => d", "(Conditional a (Paren b) (Function (Params c) d))"},
		{tree.InValue, "a ? (b) : c => d : e", "(Conditional a (Function (Params b) «c» d) e)"},
		{tree.InValue, "async (a), async a => await a", "(Sequence (Call async a) (Function (Params a) (Unary a)))"},
		{tree.InValue, "class A extends B { #c: T = 1; static {} }", "(Class A B (Property #c «T» 1) (Block))"},
		{tree.InValue, "a) + (b", "(Binary (Paren a) (Paren b))"},
		{tree.InValue, "class", "class"},
		{tree.InParameters, "a", "(Params a)"},
		{tree.InParameters, "{ a: [b = 1], ...c }: T", "(Params (Typed (Object (Property a (Array (Assign b 1))) (Spread c)) «T»))"},
		{tree.InHandler, "{ a }", "(Object (Property a))"},
		{tree.InHandler, "{ a };", "(Block (Block (Evaluate a)) (Empty))"},
		{tree.InHandler, "if (a) b; else c\n++d", "(Block (If a (Evaluate b) (Evaluate c)) (Evaluate (Unary d)))"},
		{tree.InHandler, "l: for (let a = 0; b; c) do break l; while (d)", "(Block (Labeled l (For (Declaration (Assign a 0)) b c (While (Jump l) d))))"},
		{tree.InHandler, "for (a of b) switch (c) { case d: e; default: }", "(Block (ForEach a b (Switch c (Case d (Evaluate e)) (Case))))"},
		{tree.InHandler, "try {} catch (e) { with (a) while (b); } finally {}", "(Block (Try (Block) e (Block (With a (While b (Empty)))) (Block)))"},
		{tree.InHandler, "type A = B; enum C { D }", "(Block «type A = B;» «enum C { D }»)"},
	} {
		root, err := parse(c.code, c.place)
		if got := outline(root, c.code); got != c.want {
			t.Errorf("%s\n got %s (%v)\nwant %s", c.code, got, err, c.want)
		}
		checkRanges(t, root, whole(c.code).Range)
	}
}

// The verdicts in these lists are Vue's.
var verdicts = []struct {
	place          tree.Place
	valid, invalid []string
}{
	{tree.InValue, []string{
		"名前.é", "a\u00a0b", "\\u0061.\\u{69}f", "a /* b */ + // c\n d", "a) //", "a\n--> b\n", "a <!-- b\n",
		"0x1F + 0o7 + 0b1 + 1_000n + .5e-3 + 1. + 017 + 08.5", "1..a", "a?.5:1", `'\u{10FFFF}\x41\01\
'`, "t`\\u`", "/a/dgimsuy",
		"(a ?? b) || c", "(-a) ** b", "(a as T) = 1", "a! = 1", "a() = 1", "[a = 1, { b = 2 }, ...c.d] = e",
		"{ __proto__: a, __proto__: b } = c", "{ if: 1, async *a() { yield* await b }, set c(d) {} }", "await, yield, let, async",
		"(a, b,) => 1", "async (...a: T[]) => 1", "async <T>(this: T) => 1", "function (a, a) { return new.target }", "import(a, b)",
		"class { constructor(private a) {} get #b() {} set #b(c) { #b in this } [k: string]: T; static async *d?<T>(): U }",
		"class extends A<T> implements B { constructor() { super() } override c() { super.c } }",
		"a as const", "a as number < b", "a as A<B>== c", "a?.<T>()", "f<T>", "f<<T>() => U>()", "<const>[a]",
		"a as { readonly b?: 1; c<T>(d): e; new (): f; get g(): h; [i: string]: -1 }",
		"a as { -readonly [K in keyof T as `x${K}`]+?: T[K] }", "a as [b: c, d?: e, ...f[]]", "a as typeof import('b', { with: { c: 'd' } }).e",
		"a as T extends (infer U extends V ? 1 : 2) ? readonly U[] : abstract new ({ b }: C) => asserts b is D",
		"a: b = c", "a?.<b", "() => {} ?",
		"class X { st\\u0061tic y() {} priv\\u0061te z }",
	}, []string{
		"a b", "a +", "a // b", "a;", "a,", "...a", "()", "a ? b", "a?", "a: b", "'a", "'a\nb'", "`a${b`", "/a", "/a/gg", "/a/uv", "/* a", "@a", "a.#b", "#a",
		"1a", "1__0", "0_1", "0b2", "1.5n", "01n", "1e", `'\x4'`, `'\u{110000}'`, "`\\01`", "\\u0069f.a", "a\\u0020", "class.a", "enum.a", "a.", "a.1",
		"a ?? b || c", "a && b ?? c", "-a ** b", "a + b = c", "a?.b = 1", "a as T = 1", "1++", "a() &&= 1", "([a]) = b", "[...a, b] = c", "{ ...[a] } = b",
		"{ a = 1 }", "{ a() {} } = b", "{ __proto__: a, '__proto__': b }", "{ if }", "{ get a(b) {} }", "f(a: T)", "(<T>() => a: U = b)", "f(a,,)", "[a: T]",
		"(a, a) => 1", "((a)) => 1", "(a.b) => 1", "a\n=> 1", "() => {}()", "a + b => c", "([a]?) => 1", "async (await) => 1", "await a", "await (a) as T",
		"function* () { (a = yield) => 1 }", "function (a = 1) { 'use strict' }", "function (eval) { 'use strict' }", "function () { '\\01'; 'use strict' }",
		"new a?.b()", "a?.b`c`", "new import(a)", "import.meta", "import()", "super.a", "new.target", "throw a",
		"class { a = arguments }", "class { #a; #a }", "class { a() { this.#b } }", "class { constructor() { super() } }", "class { static prototype }",
		"class { a() { 010 } }", "class { a() { delete b } }", "class { abstract a }", "class { readonly static a }", "class { get constructor() {} }",
		"a as", "a as T <= b", "f<>()", "f<T>.a", "a satisfies const", "a as readonly T", "a as [b?, c]", "a as (b = 1) => c", "<in T>() => 1", "<T,>a",
	}},
	{tree.InParameters,
		[]string{"class", "a, b = a", "{ a: b = 1, ...c }", "[a, , ...b]", "a?: T", "...a", "a) => (b", "/**/", "{ a<T> = 1 }"},
		[]string{"a.b", "1", "{ a, a }", "{ a: 1 }", "...a, b", "(a)", "{ class }", "a b", "a as T", "{ a<T>= 1 }"},
	},
	{tree.InHandler, []string{
		"a; b", ";", "a // ;", "--> ;", "var a; var a; function a() {}", "let\nif (a);", "let a; { let a }", "a: b: while (c) continue a;",
		"try {} catch (e) { var e; }", "for (var a = 1 in b);", "if (a) function b() {};", "{ using a = b; }", "async function a() { for await (b of c); }",
		"interface A extends B {} interface A {} class A {};", "declare const a = 1; declare function b(); namespace c.d { let e }", "abstract class A { abstract b(); }",
		"module if (a) b;", "declare type;",
	}, []string{
		"if (a) b", "a b;", "return;", "break;", "a: { continue a; }", "a: a:;", "let a; let a;", "let a; { var a; }", "const a;", "let [a];", "let let;",
		"if (a) let [b] = c;", "while (a) function b() {};", "for (let a = 1 of b);", "for (async of b);", "try {};", "throw\na;", "using a = b;",
		"switch (a) { default: default: };", "try {} catch (e) { let e; }", "'use strict'; with (a);", "import a from 'b';", "export {};", "await a;",
		"type A = B; type A = C;", "enum A {} var A;", "declare let a = 1;", "declare function a() {};",
	}},
}

func TestVerdicts(t *testing.T) {
	var reused expr.Parser
	for _, v := range verdicts {
		for i, code := range append(v.valid[:len(v.valid):len(v.valid)], v.invalid...) {
			valid := i < len(v.valid)
			root, err := parse(code, v.place)
			if (err == nil) != valid || (root != nil) != valid {
				t.Errorf("Parse(%q) = %v, %v; valid is %v", code, root, err, valid)
			}
			checkRanges(t, root, whole(code).Range)
			if d, err := reused.Check(code, whole(code), v.place); (d == nil) != valid || err != nil {
				t.Errorf("Check(%q) = %v, %v; valid is %v", code, d, err, valid)
			}
		}
	}
}

func TestDiagnostics(t *testing.T) {
	for _, c := range []struct{ src, marked, message string }{
		{`{{ a &amp;&amp; b &lt;&lt; * c }}`, `{{ a &amp;&amp; b &lt;&lt; «*» c }}`, `expected an expression, found "*"`},
		{`{{ a + &gt;= b }}`, `{{ a + «&gt;=» b }}`, `expected an expression, found ">="`},
		{`{{ f(a }}`, `{{ f(a«» }}`, `expected ")", but the code ends`},
		{`{{ f(a b) }}`, `{{ f(a «b») }}`, `expected "," or ")", found "b"`},
		{`{{ [a }}`, `{{ [a«» }}`, `expected "," or "]", but the code ends`},
		{`{{ f(a)) }}`, `{{ f(a)«)» }}`, `this ")" closes nothing`},
		{`{{ a // b }}`, `{{ a «// b» }}`, `a line comment here hides the ")" that Vue adds; use "/* */"`},
		{`{{ 'a }}`, `{{ «'a» }}`, `this string is not closed on its line`},
		{`{{ a + 2px }}`, `{{ a + «2px» }}`, `"2px" is not a number`},
		{"{{ a \x1b }}", "{{ a «\x1b» }}", `JavaScript has no use for the character "\x1b" here`},
		{`{{ a “%w%s” }}`, `{{ a «“»%w%s” }}`, `JavaScript has no use for the character "“" here`},
		{`<a :[b+]="c"/>`, `<a :[b+«»]="c"/>`, `expected an expression, but the code ends`},
		{`<a #b="c d"/>`, `<a #b="c «d»"/>`, `expected "," or the end of the parameters, found "d"`},
		{`<a #b="{ c, c }"/>`, `<a #b="{ c, «c» }"/>`, `"c" is declared twice`},
		{`<a v-for="b.c in d"/>`, `<a v-for="«b.c» in d"/>`, `expected a name or a destructuring pattern`},
		{`<a v-for="[b = '&lt;'] in c d"/>`, `<a v-for="[b = '&lt;'] in c «d»"/>`, `expected an operator or the end of the expression, found "d"`},
		{"<a @b=\"c;\r\n\treturn\"/>", "<a @b=\"c;\r\n\t«return»\"/>", `"return" works only in a function`},
	} {
		var p expr.Parser
		_, err := tree.Parse(c.src, tree.Options{CheckExpression: p.Check})
		var list *tree.ErrorList
		if !errors.As(err, &list) || len(list.Diagnostics) != 1 {
			t.Errorf("%q: got %v, want one diagnostic", c.src, err)
			continue
		}
		d := list.Diagnostics[0]
		if marked := fmt.Sprintf("%s«%s»%s", c.src[:d.Start], d.In(c.src), c.src[d.End:]); marked != c.marked || d.Message != c.message {
			t.Errorf("got  %s %s\nwant %s %s", marked, d.Message, c.marked, c.message)
		}
		if d.Code != tree.InvalidExpression || d.Related.Start > d.Start || d.Related.End < d.End {
			t.Errorf("%q: got %+v", c.src, d)
		}
	}
}

func TestRangesAcrossReferences(t *testing.T) {
	const src = `{{ &#97;b &amp;&amp; &fjlig;(&quot;&#x1F600;&notit;&quot;) &lt c }}`
	root, _ := tree.Parse(src, tree.Options{})
	x, err := expr.Parse(src, root.Children[0].(*tree.Interpolation).Expression, tree.InInterpolation)
	const want = `(Binary &#97;b (Binary (Call &fjlig; &quot;&#x1F600;&notit;&quot;) c))`
	if got := outline(x, src); got != want {
		t.Fatalf("got %s (%v), want %s", got, err, want)
	}
	if name := x.(*js.Binary).X.(*js.Ident).Name; name != "ab" {
		t.Errorf("the first name is %q", name)
	}
}

func TestBlankCodeHasNoTree(t *testing.T) {
	if root, err := parse(" \u00a0\n", tree.InValue); root != nil || err != nil {
		t.Errorf("got %v, %v", root, err)
	}
}

func TestFiltersAreNodes(t *testing.T) {
	const src = "<p>{{ a | f(b) | g }}</p>"
	a, err := expr.AnalyzeVue2(src, vue2.Options{})
	if got := outline(a.Expressions[0].Root, src); got != "(Filter (Filter a f b) g)" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestPreorderStops(t *testing.T) {
	root, _ := parse("a + b + c", tree.InValue)
	count := 0
	for n := range js.Preorder(root) {
		count++
		if n.Span().Len() == 1 {
			break
		}
	}
	if count != 3 {
		t.Errorf("saw %d nodes before the first name, want 3", count)
	}
}

func FuzzParse(f *testing.F) {
	for _, v := range verdicts {
		for _, code := range append(v.valid[:len(v.valid):len(v.valid)], v.invalid...) {
			f.Add(code, uint8(v.place))
		}
	}
	f.Fuzz(func(t *testing.T, code string, n uint8) {
		place := max(tree.Place(n%5), tree.InValue)
		root, err := parse(code, place)
		checkRanges(t, root, whole(code).Range)
		d, refusal := new(expr.Parser).Check(code, whole(code), place)
		if (err == nil) != (d == nil && refusal == nil) {
			t.Errorf("Parse gives %v, but Check %v, %v", err, d, refusal)
		}
		if d != nil && (d.Start < 0 || d.End < d.Start || int(d.End) > len(code) || d.Message == "") {
			t.Errorf("impossible diagnostic %+v", d)
		}
	})
}

func TestReservedWords(t *testing.T) {
	const always = "break case catch class const continue debugger default delete do else enum export extends finally for function " +
		"if import in instanceof new return super switch throw try typeof var void while with"
	const whenStrict = "implements interface let package private protected public static yield"
	var p expr.Parser
	valid := func(code string) bool {
		d, err := p.Check(code, whole(code), tree.InValue)
		return d == nil && err == nil
	}
	for _, word := range strings.Fields(always + " " + whenStrict) {
		sloppy := slices.Contains(strings.Fields(whenStrict), word)
		if valid(word+".a") != sloppy || valid("["+word+"]") != sloppy || valid("class { a = "+word+" }") || !valid("a."+word) {
			t.Errorf("%s is taken for a variable where it is reserved, or the reverse", word)
		}
	}
}
