// Package sheet finds the at-rules of a style sheet.
package sheet

import (
	"iter"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
)

// A Rule is the start of an at-rule.
type Rule struct {
	Name       string      // in lower case, without the "@"
	Start, End int         // End is after its ";", or before its "{"
	Prelude    []css.Token // without whitespace and comments
}

// Rules yields the at-rules of a sheet, nested ones too.
func Rules(code string) iter.Seq[Rule] {
	return func(yield func(Rule) bool) {
		if !strings.Contains(code, "@") {
			return
		}
		var rule Rule
		for t := range css.NewScanner(code).All() {
			switch {
			case rule.Name == "":
				if t.Kind == css.AtKeyword {
					rule = Rule{Name: strings.ToLower(code[t.Start+1 : t.End]), Start: t.Start}
				}
			case t.Kind == css.Semicolon || t.Kind == css.LBrace || t.Kind == css.RBrace:
				rule.End = t.Start
				if t.Kind == css.Semicolon {
					rule.End = t.End
				}
				if !yield(rule) {
					return
				}
				rule.Name = ""
			case t.Kind != css.Whitespace && t.Kind != css.Comment:
				rule.Prelude = append(rule.Prelude, t)
			}
		}
		if rule.Name != "" {
			rule.End = len(code)
			yield(rule)
		}
	}
}

// Address returns what a string or a url() without quotes holds, or "" for another token.
func Address(code string, t css.Token) string {
	switch t.Kind {
	case css.String:
		return code[t.Start+1 : t.End-1]
	case css.URL:
		return strings.TrimSpace(code[t.Start+len("url(") : t.End-1])
	}
	return ""
}

// Import returns the address that a rule imports, or "" if it is none or on another server.
func (r Rule) Import(code string) string {
	for _, t := range r.Prelude[:min(2, len(r.Prelude))] {
		if address := Address(code, t); r.Name == "import" && address != "" && !fileurl.IsRemote(address) {
			return address
		}
	}
	return ""
}

// Squeeze returns a sheet with one space for each run of whitespace and comments. Those that start with "/*!" stay.
func Squeeze(code string) string {
	var out strings.Builder
	isBlank := false
	for t := range css.NewScanner(code).All() {
		wasBlank, text := isBlank, code[t.Start:t.End]
		isBlank = t.Kind == css.Whitespace || t.Kind == css.Comment && !strings.HasPrefix(text, "/*!")
		if !isBlank {
			out.WriteString(text)
		} else if !wasBlank {
			out.WriteByte(' ')
		}
	}
	return out.String()
}
