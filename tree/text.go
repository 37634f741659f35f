package tree

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/base/word"
)

// isSpace reports whether c is whitespace in HTML.
func isSpace(c byte) bool {
	const spaceBits uint64 = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r' // bit c is set if c is one
	return c <= ' ' && spaceBits>>(c&63)&1 != 0
}

// isIndent reports whether src[start:end] is a line end and then whitespace.
func isIndent(src string, start, end int) bool {
	const eightSpaces = word.Ones * ' '
	for ; end >= 8; end -= 8 { // backwards, since most tags have eight bytes before them
		other := word.Load(src[end-8:end]) ^ eightSpaces
		if n := end - start; n <= 8 && other>>(uint(64-8*n)&63) == '\n'^' ' {
			return true
		} else if n <= 8 || other != 0 {
			break
		}
	}
	return (src[start] == '\n' || src[start] == '\r') && isBlank(src[start:end])
}

func isBlank(s string) bool {
	for i := range len(s) {
		if !isSpace(s[i]) {
			return false
		}
	}
	return true
}

func hasNewline(s string) bool {
	for i := range len(s) {
		if s[i] == '\n' || s[i] == '\r' {
			return true
		}
	}
	return false
}

// keep returns text as a string in the tree's memory.
func (p *Parser) keep(text []byte) string {
	if len(text) == 0 {
		return ""
	}
	p.textGauge.Reach(len(text) + len(p.decoded))
	return slab.String(&p.bytes, text)
}

func (p *Parser) decode(s string, context entity.Context) string {
	p.scratch = entity.Append(p.scratch[:0], s, context)
	return p.keep(p.scratch)
}

// condense turns each run of whitespace into one space.
func (p *Parser) condense(s string) string {
	clean := 0
	// Pass over words without a control character or two spaces in a row.
	for last := len(s) - 9; last >= 0; clean += 8 {
		clean = min(clean, last) // the last word overlaps the one before it
		w, next := word.Load(s[clean:clean+8]), word.Load(s[clean+1:clean+9])
		if word.Below(w, ' ')|word.Below(next, ' ')|word.Pair(w, next, ' ') != 0 {
			break
		} else if clean == last {
			return s
		}
	}
	for ; clean < len(s); clean++ {
		if c := s[clean]; isSpace(c) && (c != ' ' || clean > 0 && s[clean-1] == ' ') {
			break
		}
	}
	if clean == len(s) {
		return s
	}
	out := p.scratch[:0]
	out = append(out, s[:clean]...)
	for _, c := range []byte(s[clean:]) {
		if !isSpace(c) {
			out = append(out, c)
		} else if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	p.scratch = out
	return p.keep(out)
}

// withoutCRLF turns each "\r\n" into "\n".
func (p *Parser) withoutCRLF(s string) string {
	line, rest, found := strings.Cut(s, "\r\n")
	if !found {
		return s
	}
	out := p.scratch[:0]
	for ; found; line, rest, found = strings.Cut(rest, "\r\n") {
		out = append(append(out, line...), '\n')
	}
	out = append(out, line...)
	p.scratch = out
	return p.keep(out)
}
