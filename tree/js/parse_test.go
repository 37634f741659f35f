package js_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

func mustParse(t *testing.T, src string, lang js.Lang) *js.Module {
	t.Helper()
	m, err := js.Parse(src, js.Options{Lang: lang})
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return m
}

// outline writes the statements of a module with the source of their leaves, and so shows their ranges too.
func outline(m *js.Module) string {
	var b strings.Builder
	var closers []string
	js.Inspect(m, func(n js.Node) bool {
		closer := ""
		switch n.(type) {
		case nil:
			b.WriteString(closers[len(closers)-1])
			closers = closers[:len(closers)-1]
			return true
		case *js.Module, *js.Evaluate, *js.Type:
		case *js.Ident, *js.Literal, *js.KeywordType, *js.JSXText:
			b.WriteString(" " + n.Span().In(m.Source))
		default:
			b.WriteString(" (" + reflect.TypeOf(n).Elem().Name())
			closer = ")"
		}
		closers = append(closers, closer)
		return true
	})
	return strings.TrimSpace(b.String())
}

func TestTrees(t *testing.T) {
	for _, c := range []struct {
		lang      js.Lang
		src, want string
	}{
		{js.JS, "import a, { b, 'c' as d } from 'e' with { f: 'g' }", "(Import (ImportSpecifier a) (ImportSpecifier b) (ImportSpecifier 'c' d) 'e' (Object (Property f 'g')))"},
		{js.JS, "export { a, b as c } from 'd'; export * as e from 'f'", "(ExportList (ExportSpecifier a) (ExportSpecifier b c) 'd') (ExportAll e 'f')"},
		{js.JS, "export const a = await import.meta.b", "(Export (Declaration (Assign a (Unary (Member import.meta b)))))"},
		{js.JS, "export default function () {}\n(a)", "(ExportDefault (Function (Params) (Block))) (Paren a)"},
		{js.JS, "f<T>(x)", "(Binary (Binary f T) (Paren x))"},
		{js.TS, "f<T>(x)", "(Call f (TypeArgs (TypeRef T)) x)"},
		{js.JS, "a ? (b) : c => d", "(Conditional a (Paren b) (Function (Params c) d))"},
		{js.JS, "a <!--b", "(Binary a (Unary (Unary b)))"},
		{js.TS, "import a = b.c; export = a; export as namespace d", "(ImportAlias a (Member b c)) (ExportAssign a) (ExportGlobal d)"},
		{js.TS, "type A<T extends B = C> = D | E & F[] | G['h']", "(TypeAlias A (TypeParam T (TypeRef B) (TypeRef C)) (UnionType (TypeRef D) (IntersectionType (TypeRef E) (ArrayType (TypeRef F))) (IndexedType (TypeRef G) (LiteralType 'h'))))"},
		{js.TS, "type A = B extends [c?: infer D, ...E] ? keyof typeof f.g : `h${-1}`",
			"(TypeAlias A (ConditionalType (TypeRef B) (TupleType (TupleElement c (InferType D)) (TupleElement (TypeRef E))) (TypeOperator (TypeQuery (Member f g))) (TemplateType (LiteralType 1))))"},
		{js.TS, "type A = { [K in B as C]: (import('d').E<null>) }", "(TypeAlias A (MappedType K (TypeRef B) (TypeRef C) (ParenType (ImportType 'd' E null))))"},
		{js.TS, "interface A extends B<C> { d?: 1; e(f): f is G; [h: string]: void }",
			"(Interface A (TypeRef B (TypeRef C)) (ObjectType (TypeMember d (LiteralType 1)) (TypeMember e (FunctionType (Params f) (TypePredicate f (TypeRef G)))) (TypeMember (Typed h string) void)))"},
		{js.TS, "enum A { b, 'c' = 1 } declare namespace d.e { let f }", "(Enum A (Property b) (Property 'c' 1)) (Namespace d e (Block (Declaration f)))"},
		{js.TS, "@a export class B<C> extends D<E> implements F { @g() h; i(@j k) {} }",
			"(Export (Class (Decorators a) B (TypeParams (TypeParam C)) D (TypeArgs (TypeRef E)) (TypeRef F) (Property (Decorators (Call g)) h) (Property i (Function (Params (Typed (Decorators j) k)) (Block)))))"},
		{js.JSX, `<a.b c-d="\" {...e} f:g={h}>it's /* {i}<></></a.b>`, `(JSXElement (Member a b) (JSXAttribute c-d "\") (Spread e) (JSXAttribute f:g (JSXExpr h)) it's /*  (JSXExpr i) (JSXElement))`},
		{js.TSX, "<T,>(a) => <A<B<T>> c/>", "(Function (TypeParams (TypeParam T)) (Params a) (JSXElement A (TypeArgs (TypeRef B (TypeRef T))) (JSXAttribute c)))"},
	} {
		if got := outline(mustParse(t, c.src, c.lang)); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.src, got, c.want)
		}
	}
}

