package vfor

import (
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for s, want := range map[string]string{
		"a in b":                      "a|||b",
		" ( a , k , i )\nof\tb in c ": "a|k|i|b in c",
		"(,,i) in o":                  "||i|o",
		"({a, b}, k) in o":            "{a, b}|k||o",
		"[a, b] of o":                 "[a, b]|||o",
		"a, b, c, d in o":             "a, b|c|d|o",
		"index\u00A0in\u3000info":     "index|||info",
		" in o":                       "|||o",
		"in o":                        "",
		"a in ":                       "",
		"a\u0085in o":                 "",
	} {
		var texts []string
		if parts, ok := Split(s); ok {
			for _, p := range []Part{parts.Value, parts.Key, parts.Index, parts.Source} {
				texts = append(texts, s[p.Start:p.End])
			}
		}
		if got := strings.Join(texts, "|"); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}

func TestKeywordNeedsNoSource(t *testing.T) {
	for s, want := range map[string]int{"a in ": 2, "a in": -1, "bin of\u3000": 4, "a inner in b": 8} {
		if got := Keyword(s); got != want {
			t.Errorf("%q: got %d, want %d", s, got, want)
		}
	}
}
