package fold

import (
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree/js"
)

func evaluate(t *testing.T, code string) (Value, bool) {
	t.Helper()
	m, err := js.Parse("("+code+")", js.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for n := range js.Preorder(m) {
		if paren, ok := n.(*js.Paren); ok {
			return Evaluate(paren)
		}
	}
	return Value{}, false
}

func TestDisplay(t *testing.T) {
	for code, want := range map[string]string{
		`null`: "", `void 0`: "", `-0`: "0", `.1 + .2`: "0.30000000000000004", `1e21`: "1e+21", `1e-7`: "1e-7", `1_000 / 0`: "Infinity", `-1 / 0`: "-Infinity",
		`0b11 ** 2 % -4`: "1", `-1 >>> 28`: "15", `1 << 33`: "2", `2 ** 32 | 5`: "5", `'3' * ' 0x2 '`: "6", `+'1_0'`: "NaN", `+[]`: "0",
		`1 + '2'`: "12", `[1, [2, null]] + {}`: "1,2,[object Object]", "`a${1 < 2}\\n`": "atrue\n", `typeof null`: "object",
		`'b' > 'a'`: "true", `'10' < 9`: "false", `NaN <= NaN`: "false", `null == 0`: "false", `[1] == '1'`: "true", `[] === []`: "false",
		`0 || '' || 'a'`: "a", `0 ?? 1`: "0", `'' && 1`: "", `[] ? 1 : 2`: "1",
		`{ b: [], 1: NaN, c: undefined, b: ['"'] }`: "{\n  \"1\": null,\n  \"b\": [\n    \"\\\"\"\n  ]\n}",
	} {
		if v, ok := evaluate(t, code); !ok || v.Display() != want {
			t.Errorf("%s: got %q, %v; want %q", code, v.Display(), ok, want)
		}
	}
}

func TestWhatIsLeftToRun(t *testing.T) {
	for _, code := range []string{`Math`, `/a/`, `1n`, `() => 1`, `[...[]]`, `[, 1]`, `2 ** .5`, `'\ud800'`, `{ toString: 1 }`, `'a' in {}`, strings.Repeat("1+", 200) + "1"} {
		if v, ok := evaluate(t, code); ok {
			t.Errorf("%s: got %q", code, v)
		}
	}
}

func TestClassAndStyle(t *testing.T) {
	if v, _ := evaluate(t, `[' a ', { b: 1, c: 0 }, [['d']], 1, null]`); v.Class() != "a b d" {
		t.Errorf("class: got %q", v.Class())
	}
	if v, _ := evaluate(t, `['a: b; top: 1', { fontSize: 1, '--aB': 'x', c: null }, [{ top: 2 }]]`); v.Style() != "a:b;top:2;font-size:1;--aB:x;" {
		t.Errorf("style: got %q", v.Style())
	}
	if got := ParseStyle(`a: url(b;c); /* d; */ e : f:g ;h; i:; j: "/* k */"`).Style(); got != `a:url(b;c);e:f:g;j:"/* k */";` {
		t.Errorf("attribute: got %q", got)
	}
}
