package scan

import "unicode/utf8"

// shortRegister is the longest text that is compared afresh each time.
const shortRegister = 32

// prefix remembers that Src[left:right] agrees with the start of a text. With the
// text's Z array, that tells how far it agrees from any offset nearby, without reading.
type prefix struct {
	text        string
	left, right int
	z           []int // z[i] is how far text[i:] agrees with text
}

// Common is the function of that name for the input from an offset, and for a
// register that may be long. All calls with one slot together take linear time.
func (in *Input) Common(at int, want string, compare Compare, slot int) int {
	s := in.Src[at:]
	if len(want) == 2 && len(s) >= 2 && s[:2] == want[:2] && want[0]|want[1] < utf8.RuneSelf && compare == Exact { // such as "{{"
		return 2
	}
	if len(want) <= shortRegister {
		return Common(s, want, compare)
	}
	if in.prefixes == nil {
		in.prefixes = new([]prefix)
	}
	for len(*in.prefixes) <= slot {
		*in.prefixes = append(*in.prefixes, prefix{})
	}
	p := &(*in.prefixes)[slot]
	if p.text != want {
		*p = prefix{}
	}
	p.text = want // so that the next comparison meets the same pointer

	n := charStart(want, p.known(in.Src, at, compare))
	n += Common(s[n:], want[n:], compare)
	if n > shortRegister && at+n > p.right {
		p.left, p.right = at, at+n
	}
	return n
}

// known returns a number of bytes from an offset on that are sure to agree with the text.
func (p *prefix) known(src string, at int, compare Compare) int {
	if at >= p.right || p.left-at >= len(p.text) {
		return 0
	}
	if p.z == nil {
		p.z = zArray(p.text, compare)
	}
	if at >= p.left {
		return min(p.z[at-p.left], p.right-at)
	}
	gap := p.left - at
	if Common(src[at:p.left], p.text, compare) < gap {
		return 0
	}
	return gap + min(p.z[gap], p.right-p.left)
}

// charStart returns an offset shortly before n, or 0, that no character spans whatever follows text[:n].
func charStart(text string, n int) int {
	for i := n - 1; i >= n-utf8.UTFMax; i-- {
		if i <= 0 || utf8.RuneStart(text[i]) {
			return max(i, 0)
		}
	}
	return n - 1
}

func zArray(text string, compare Compare) []int {
	if compare == Folded {
		text = string(Lower(nil, text))
	}
	z := make([]int, len(text))
	z[0] = len(text)
	for i, left, right := 1, 0, 0; i < len(text); i++ {
		if i < right {
			z[i] = min(z[i-left], right-i)
		}
		for i+z[i] < len(text) && text[z[i]] == text[i+z[i]] {
			z[i]++
		}
		if i+z[i] > right {
			left, right = i, i+z[i]
		}
	}
	return z
}