// The verdicts are Babel's. Each key lists the languages in which the modules are valid.
var verdicts = map[string][]string{
	"js jsx ts tsx d.ts": {
		"", "#!a\nb", "\uFEFFa", "import 'a'", "import type from 'a'", "import { type, type as b } from 'a'", "export { a }; var a", "export { a }; { var a }",
		"export { if, 'a' as 'b' } from 'c'", "await a; for await (b of c);", "import('a', b,); import.meta",
		"class A { static static() {} static\na }", "import { '\\ud83d\\ude00' as a } from 'b'", "var a; var a",
	},
	"js jsx ts tsx": {"using a = b", "let a = 1", "export default function a() {}", "class A { a = 1 }"},
	"ts tsx d.ts": {
		"a as b", "a!", "(a?) => 1", "function a();", "type A = 1; export { A }", "import { a } from 'b'; const a = 1", "export default 1; export default 2",
		"class A { constructor() {} constructor() {} }", "class A { st\\u0061tic b() {} }", "@a class B {}", "export default @a class {}", "import type from from 'a'",
		"import { type as as as, type 'b' as c } from 'a'", "export type * as a from 'b'", "export import a = require('b')", "export declare async function a()",
		"declare module 'a' { export default 1; function b(); export { b } }", "declare global {}", "export abstract class A {}", "<T,>() => 1", "<T>() => 1", "function a<abstract extends B>();",
	},
	"ts d.ts": {"<T>a"},
	"d.ts":    {"const a: 1", "var static", "import { default } from 'a'"},
	"jsx tsx": {"f<T><a/>", "<a/>", "<a>></a>", "<a b=<c/> />", "<a /* b */ // c\n/>", "<a>{...b}</a>", "function* a() { yield <b/> }"},

	"tsx": {"<a<T>/>"},
	"no languages": {
		"import a from 'b'; import a from 'c'", "import { 'a' } from 'b'", "import { eval } from 'a'", "import source a from 'b'",
		"import 'a' assert { b: 'c' }", "import 'a' with { b: 'c', b: 'd' }", "import { '\\ud800' as a } from 'b'", "import type a, { b } from 'c'",
		"import type { type a } from 'b'", "import type a = b", "import.meta = 1", "export { a }", "export { 'a' }", "export a from 'b'", "export using a = b",
		"declare module 'a' { const b; export { b } }", "{ import 'a' }", "if (a) export {}", "function a() { await b }", "class A { a = await b }", "with (a) b", "010",
		"--> a", " #!a", "return", "function a() {} function a() {}", "let a; { var a }", "{ var a } let a", "f() = 1", "export @a class B {}", "@a function b() {}",
		"class A { @a constructor() {} }", "class A { accessor a }", "<a></b>", "<a/><b/>", "<a b={} />", "<a>", "<a b=1/>", "<T,>(a)",
	},
}

func TestVerdicts(t *testing.T) {
	var p js.Parser
	for valid, sources := range verdicts {
		for _, src := range sources {
			for lang := range js.DTS + 1 {
				m, err := p.Parse(src, js.Options{Lang: lang})
				if want := slices.Contains(strings.Fields(valid), lang.String()); (err == nil) != want || (m != nil) != want || errors.Is(err, tree.ErrLimit) {
					t.Errorf("%q as %v: got %v; valid is %v", src, lang, err, want)
				}
			}
		}
	}
}

