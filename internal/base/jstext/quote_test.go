package jstext

import "testing"

func TestTextStaysInItsLiteral(t *testing.T) {
	const text = "a\"b\\c`${d}\r\n\t\b\f\v\x00é"
	if got, want := string(AppendQuoted(nil, text)), `"a\"b\\c`+"`"+`${d}\r\n\t\b\f\u000b\u0000é"`; got != want {
		t.Errorf("quoted: got %s, want %s", got, want)
	}
	if got, want := string(AppendTemplateText(nil, text)), "a\"b\\\\c\\`\\${d}\r\n\t\b\f\v\x00é"; got != want {
		t.Errorf("in a template literal: got %q, want %q", got, want)
	}
}
