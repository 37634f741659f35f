package jstext

import "testing"

func TestTrim(t *testing.T) {
	for s, want := range map[string]string{"\uFEFF\u00A0 a b\v\u3000": "a b", "\u0085a": "\u0085a", " \n": "", "": ""} {
		if got := Trim(s); got != want {
			t.Errorf("Trim(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestLower(t *testing.T) {
	for s, want := range map[string]string{
		"DiV": "div", "aİ": "ai\u0307", "a\u212A": "ak", "aΣ": "aς", "aΣ.b": "aσ.b", "a-Σ": "a-σ", "ſ": "ſ", "É\xff": "é\xff",
	} {
		if got := Lower(s); got != want || !EqualLower(s, want) {
			t.Errorf("Lower(%q) = %q, want %q; EqualLower says %v", s, got, want, EqualLower(s, want))
		}
	}
	for a, b := range map[string]string{"a[": "a{", "ab": "a", "aİ": "ai", "ſ": "s", "\xff": "\xfe"} {
		if EqualLower(a, b) {
			t.Errorf("%q equals %q", a, b)
		}
	}
}
