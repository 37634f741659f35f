package vue2

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/internal/text/word"
)

// This file has the habits of JavaScript that show in Vue's output.

const (
	lineSeparator      = "\u2028"
	paragraphSeparator = "\u2029"
)

func isUpper(c byte) bool { return c-'A' < 26 }
func isDigit(c byte) bool { return c-'0' < 10 }

// isWord is \w.
func isWord(c byte) bool { return c|0x20-'a' < 26 || isDigit(c) || c == '_' }

// isBlank reports whether s is all whitespace.
func isBlank(s string) bool {
	for i := range len(s) {
		if c := s[i]; c != ' ' && c-'\t' >= 5 {
			return c >= utf8.RuneSelf && jstext.TrimStart(s[i:]) == ""
		}
	}
	return true
}

// trim is jstext.Trim, and quick for ASCII.
func trim(s string) string {
	for s != "" && (s[0] == ' ' || s[0]-'\t' < 5) {
		s = s[1:]
	}
	for s != "" && (s[len(s)-1] == ' ' || s[len(s)-1]-'\t' < 5) {
		s = s[:len(s)-1]
	}
	if s != "" && s[0]|s[len(s)-1] >= utf8.RuneSelf {
		return jstext.Trim(s)
	}
	return s
}

// separatorAt reports whether U+2028 or U+2029 starts at s[i].
func separatorAt(s string, i int) bool {
	return s[i] == 0xE2 && i+2 < len(s) && s[i+1] == 0x80 && s[i+2]&^1 == 0xA8
}

// lineEndAt reports whether s[i] starts a character that "." does not match.
func lineEndAt(s string, i int) bool { return s[i] == '\n' || s[i] == '\r' || separatorAt(s, i) }

// firstLine returns s up to its first line terminator.
func firstLine(s string) string {
	for i := range len(s) {
		if lineEndAt(s, i) {
			return s[:i]
		}
	}
	return s
}

func needsEscape(c byte) bool { return c < ' ' || c == '"' || c == '\\' }

// indexEscape returns the offset of the first byte that JSON escapes, or len(s).
func indexEscape(s string) int {
	i := 0
	for ; i+8 <= len(s); i += 8 {
		if w := word.Load(s[i:]); word.Below(w, ' ')|word.Equal(w, '"')|word.Equal(w, '\\') != 0 {
			break
		}
	}
	for i < len(s) && !needsEscape(s[i]) {
		i++
	}
	return i
}

// code is JavaScript that is being written.
type code []byte

// add is append, which would store the buffer's pointer each time, and so cost a write barrier.
func (c *code) add(s string) {
	if n := len(*c); len(s) <= cap(*c)-n {
		*c = (*c)[:n+len(s)]
		copy((*c)[n:n+len(s)], s)
	} else {
		*c = append(*c, s...)
	}
}

func (c *code) join(parts ...string) {
	for _, s := range parts {
		c.add(s)
	}
}

func (c *code) number(n int) { *c = strconv.AppendInt(*c, int64(n), 10) }

// closeList ends a list, each of whose items is followed by a comma.
func (c *code) closeList(closer string) {
	if last := len(*c) - 1; (*c)[last] == ',' {
		*c = (*c)[:last]
	}
	c.add(closer)
}

// quote adds s as JSON.stringify writes it.
func (c *code) quote(s string) {
	const hex = "0123456789abcdef"
	buf := append(*c, '"')
	for {
		i := indexEscape(s)
		buf = append(buf, s[:i]...)
		if i == len(s) {
			break
		}
		if k := strings.IndexByte("\n\t\r\"\\\b\f", s[i]); k >= 0 {
			buf = append(buf, '\\', `ntr"\bf`[k])
		} else {
			buf = append(buf, '\\', 'u', '0', '0', hex[s[i]>>4], hex[s[i]&15])
		}
		s = s[i+1:]
	}
	*c = buf
	c.add(`"`)
}

