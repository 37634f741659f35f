package vue2

import (
	"cmp"
	"strings"

	"github.com/vuelex/vuelex/tree"
)

// delimiters find the interpolations in decoded text.
type delimiters struct {
	open, close string
	crlf        bool // an interpolation may contain "\r\n"
}

func newDelimiters(d tree.Delimiters) delimiters {
	return delimiters{cmp.Or(d.Open, "{{"), cmp.Or(d.Close, "}}"), d == tree.Delimiters{}}
}

// next returns where the first interpolation in s opens and where it closes, or -1.
func (d *delimiters) next(s string) (open, closer int) {
	closer = -1
	for from := 0; ; {
		if open = strings.Index(s[from:], d.open); open < 0 {
			return -1, -1
		}
		open += from
		body := open + len(d.open)
		if body >= len(s) {
			return -1, -1
		}
		if closer <= body { // or else the one found for an earlier opening is still the nearest
			if closer = strings.Index(s[body+1:], d.close); closer < 0 {
				return -1, -1
			}
			closer += body + 1
		}
		barrier := d.barrier(s[body:closer])
		if barrier < 0 {
			return open, closer
		}
		from = open + barrier + 1 // the first opening whose body starts past the barrier
	}
}

// barrier returns the offset of the first character that an interpolation cannot span, or -1.
func (d *delimiters) barrier(s string) int {
	for i := range len(s) {
		if s[i] == '\r' && (!d.crlf || !strings.HasPrefix(s[i+1:], "\n")) || separatorAt(s, i) {
			return i
		}
	}
	return -1
}

func (d *delimiters) occurIn(s string) bool {
	if len(s) <= len(d.open)+len(d.close) || strings.IndexByte(s, d.open[0]) < 0 {
		return false
	}
	open, _ := d.next(s)
	return open >= 0
}
