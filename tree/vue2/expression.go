package vue2

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/tree/internal/vfor"
)

// Vue 2 does not parse JavaScript. It guesses at the shape of an expression,
// and this file makes the same guesses, each in one pass.

// nextPipe returns the offset of the first "|" from an offset on that starts a filter, or -1.
func nextPipe(exp string, from int) int {
	var round, square, curly int
	for i := from; i < len(exp); i++ {
		switch c := exp[i]; c {
		case '|':
			alone := (i == 0 || exp[i-1] != '|') && (i+1 == len(exp) || exp[i+1] != '|')
			if alone && round|square|curly == 0 {
				return i
			}
		case '/':
			if endsOperand(strings.TrimRight(exp[:i], " ")) {
				continue
			}
			fallthrough
		case '"', '\'', '`':
			for i++; i < len(exp) && (exp[i] != c || exp[i-1] == '\\'); {
				i++
			}
		case '(':
			round++
		case ')':
			round--
		case '[':
			square++
		case ']':
			square--
		case '{':
			curly++
		case '}':
			curly--
		}
	}
	return -1
}

// endsOperand reports whether a "/" after s divides, and starts no regular expression.
func endsOperand(s string) bool {
	return s != "" && (isWord(s[len(s)-1]) || strings.IndexByte(").+-$]", s[len(s)-1]) >= 0)
}

// firstPipe is nextPipe from the start, and quick where there is none.
func firstPipe(exp string) int {
	if strings.IndexByte(exp, '|') < 0 {
		return -1
	}
	return nextPipe(exp, 0)
}

// filtered adds exp with its filters, the first of which starts at pipe, turned into calls.
func (c *code) filtered(exp string, pipe int) {
	operand := trim(exp[:pipe])
	filters := make([]string, 0, 4)
	for pipe >= 0 {
		start, end := pipe+1, len(exp)
		if pipe = nextPipe(exp, start); pipe >= 0 {
			end = pipe
		}
		filters = append(filters, trim(exp[start:end]))
	}
	for _, filter := range slices.Backward(filters) {
		name, _, _ := strings.Cut(filter, "(")
		c.join(`_f("`, name, `")(`)
	}
	c.add(operand)
	for _, filter := range filters {
		if _, args, called := strings.Cut(filter, "("); called && args != ")" {
			c.join(",", args)
		} else {
			c.add(")")
		}
	}
}

// splitLoop reads the value of v-for into loop, with iterators as room for its Iterators.
func splitLoop(value string, loop *For, iterators []string) bool {
	keyword := vfor.Keyword(value)
	if keyword < 0 {
		return false
	}
	aliases, source := value[:keyword], value[keyword+len("in"):]
	aliases = strings.TrimSuffix(strings.TrimPrefix(trim(aliases), "("), ")")
	*loop = For{Source: trim(source), Alias: aliases}

	// The iterators are what follows the last one or two commas outside a pattern.
	pattern := strings.LastIndexAny(aliases, "}]") + 1
	last := strings.LastIndexByte(aliases, ',')
	if last < pattern {
		return true
	}
	first := strings.LastIndexByte(aliases[:last], ',')
	if first < pattern {
		first = last
	}
	one, two, _ := strings.Cut(aliases[first+1:], ",")
	iterators = append(iterators[:0], trim(one))
	if two != "" {
		iterators = append(iterators, trim(two))
	}
	loop.Alias, loop.Iterators = trim(aliases[:first]), iterators
	return true
}

// assignment adds code that gives target a value, with $set where target is a property.
func (c *code) assignment(target, value string) {
	t := trim(target)
	if strings.HasSuffix(t, "]") && strings.Contains(t, "[") {
		object, key := cutIndex(t)
		c.join("$set(", object, ", ", key, ", ", value, ")")
	} else if dot := strings.LastIndexByte(t, '.'); dot >= 0 {
		c.join("$set(", t[:dot], `, "`, t[dot+1:], `", `, value, ")")
	} else {
		c.join(target, "=", value)
	}
}

// cutIndex splits object[key] at its last outermost brackets. Like Vue, it skips the first byte.
func cutIndex(s string) (object, key string) {
	open, closed, depth := 0, 0, 0
	for i := 1; i < len(s); i++ {
		switch c := s[i]; {
		case c == '"' || c == '\'':
			for i++; i < len(s) && s[i] != c; {
				i++
			}
		case c == '[':
			if depth++; depth == 1 {
				open = i
			}
		case c == ']' && depth > 0:
			if depth--; depth == 0 {
				closed = i
			}
		}
	}
	return s[:open], s[open+1 : max(closed, open+1)]
}

// skipName returns s without its leading letters, digits, "_" and "$".
func skipName(s string) string {
	i := 0
	for i < len(s) && (isWord(s[i]) || s[i] == '$') {
		i++
	}
	return s[i:]
}

func cutIdentifier(s string) (rest string, found bool) {
	rest = skipName(s)
	return rest, len(rest) < len(s) && !isDigit(s[0])
}

// isPath reports whether s is a name followed by plain property accesses, such as a.b['c'][0].
func isPath(s string) bool {
	s, ok := cutIdentifier(s)
	for ok && len(s) > 1 {
		opener, next := s[0], s[1]
		switch {
		case opener == '.':
			s, ok = cutIdentifier(s[1:])
			continue
		case opener != '[':
			return false
		case next == '"' || next == '\'':
			_, s, ok = strings.Cut(s[2:], s[1:2])
		case isDigit(next):
			s = strings.TrimLeft(s[1:], "0123456789")
		default:
			s, ok = cutIdentifier(s[1:])
		}
		if ok {
			s, ok = strings.CutPrefix(s, "]")
		}
	}
	return ok && s == ""
}

// isCall reports whether s is a path with arguments that have no closing parenthesis of their own.
func isCall(s string) bool {
	s, closed := strings.CutSuffix(strings.TrimRight(s, ";"), ")")
	if !closed {
		return false
	}
	from := strings.LastIndexByte(s, ')') + 1
	open := strings.IndexByte(s[from:], '(')
	return open >= 0 && isPath(s[:from+open])
}

// isFunction reports whether s starts like an arrow function or a function expression.
func isFunction(s string) bool {
	rest := skipName(s)
	if s[:len(s)-len(rest)] == "function" {
		if strings.HasPrefix(jstext.TrimStart(skipName(jstext.TrimStart(rest))), "(") {
			return true
		}
	}
	if len(rest) == len(s) {
		if !strings.HasPrefix(s, "(") {
			return false
		}
		_, rest, _ = strings.Cut(s, ")")
	}
	return strings.HasPrefix(jstext.TrimStart(rest), "=>")
}
