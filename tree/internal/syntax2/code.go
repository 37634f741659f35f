package syntax2

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/generated/values"
	"github.com/vuelex/vuelex/tree/internal/vfor"
)

// Pipeline splits "operand | filter | filter(argument)" into those stages, without
// outer whitespace. It returns nil for code that has no filter.
func (r *Reader) Pipeline(code string) []Part {
	if strings.IndexByte(code, '|') < 0 {
		return nil
	}
	return r.pipeline(code)
}

func (r *Reader) pipeline(code string) []Part {
	r.start(code, values.StateBeforeOperand)
	stages, from := r.stages[:0], 0
	var open [3]int // each sort of bracket is counted by itself, also below zero
	for token := range r.tokens() {
		if token.Kind == values.Bracket {
			i := strings.IndexByte("()[]{}", code[token.Start])
			open[i/2] += 1 - 2*(i%2)
		} else if open == [3]int{} {
			stages, from = append(stages, trimmed(code, from, token.Start)), token.End
			r.gauge.Reach(len(stages))
		}
	}
	if len(stages) == 0 {
		return nil
	}
	stages = append(stages, trimmed(code, from, len(code)))
	r.stages = stages
	return stages
}

// CutFilter splits a filter at its first parenthesis. The name may be any text.
// The call, which is empty or starts with "(", may be any code, such as "(a)(b)".
func CutFilter(filter string) (name, call string) {
	if i := strings.IndexByte(filter, '('); i >= 0 {
		return filter[:i], filter[i:]
	}
	return filter, ""
}

// TargetKind is how v-model or .sync assigns to its value.
type TargetKind uint8

// The kinds of target.
const (
	Variable TargetKind = iota // with "="
	Property                   // to a name after a dot
	Index                      // to code in brackets
)

// Target is what v-model or .sync assigns to.
type Target struct {
	Kind   TargetKind
	Object string // for a Variable, all the code
	Key    string
}

// Target splits code before its last property.
func (r *Reader) Target(code string) Target {
	s := jstext.Trim(code)
	if !strings.HasSuffix(s, "]") || strings.IndexByte(s, '[') < 0 {
		if dot := strings.LastIndexByte(s, '.'); dot >= 0 {
			return Target{Property, s[:dot], s[dot+1:]}
		}
		return Target{Kind: Variable, Object: code}
	}
	r.start(s, values.StateTargetStart)
	var opener, closer, depth int // of the last outermost brackets
	for token := range r.tokens() {
		switch {
		case s[token.Start] == '[':
			depth++
			if depth == 1 {
				opener = token.Start
			}
		case depth > 0:
			depth--
			if depth == 0 {
				closer = token.Start
			}
		}
	}
	return Target{Index, s[:opener], s[opener+1 : max(closer, opener+1)]}
}

// HandlerForm is what the value of v-on is taken for.
type HandlerForm uint8

// The forms of a handler.
const (
	Statements HandlerForm = iota // the body of the listener
	Call                          // a body that is one call of a Path, whose result is returned
	Path                          // the listener, as a name with plain property accesses
	Function                      // the listener, written out
)

// Handler returns the form of code, which has no outer whitespace.
func (r *Reader) Handler(code string) HandlerForm {
	r.start(code, values.StateHandlerStart)
	tokens := r.machine.Scan(r.batch[:0])
	switch {
	case len(tokens) == 0:
		return Statements
	case tokens[0].Kind == values.FunctionHead:
		return Function
	case tokens[0].End == len(code):
		return Path
	}
	// The arguments start at the first "(" after all ")" but their own.
	inside, closed := strings.CutSuffix(strings.TrimRight(code, ";"), ")")
	from := strings.LastIndexByte(inside, ')') + 1
	if opener := strings.IndexByte(inside[from:], '('); closed && opener >= 0 && from+opener == tokens[0].End {
		return Call
	}
	return Statements
}

// Loop is the value of v-for.
type Loop struct {
	Parameters Part // all that is declared, without its parentheses
	Source     Part

	// Parameters again, as Vue splits them.
	Alias     Part
	Iterators [2]Part
	Count     int // of Iterators
}

// SplitLoop finds the parts of value. It fails unless that has "in" or "of" between whitespace.
func SplitLoop(value string) (Loop, bool) {
	keyword := vfor.Keyword(value)
	if keyword < 0 {
		return Loop{}, false
	}
	aliases := vfor.Aliases(value, keyword)
	all := Part{aliases.Start, aliases.End}
	loop := Loop{Parameters: all, Alias: all, Source: trimmed(value, keyword+len("in"), len(value))}

	// The iterators follow the last one or two commas outside a destructuring pattern.
	commaBefore := func(end int) (int, bool) {
		i := all.Start + strings.LastIndexAny(value[all.Start:end], ",}]")
		return i, i >= all.Start && value[i] == ','
	}
	last, found := commaBefore(all.End)
	if !found {
		return loop, true
	}
	first, two := commaBefore(last)
	loop.Iterators[0], loop.Count = trimmed(value, last+1, all.End), 1
	if !two {
		first = last
	} else {
		loop.Iterators = [2]Part{trimmed(value, first+1, last), loop.Iterators[0]}
		if last+1 < all.End {
			loop.Count = 2
		}
	}
	loop.Alias = trimmed(value, all.Start, first)
	return loop, true
}
