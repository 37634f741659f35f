package machine

import (
	"strconv"

	"github.com/vuelex/vuelex/gen/scan"
)

// choose returns the rule that fires, and the position after what it consumes.
func (r *Run) choose(rules []Rule) (rule *Rule, end int) {
	for len(rules) > 0 {
		r.captures = r.captures[:0]
		competitors := Competitors(rules)
		if competitors != nil {
			if rule, end = r.longest(competitors); rule != nil {
				return rule, end
			}
		} else if rule = &rules[0]; r.admits(rule) {
			if end = r.matchItems(rule.Consume, r.Pos); end >= 0 && r.seesAhead(rule, end) {
				return rule, end
			}
		}
		rules = rules[max(len(competitors), 1):]
	}
	return nil, 0
}

// admits reports whether the rule's guards hold.
func (r *Run) admits(rule *Rule) bool {
	for _, need := range rule.Needs {
		if r.holds(need) != need.Holds {
			return false
		}
	}
	return r.Flags&rule.IfMask == rule.IfMask && r.Flags&rule.UnlessMask == 0
}

func (r *Run) holds(need Need) bool {
	switch need.On {
	case Queued:
		return len(r.Queues[need.Index]) > 0
	case Counted:
		return r.Counts[need.Index] > 0
	case Pushed:
		return len(r.Stack) > 0
	case Deeper:
		return r.Indentation.Compare() > 0
	default:
		return r.Indentation.Compare() < 0
	}
}

func (r *Run) seesAhead(rule *Rule, at int) bool {
	return (len(rule.Ahead) == 0 || r.matchItems(rule.Ahead, at) >= 0) && (len(rule.NotAhead) == 0 || r.matchItems(rule.NotAhead, at) < 0)
}

// competition is some competing patterns while their guards stay as they are.
type competition struct {
	first    *Rule
	admitted string // "true" or "false" for each guarded rule
}

// longest returns the pattern rule that wins, if any, and the end of its match.
func (r *Run) longest(competitors []Rule) (*Rule, int) {
	var admitted []byte
	for i := range competitors {
		if competitors[i].Guarded() {
			admitted = strconv.AppendBool(admitted, r.admits(&competitors[i]))
		}
	}
	key, automaton := competition{&competitors[0], string(admitted)}, competitors[0].Consume[0].DFA
	if r.failures == nil {
		r.failures = map[competition]*scan.Failures{}
	}
	if r.failures[key] == nil {
		r.failures[key] = new(scan.Failures)
	}
	winner, end := automaton.Tables.LongestIf(r.input, r.Pos, r.failures[key], 0, func(_ string, list, end int) int {
		for _, i := range automaton.Accepted[list-1] {
			if r.admits(&competitors[i]) && r.seesAhead(&competitors[i], end) {
				return i + 1
			}
		}
		return 0
	})
	if winner == 0 {
		return nil, 0
	}
	return &competitors[winner-1], end
}

// capture is a text that a register gets if the rule fires.
type capture struct {
	register int
	text     string
}

// matchItems returns the position after a sequence, or -1.
func (r *Run) matchItems(items []Item, at int) int {
	captured := len(r.captures)
	for i := range items {
		n := r.matchItem(&items[i], at)
		if n < 0 {
			r.captures = r.captures[:captured]
			return -1
		}
		at += n
	}
	return at
}

// matchItem returns how many bytes an item takes, or -1.
func (r *Run) matchItem(item *Item, at int) int {
	switch item.Op {
	case UntilLit, UntilClass, Many, Some:
		return r.matchRun(item, at)
	case Choice, Captured:
		for _, items := range item.Sequences {
			if end := r.matchItems(items, at); end >= 0 {
				if item.Op == Captured {
					r.captures = append(r.captures, capture{item.Index, r.Src[at:end]})
				}
				return end - at
			}
		}
		return -1
	case Reg, RegPart:
		text := r.Registers[item.Index]
		n := r.input.Common(at, text, item.Compare, Slot(item))
		return lengthIf(n > 0 && (item.Op == RegPart || n == len(text)), n)
	default:
		return item.match(r.Src[at:])
	}
}

// longRun is the latest long way that an item has read: from any offset in [from, to) it ends alike.
type longRun struct {
	from, to int
	matched  bool
}

// shortRun is the longest run that is not worth remembering.
const shortRun = 256

// matchRun stays linear when rules ask again and again about one run.
func (r *Run) matchRun(item *Item, at int) int {
	if run := r.long[item]; run.from <= at && at < run.to {
		return lengthIf(run.matched, run.to-at)
	}
	n := item.match(r.Src[at:])
	run := longRun{at, at + n, n >= 0}
	if n < 0 && item.Op != Some {
		run.to = len(r.Src)
	}
	if run.to-run.from > shortRun {
		if r.long == nil {
			r.long = map[*Item]longRun{}
		}
		r.long[item] = run
	}
	return n
}

// Slot returns the number under which scan.Input.Common remembers an item's comparisons with its register.
func Slot(item *Item) int { return item.Index*int(scan.Lowered+1) + int(item.Compare) }
