package syntax2_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

func joined(s string, parts ...syntax2.Part) string {
	var texts []string
	for _, part := range parts {
		texts = append(texts, part.In(s))
	}
	return strings.Join(texts, "·")
}

func expect(t *testing.T, cases map[string]string, read func(string) string) {
	t.Helper()
	for input, want := range cases {
		if got := read(input); got != want {
			t.Errorf("%q: got %q, want %q", input, got, want)
		}
	}
}

func TestInterpolations(t *testing.T) {
	var r syntax2.Reader
	read := func(s string) string { return joined(s, r.Interpolations(s)...) }
	r.SetDelimiters("", "")
	expect(t, map[string]string{
		"x{{ a }}y{{b}}": " a ·b", "{{}}": "", "{{}}}": "}", "{{{a}}}": "{a", "{{a": "",
		"{{a\r\nb}}": "a\r\nb", "{{a\rb}}{{c}}": "c", "{{a\u2028{{b}}": "b",
		strings.Repeat("{{a}}", 40): strings.Repeat("a·", 39) + "a",
	}, read)
	r.SetDelimiters("{{", "}}")
	expect(t, map[string]string{"{{a\r\nb}}": "", "{{a\nb}}": "a\nb"}, read)
	r.SetDelimiters("<\r", ">")
	expect(t, map[string]string{"<\ra<\rb>": "b"}, read)
}

func TestPipeline(t *testing.T) {
	var r syntax2.Reader
	expect(t, map[string]string{
		"a | f(b | c) | g": "a·f(b | c)·g", "a || b": "", "a|": "a·", "'|' | f": "'|'·f", "`|`": "",
		"/|/ | f": "/|/·f", "a / b | f": "a / b·f", "a\n/ b | f": "", "café / n | f": "", "(a) / b | f": "(a) / b·f",
		`"\\" | f`: "", ") | f": "", ")( | f": ")(·f", "(] | f": "",
	}, func(s string) string { return joined(s, r.Pipeline(s)...) })
}

func TestTarget(t *testing.T) {
	var r syntax2.Reader
	expect(t, map[string]string{
		" a ": "{0  a  }", "a.b.c ": "{1 a.b c}", "a[b].c": "{1 a[b] c}", "a[b][c[d]]": "{2 a[b] c[d]}", "a[']']": "{2 a ']'}", "[a]": "{2  }",
	}, func(s string) string { return fmt.Sprint(r.Target(s)) })
}

func TestHandler(t *testing.T) {
	var r syntax2.Reader
	for want, codes := range map[syntax2.HandlerForm][]string{
		syntax2.Path:       {"a", "a.b['c'][0][d]", "function"},
		syntax2.Function:   {"a => b", "(a, b)\n=> c", "function () {}", "function f(", "1=>"},
		syntax2.Call:       {"a()", "a.b(c, d);;", "a((b)"},
		syntax2.Statements: {"", "a++", "a(b())", "a() ", "é", "async () => a", "a['(']()", "a?.b"},
	} {
		for _, code := range codes {
			if got := r.Handler(code); got != want {
				t.Errorf("%q: got %d, want %d", code, got, want)
			}
		}
	}
}

func TestSplitLoop(t *testing.T) {
	expect(t, map[string]string{
		"a in b": "a·b", "(a, b, c) of d in e": "a·d in e·b·c", "({a, b}, c) in d": "{a, b}·d·c", "(a,b,) in c": "a·c·b",
		"a,b,c,d in e": "a,b·e·c·d", "a\u00A0in\u3000b": "a·b", "a in": "none", "in b": "none",
	}, func(s string) string {
		loop, ok := syntax2.SplitLoop(s)
		if !ok {
			return "none"
		}
		return joined(s, append([]syntax2.Part{loop.Alias, loop.Source}, loop.Iterators[:loop.Count]...)...)
	})
}

func TestDeclarations(t *testing.T) {
	var r syntax2.Reader
	expect(t, map[string]string{
		"a : b ; c:d:e": "a=b c=d:e ", "a:url(b;c);d": "a=url(b;c) ", "a:;b:\nc;d:e\nf": "d=e ",
	}, func(s string) (list string) {
		for property, value := range r.Declarations(s) {
			list += property + "=" + value + " "
		}
		return list
	})
}
