// Package cssref finds the addresses in a style sheet: those of url(), image-set() and @import.
package cssref

import (
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
)

// Ref is an address as it is written, without quotes.
type Ref struct {
	Start, End int
	Quoted     bool
	Import     bool // it follows @import
}

// All returns the addresses in their order.
func All(sheet string) (refs []Ref) {
	scanner := css.NewScanner(sheet)
	var takesStrings []bool               // for each open parenthesis
	inImport, inNamespace := false, false // a namespace is no file
	for t := range scanner.All() {
		text := scanner.Text(t)
		switch t.Kind {
		case css.AtKeyword:
			inImport, inNamespace = strings.EqualFold(text, "@import"), strings.EqualFold(text, "@namespace")
		case css.Semicolon, css.LBrace:
			inImport, inNamespace = false, false
		case css.Function, css.LParen:
			name := strings.ToLower(text)
			takesStrings = append(takesStrings, name == "url(" || strings.HasSuffix(name, "image-set("))
		case css.RParen:
			takesStrings = takesStrings[:max(len(takesStrings)-1, 0)]
		case css.URL:
			const blanks = " \t\r\n\f"
			rest := strings.TrimLeft(text[strings.IndexByte(text, '(')+1:len(text)-1], blanks)
			start := t.End - 1 - len(rest)
			if !inNamespace {
				refs, inImport = append(refs, Ref{start, start + len(strings.TrimRight(rest, blanks)), false, inImport}), false
			}
		case css.String:
			if !inNamespace && (inImport || len(takesStrings) > 0 && takesStrings[len(takesStrings)-1]) {
				refs, inImport = append(refs, Ref{t.Start + 1, t.End - 1, true, inImport}), false
			}
		}
	}
	return refs
}

var escape = lazyregexp.New(`(?s)\\([[:xdigit:]]{1,6}\s?|\r\n|.)`)

// Address returns the address with the escapes of CSS undone.
func (r Ref) Address(sheet string) string {
	return escape.ReplaceAllStringFunc(sheet[r.Start:r.End], func(text string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(text[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return strings.Trim(text[1:], "\r\n")
	})
}

// Replace returns a sheet with other addresses. change returns the same for one that stays.
func Replace(sheet string, change func(ref Ref, address string) string) string {
	var out strings.Builder
	copied := 0
	for _, ref := range All(sheet) {
		address := ref.Address(sheet)
		changed := change(ref, address)
		if changed == address {
			continue
		}
		if ref.Quoted {
			ref.Start, ref.End = ref.Start-1, ref.End+1
		}
		out.WriteString(sheet[copied:ref.Start] + Quote(changed))
		copied = ref.End
	}
	return out.String() + sheet[copied:]
}

// Quote returns a string of CSS, which may also stand in a <style>.
func Quote(text string) string {
	if strings.ContainsAny(text, "\\\"\n\r\f<") {
		text = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `, "\r", `\d `, "\f", `\c `, "<", `\3c `).Replace(text)
	}
	return `"` + text + `"`
}
