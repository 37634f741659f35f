package machine

import (
	"cmp"
	"fmt"
	"go/token"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Problem is what a check found wrong with a spec.
type Problem struct {
	Check   string
	Pos     Pos
	Message string
}

// Problem returns a problem with the rule.
func (r *Rule) Problem(check, message string) Problem {
	if r.Helper != (Pos{}) {
		message += fmt.Sprintf("; the rule is built at %s", r.Helper)
	}
	if r.Implicit {
		message += "; a state with patterns gets that rule unless you write your own"
	}
	return Problem{check, r.Pos, message}
}

// Identifier returns the exported Go name that a declared name has in generated code.
func Identifier(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// KindIdentifier is Identifier for a kind of token. A name that every generated package declares gets a prefix.
func KindIdentifier(name string) string {
	switch id := Identifier(name); id {
	case "Error", "Fault", "Flags", "Kind", "NewScanner", "Position", "Scanner", "State", "Token":
		return "Kind" + id
	default:
		return id
	}
}

const defaultTabWidth = 8

// resolver binds the names in rules to their declarations.
type resolver struct {
	*Machine
	states   []Decl
	problems []Problem
}

// Resolve fills in the indexes, masks and rule IDs of m, and reports names and
// rules that make no sense. Nothing else may be done with m unless it finds none.
func (m *Machine) Resolve() []Problem {
	m.completePatternStates()
	r := resolver{Machine: m}
	if !token.IsIdentifier(m.Name) || m.Name == "_" {
		r.report("bad-name", Pos{}, "the spec's Name, %q, cannot be that of a Go package", m.Name)
	}
	for _, state := range m.States {
		r.states = append(r.states, Decl{Name: state.Name, Pos: state.Pos})
	}
	if len(m.States) == 0 {
		r.report("no-state", Pos{}, "the spec has no state")
	}
	if m.TabWidth < 0 {
		r.report("bad-rule", Pos{}, "the spec's TabWidth, %d, is negative", m.TabWidth)
	}
	m.TabWidth = cmp.Or(m.TabWidth, defaultTabWidth)
	r.declarations("token kind", m.Kinds, math.MaxUint16)
	r.declarations("flag", m.Flags, 32)
	r.declarations("register", m.Registers, 255)
	r.declarations("fault", m.Faults, 255)
	r.declarations("state", r.states, 255)
	r.clashes()
	id := 0
	for _, state := range m.States {
		for i := range state.Rules {
			state.Rules[i].ID = id
			id++
			r.rule(&state.Rules[i])
		}
		r.patterns(state.Rules)
	}
	m.Returns = m.findReturns()
	return r.problems
}

func (r *resolver) report(check string, pos Pos, format string, args ...any) {
	r.problems = append(r.problems, Problem{check, pos, fmt.Sprintf(format, args...)})
}

func (r *resolver) reportRule(check string, rule *Rule, format string, args ...any) {
	r.problems = append(r.problems, rule.Problem(check, fmt.Sprintf(format, args...)))
}

// clashes looks for token kinds whose names generated code has for something else.
// All other names get a prefix there, and none is left unexported like a local.
func (r *resolver) clashes() {
	var taken []string
	for _, d := range r.Kinds {
		if id := KindIdentifier(d.Name); id != Identifier(d.Name) {
			taken = append(taken, id)
		}
	}
	for prefix, decls := range map[string][]Decl{"Flag": r.Flags, "Fault": r.Faults, "State": r.states} {
		for _, d := range decls {
			taken = append(taken, prefix+Identifier(d.Name))
		}
	}
	for _, d := range r.Kinds {
		if slices.Contains(taken, Identifier(d.Name)) {
			r.report("name-clash", d.Pos, "token kind %q needs another name, since the generated package declares %s already", d.Name, Identifier(d.Name))
		}
	}
	for _, d := range slices.Concat(r.Kinds, r.Faults) {
		if d.ByCaller {
			r.report("bad-name", d.Pos, "%q is neither a flag nor a register, so the caller cannot set it", d.Name)
		}
	}
	for _, d := range r.Registers {
		if d.ByCaller && d.Counter {
			r.report("bad-name", d.Pos, "%q is a counter, which only rules can change", d.Name)
		}
	}
}

func (r *resolver) declarations(what string, decls []Decl, most int) {
	seen := map[string]bool{}
	for i, d := range decls {
		name := Identifier(d.Name)
		switch {
		case !token.IsIdentifier(name) || !token.IsExported(name):
			r.report("bad-name", d.Pos, "%s %q cannot be made an exported Go name", what, d.Name)
		case seen[name]:
			r.report("bad-name", d.Pos, "%s %q is declared twice", what, d.Name)
		case i == most:
			r.report("too-many", d.Pos, "%s %q is one more than the %d that a spec may have", what, d.Name, most)
		}
		seen[name] = true
	}
}

func (r *resolver) index(rule *Rule, what string, decls []Decl, name string) int {
	i := slices.IndexFunc(decls, func(d Decl) bool { return d.Name == name })
	if i < 0 {
		r.reportRule("undeclared", rule, "%s %q is not declared", what, name)
	}
	return max(i, 0)
}

// register is index for a register that the rule takes for a counter, or for a text.
func (r *resolver) register(rule *Rule, name string, counter bool) int {
	before := len(r.problems)
	i := r.index(rule, "register", r.Registers, name)
	switch {
	case len(r.problems) > before || r.Registers[i].Counter == counter:
	case counter:
		r.reportRule("bad-rule", rule, "register %q has a text; to count with it, declare it with Counts", name)
	default:
		r.reportRule("bad-rule", rule, "register %q is a counter, and has no text or queue", name)
	}
	return i
}

func (r *resolver) rule(rule *Rule) {
	for _, flag := range rule.If {
		rule.IfMask |= 1 << r.index(rule, "flag", r.Flags, flag)
	}
	for _, flag := range rule.Unless {
		rule.UnlessMask |= 1 << r.index(rule, "flag", r.Flags, flag)
	}
	for i, need := range rule.Needs {
		if need.OnRegister() {
			rule.Needs[i].Index = r.register(rule, need.Register, need.On == Counted)
		}
	}
	for item := range rule.AllItems() {
		r.item(rule, item)
	}
	if hasCapture(rule.Ahead, rule.NotAhead) {
		r.reportRule("bad-rule", rule, "Captures can take only what the rule consumes")
	}
	for i := range rule.Actions {
		r.action(rule, i)
	}
	if rule.Name != "" && !rule.IsPattern() {
		r.reportRule("bad-rule", rule, "only a Match rule can be Named")
	}
	if rule.Has(Pop) && rule.Has(Go, Push) {
		r.reportRule("bad-rule", rule, "Pop chooses the next state, so the rule cannot also Go or Push")
	}
}

func (r *resolver) item(rule *Rule, item *Item) {
	switch item.Op {
	case Lit, Fold, UntilLit:
		r.literal(rule, "literal", item.Text)
	case One, Many, Some, UntilClass:
		if len(item.Class) == 0 {
			r.reportRule("bad-rule", rule, "an item is nil, or its class has no characters")
		}
	case Reg, RegPart:
		item.Index = r.register(rule, item.Text, false)
	case Captured:
		item.Index = r.register(rule, item.Text, false)
		if hasCapture(item.Sequences...) {
			r.reportRule("bad-rule", rule, "one Captures cannot be inside another")
		}
	case CharRef, AttrCharRef, Pattern, EOF, Choice:
	}
}

func (r *resolver) literal(rule *Rule, what, text string) {
	if text == "" || !utf8.ValidString(text) || strings.ContainsRune(text, utf8.RuneError) {
		r.reportRule("bad-rule", rule, "the %s %q must be UTF-8, not empty, and without U+FFFD", what, text)
	}
}

func hasCapture(sequences ...[]Item) bool {
	for item := range Within(sequences...) {
		if item.Op == Captured {
			return true
		}
	}
	return false
}

func (r *resolver) action(rule *Rule, i int) {
	a, earlier := &rule.Actions[i], &Rule{Actions: rule.Actions[:i]}
	switch a.Verb {
	case Flush, Emit, Insert:
		a.Index = r.index(rule, "token kind", r.Kinds, a.Name)
		if a.Keywords != nil {
			a.Keywords = r.keywords(rule, a.Keywords)
		}
		if a.Verb == Flush && earlier.Has(Emit, Skip) {
			r.reportRule("bad-rule", rule, "Flush must come before Emit and Skip")
		}
	case Report, ReportSection:
		a.Index = r.index(rule, "fault", r.Faults, a.Name)
	case Set, Clear:
		a.Index = r.index(rule, "flag", r.Flags, a.Name)
	case Store, Capture, Enqueue, Dequeue:
		a.Index = r.register(rule, a.Name, false)
	case Increment, Decrement, Zero:
		a.Index = r.register(rule, a.Name, true)
	case Go, Push:
		a.Index = r.index(rule, "state", r.states, a.Name)
		if earlier.Has(a.Verb) {
			r.reportRule("bad-rule", rule, "the rule has more than one %s", a.Verb)
		}
	case Skip, Hold, Release, Retract, Yield, Pop, Measure, Indent, Dedent:
	}
}
