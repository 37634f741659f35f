package golang_test

import (
	"flag"
	"fmt"
	"go/scanner"
	"go/token"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/examples/golang"
	"github.com/vuelex/vuelex/internal/testkit/goroot"
)

func Example() {
	s := golang.NewScanner("x++ // up\nreturn 0x1p-2")
	for t := range s.All() {
		fmt.Printf("%v %q\n", t.Kind, s.Text(t))
	}
	// Output:
	// Ident "x"
	// Inc "++"
	// Semicolon "\n"
	// return "return"
	// Float "0x1p-2"
	// Semicolon ""
}

// counterparts returns go/token's value for each kind. The spec declares operators and keywords in that package's order.
func counterparts() map[golang.Kind]token.Token {
	tokens := map[golang.Kind]token.Token{
		golang.Comment: token.COMMENT, golang.Ident: token.IDENT, golang.Int: token.INT, golang.Float: token.FLOAT,
		golang.Imag: token.IMAG, golang.Char: token.CHAR, golang.String: token.STRING,
	}
	operator, keyword := golang.Add, golang.Break
	for t := range token.TILDE + 1 {
		if t.IsOperator() {
			tokens[operator] = t
			operator++
		} else if t.IsKeyword() {
			tokens[keyword] = t
			keyword++
		}
	}
	return tokens
}

// compare returns how the two scanners first differ, and whether go/scanner reads src without error.
func compare(src string, comments bool, tokens map[golang.Kind]token.Token) (difference string, valid bool) {
	var theirs scanner.Scanner
	ours, file, mode := golang.NewScanner(src), token.NewFileSet().AddFile("", -1, len(src)), scanner.Mode(0)
	if comments {
		ours.Flags, mode = golang.FlagComments, scanner.ScanComments
	}
	theirs.Init(file, []byte(src), nil, mode)
	var last golang.Token
	for got := range ours.All() {
		pos, kind, text := theirs.Scan()
		start := file.Offset(pos)
		switch {
		case kind == token.SEMICOLON && last.Kind == golang.Comment && start < last.End:
			start, text = last.End, "" // tokens do not overlap here
		case start == len(src):
			text = ""
		case text == "":
			text = kind.String()
		}
		// go/scanner drops carriage returns from raw strings and comments.
		sameText := ours.Text(got) == text || strings.ReplaceAll(ours.Text(got), "\r", "") == strings.ReplaceAll(text, "\r", "")
		last = got
		if difference == "" && (tokens[got.Kind] != kind || got.Start != start || !sameText) {
			difference = fmt.Sprintf("%v: got %v %q, want %v %q at byte %d", ours.Position(got.Start), got.Kind, ours.Text(got), kind, text, start)
		}
	}
	for _, kind, _ := theirs.Scan(); kind != token.EOF; _, kind, _ = theirs.Scan() {
		difference += fmt.Sprint("; lacks ", kind)
	}
	if len(ours.Errors) > 0 {
		difference += fmt.Sprint("; reports ", ours.Errors[0])
	}
	return difference, theirs.ErrorCount == 0
}

func TestEdgeCases(t *testing.T) {
	for _, src := range []string{
		"", "\uFEFFa", "a /* b\nc\n */ d", "a /* b */ // c\r\n", "a /* b */", "return // c", "if\n{\n}\n", "`a\r\nb`\r\n", "a..b...1..2",
		"0 0_7 089i 089. 0b_1 0O7i 0x_Fi 0x.8p1 0X1.P+1i 1e1_0 .5e-1 1if", `'\'' '\x00' '世' "\"\\\U0010FFFF"`, "é٣ gotos &^=<-~",
	} {
		for _, comments := range []bool{false, true} {
			if difference, valid := compare(src, comments, counterparts()); difference != "" || !valid {
				t.Errorf("%q, valid %t, comments %t: %s", src, valid, comments, difference)
			}
		}
	}
	for src, want := range map[string]golang.Fault{
		`"a`: golang.FaultBadLiteral, `"\q"`: golang.FaultBadLiteral, `'ab'`: golang.FaultBadLiteral, "`a": golang.FaultBadLiteral,
		"/* a": golang.FaultOpenComment, "#": golang.FaultStray,
	} {
		s := golang.NewScanner(src)
		s.Scan(make([]golang.Token, 0, 16))
		if len(s.Errors) != 1 || s.Errors[0].Fault != want {
			t.Errorf("%q: got %v, want %v", src, s.Errors, want)
		}
	}
}

var all = flag.Bool("all", false, "compare every file of the Go installation, and not one in eight")

func TestGoInstallation(t *testing.T) {
	tokens, seen, read, compared := counterparts(), 0, 0, 0
	err := goroot.Walk(func(path, src string) {
		seen++
		if seen%8 != 0 && !*all {
			return
		}
		read++
		difference, valid := compare(src, false, tokens)
		if !valid {
			return
		}
		compared++
		if difference == "" {
			difference, _ = compare(src, true, tokens)
		}
		if difference != "" {
			t.Errorf("%s:%.300s", path, difference)
		}
	})
	if err != nil || compared < 300 {
		t.Fatalf("compared %d files; %v", compared, err)
	}
	t.Logf("compared the %d of %d files that go/scanner reads without error", compared, read)
}