func TestDiagnostics(t *testing.T) {
	for _, c := range []struct {
		lang            js.Lang
		marked, message string
	}{
		{js.JS, "export { «a» }", `"a" is exported, but the module does not declare it`},
		{js.JS, "export let a; export { b as «a» } from 'c'", `"a" is exported twice`},
		{js.JS, "import a from 'b'; let «a»", `"a" is declared twice`},
		{js.JS, "if (a) { «import» 'b' }", `"import" must stand at the top level of the module`},
		{js.JS, "import a from «b»", `expected the name of a module, in quotes, found "b"`},
		{js.JS, "function a() { «await» b }", `"await" works only in an async function`},
		{js.JS, "let a«:» string", `expected ";", found ":"; the code is valid as "ts", but is read as "js"`},
		{js.JS, "a = «<»b/>", `expected an expression, found "<"; the code is valid as "jsx", but is read as "js"`},
		{js.TS, "a = <b«/»>", `expected ">", found "/"; the code is valid as "tsx", but is read as "ts"`},
		{js.JSX, "<a><b>«</a>»", `this end tag does not match "<b>"`},
		{js.TSX, "a = «<b>»c", "this element is never closed"},
		{js.TS, "«@»a const b = 1", `these decorators are not followed by a class`},
		{js.TS, "f(a«»", `expected "," or ")", but the code ends`},
	} {
		src := strings.NewReplacer("«", "", "»", "").Replace(c.marked)
		_, err := js.Parse(src, js.Options{Lang: c.lang})
		var list *tree.ErrorList
		if !errors.As(err, &list) {
			t.Errorf("%s: got %v", src, err)
			continue
		}
		d := list.Diagnostics[0]
		if marked := fmt.Sprintf("%s«%s»%s", src[:d.Start], d.In(src), src[d.End:]); marked != c.marked || d.Message != c.message || d.Code != js.InvalidScript {
			t.Errorf("got  %s %s\nwant %s %s", marked, d.Message, c.marked, c.message)
		}
	}
}

func TestComments(t *testing.T) {
	// The parser looks ahead over some of these, and reads others twice. In text and patterns there are none.
	const src = "#!a\nlet /* b */ c = <d /* e */>// f {/* g */}</d>, h = i</* j\r\n*/k // l\r\n, m = /[/*]/ + `${n/**/}/* o */`"
	var got []string
	for _, c := range mustParse(t, src, js.TSX).Comments {
		got = append(got, c.Text)
		if c.In(src) != c.Text {
			t.Errorf("%q is said to be at %v", c.Text, c.Range)
		}
	}
	if want := []string{"#!a", "/* b */", "/* e */", "/* g */", "/* j\r\n*/", "// l", "/**/"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestValuesAndNames(t *testing.T) {
	m := mustParse(t, "({ a: 0, 'b\\x41\\\n\\ud83d\\ude00': 0, 0x10: 0, 1.50: 0, ['c']: 0, [`d\\t\r\n`]: 0, [e]: 0, [`${f}`]: 0 })", js.JS)
	var got []string
	for _, p := range js.Unwrap(m.Body[0].(*js.Evaluate).X).(*js.Object).Properties {
		name, known := p.(*js.Property).Name()
		got = append(got, fmt.Sprint(name, " ", known))
	}
	if want := []string{"a true", "bA😀 true", "16 true", "1.5 true", "c true", "d\t\n true", " false", " false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatTypesSay(t *testing.T) {
	m := mustParse(t, "declare type A = { readonly a?: 1; get b(); set b(c); (); new (); new?(); [d: 1]: 1 } | { -readonly [K in B]+?: 1 }", js.TS)
	alias := m.Body[0].(*js.TypeAlias)
	union := alias.Type.(*js.UnionType)
	var kinds []js.TypeMemberKind
	members := union.List[0].(*js.ObjectType).Members
	for _, member := range members {
		kinds = append(kinds, member.Kind)
	}
	want := []js.TypeMemberKind{js.PropertySignature, js.GetterSignature, js.SetterSignature, js.CallSignature, js.ConstructSignature, js.MethodSignature, js.IndexSignature}
	if !slices.Equal(kinds, want) || !members[0].Readonly || !members[0].Optional || members[0].In(m.Source) != "readonly a?: 1;" {
		t.Errorf("got the kinds %v, and first %+v", kinds, members[0])
	}
	if mapped := union.List[1].(*js.MappedType); mapped.Readonly != js.ModifierRemoved || mapped.Optional != js.ModifierAdded || !alias.Ambient || alias.Start != 0 {
		t.Errorf("got %+v in %+v", mapped, alias)
	}
}

func TestLangOf(t *testing.T) {
	for name, want := range map[string]string{
		"": "js", "js": "js", "a/b.mjs": "js", "jsx": "jsx", "ts": "ts", "a.b.cts": "ts", "tsx": "tsx", "a.d.ts": "d.ts", "a.d.mts": "d.ts", "d.ts": "ts",
		"coffee": "", "a.vue": "", "a.": "",
	} {
		if lang, known := js.LangOf(name); known != (want != "") || known && lang.String() != want {
			t.Errorf("LangOf(%q) = %v, %v; want %q", name, lang, known, want)
		}
	}
}

func TestRangeOutsideTheSource(t *testing.T) {
	for _, r := range []js.Range{{Start: -1}, {Start: 1}, {End: 2}} {
		if m, err := js.ParseRange("a", r, js.Options{}); m != nil || err == nil {
			t.Errorf("%v: got %v, %v", r, m, err)
		}
	}
}