// name adds s as a string literal. Vue puts a name between quotes as it is, so
// that one such as a\ makes code of the text after it. This differs only then.
func (c *code) name(s string) {
	c.add(`"`)
	start := len(*c)
	c.add(s)
	c.endName(start)
}

// endName escapes a name that has been added from an offset on, and closes its literal.
func (c *code) endName(from int) {
	if slices.ContainsFunc((*c)[from:], needsEscape) {
		escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(string((*c)[from:]))
		*c = append((*c)[:from], escaped...)
	}
	c.add(`"`)
}

// escapeSeparators rewrites U+2028 and U+2029 from an offset on, as older engines end a string literal at them.
func (c *code) escapeSeparators(from int) {
	if bytes.IndexByte((*c)[from:], lineSeparator[0]) < 0 {
		return
	}
	tail := strings.ReplaceAll(string((*c)[from:]), lineSeparator, `\u2028`)
	*c = append((*c)[:from], strings.ReplaceAll(tail, paragraphSeparator, `\u2029`)...)
}

// camelize adds name with each "-x" turned into "X".
func (c *code) camelize(name string) {
	for i := 0; i < len(name); i++ {
		b := name[i]
		if b == '-' && i+1 < len(name) && isWord(name[i+1]) {
			i++
			if b = name[i]; b-'a' < 26 {
				b -= 'a' - 'A'
			}
		}
		*c = append(*c, b)
	}
}

func hyphenate(name string) string {
	var b strings.Builder
	for i := range len(name) {
		if i > 0 && isUpper(name[i]) && isWord(name[i-1]) {
			b.WriteByte('-')
		}
		b.WriteByte(name[i])
	}
	return jstext.Lower(b.String())
}

// few is how many items are compared pairwise, before a map pays.
const few = 16

// arrayIndex returns the number that a key spells, if JavaScript lists it ahead of an object's other keys.
func arrayIndex(key string) (uint64, bool) {
	if key == "" || !isDigit(key[0]) || len(key) > 10 || key[0] == '0' && len(key) > 1 {
		return 0, false
	}
	n, err := strconv.ParseUint(key, 10, 32)
	return n, err == nil && n < 1<<32-1
}

// inKeyOrder reports, quickly and for a few items only, that groupByKey has nothing to do and no key repeats.
func inKeyOrder[T any](items []T, key func(*T) string) bool {
	if len(items) < 2 || len(items) > few {
		return len(items) < 2
	}
	var keys [few]string
	for i := range items {
		k := key(&items[i])
		if k != "" && isDigit(k[0]) || slices.Contains(keys[:i], k) {
			return false
		}
		keys[i] = k
	}
	return true
}

// groupByKey sorts items as an object lists its keys: array indices ascending,
// then the rest as they first appear. Items with one key stay in order.
func groupByKey[T any](items []T, key func(*T) string) {
	if inKeyOrder(items, key) {
		return
	}
	type ranked struct {
		rank uint64
		at   int
	}
	order, ranks := make([]ranked, len(items)), map[string]uint64{}
	for i := range items {
		k := key(&items[i])
		rank, known := arrayIndex(k)
		if !known {
			if rank, known = ranks[k]; !known {
				rank = 1<<32 + uint64(i)
				ranks[k] = rank
			}
		}
		order[i] = ranked{rank, i}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(cmp.Compare(a.rank, b.rank), a.at-b.at) })
	unsorted := slices.Clone(items)
	for i, o := range order {
		items[i] = unsorted[o.at]
	}
}

// asObject is groupByKey, and keeps only the last item with each key.
func asObject[T any](items []T, key func(*T) string) []T {
	if inKeyOrder(items, key) {
		return items
	}
	groupByKey(items, key)
	kept := items[:0]
	for i := range items {
		if i+1 == len(items) || key(&items[i]) != key(&items[i+1]) {
			kept = append(kept, items[i])
		}
	}
	return slices.Clip(kept)
}
