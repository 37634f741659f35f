package entity

import (
	"html"
	"strings"
	"testing"
)

func TestEveryNameDecodes(t *testing.T) {
	lines := strings.Split(strings.TrimSuffix(table, "\n"), "\n")
	if len(lines) != 2231 {
		t.Fatalf("the table has %d names, and the standard 2231", len(lines))
	}
	for _, line := range lines {
		name, _, _ := strings.Cut(line, " ")
		want := html.UnescapeString("&" + name)
		if lacking, ok := map[string]string{"nGt;": "\u226B\u20D2", "nLt;": "\u226A\u20D2"}[name]; ok {
			want = lacking
		}
		if got := string(Append(nil, "&"+name, InText)); got != want {
			t.Errorf("&%s is %q, want %q", name, got, want)
		}
	}
}

func TestAppend(t *testing.T) {
	for _, c := range []struct{ src, text, attribute string }{
		{"&notit; &notin; &not", "¬it; ∉ ¬", "&notit; ∉ ¬"},
		{"?a&copy=1&eta=2&ltx", "?a©=1&eta=2<x", "?a&copy=1&eta=2&ltx"},
		{"a && b &; &x; &", "a && b &; &x; &", "a && b &; &x; &"},
		{"&#65&#x42;&#X43z&#;&#x;", "ABCz&#;&#x;", "ABCz&#;&#x;"},
		{"&#128;&#x81;&#x9F;", "€\u0081Ÿ", "€\u0081Ÿ"},
		{"&#0;&#xD800;&#x110000;&#4294967361;", "\uFFFD\uFFFD\uFFFD\uFFFD", "\uFFFD\uFFFD\uFFFD\uFFFD"},
	} {
		for context, want := range map[Context]string{InText: c.text, InAttribute: c.attribute} {
			if got := string(Append(nil, c.src, context)); got != want {
				t.Errorf("%q in context %d: got %q, want %q", c.src, context, got, want)
			}
			if found := Index(c.src, context) >= 0; found != (want != c.src) {
				t.Errorf("%q in context %d: found a reference: %v", c.src, context, found)
			}
		}
	}
}
