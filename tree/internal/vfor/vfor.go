// Package vfor splits the value of v-for.
package vfor

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/generated/values"
)

// Part is a range of the value, without outer whitespace. It is empty if the part is absent.
type Part struct{ Start, End int }

// Parts is "(Value, Key, Index) in Source".
type Parts struct{ Value, Key, Index, Source Part }

// Split finds the parts of s. It fails unless s has "in" or "of" between whitespace, and more after it.
func Split(s string) (Parts, bool) {
	keyword := Keyword(s)
	if keyword < 0 || jstext.TrimStart(s[keyword+len("in"):]) == "" {
		return Parts{}, false
	}
	aliases := Aliases(s, keyword)

	// The last two commas outside a destructuring pattern set off the key and the index.
	none := Part{aliases.End, aliases.End}
	parts := Parts{Key: none, Index: none, Source: trim(s, keyword+len("in"), len(s))}
	for commas := 0; commas < 2; commas++ {
		i := aliases.Start + strings.LastIndexAny(s[aliases.Start:aliases.End], ",}]")
		if i < aliases.Start || s[i] != ',' {
			break
		}
		parts.Key, parts.Index = trim(s, i+1, aliases.End), parts.Key
		aliases.End = i
	}
	parts.Value = trim(s, aliases.Start, aliases.End)
	return parts, true
}

// Keyword returns the offset of the first "in" or "of" between whitespace, or -1.
// That much Vue 2 shares with Vue 3; it splits the aliases in its own way.
func Keyword(s string) int {
	var (
		machine values.Scanner
		batch   [4]values.Token
	)
	machine.Reset(s)
	machine.Seek(0, values.StateInLoop)
	if tokens := machine.Scan(batch[:0]); len(tokens) > 0 {
		return tokens[0].End - len("in")
	}
	return -1
}

// Aliases returns what stands before the keyword, without a parenthesis at either end.
func Aliases(s string, keyword int) Part {
	aliases := trim(s, 0, keyword)
	if strings.HasPrefix(s[aliases.Start:aliases.End], "(") {
		aliases.Start++
	}
	if strings.HasSuffix(s[aliases.Start:aliases.End], ")") {
		aliases.End--
	}
	return aliases
}

func trim(s string, start, end int) Part {
	start = end - len(jstext.TrimStart(s[start:end]))
	return Part{start, start + len(jstext.TrimEnd(s[start:end]))}
}
