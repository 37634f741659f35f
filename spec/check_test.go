package spec_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"testing"

	. "github.com/vuelex/vuelex/spec"
)

const (
	word  Kind     = "Word"
	loud  Flag     = "Loud"
	label Register = "Label"
)

func specOf(states ...StateDef) Spec {
	return Spec{Name: "test", Names: []Decl{word.Means(""), loud.Means(""), label.Means("", "")}, States: states}
}

func declaring(s Spec, names ...Decl) Spec {
	s.Names = names
	return s
}

// rest and end complete a state.
var rest, end = On(Any).Emit(word), AtEOF()

func keyword(text Lit) Rule { return On(text).Emit(word) }

// expect compares the whole message, with "@n" for the place n lines below the call.
func expect(t *testing.T, s Spec, want string) {
	t.Helper()
	_, file, line, _ := runtime.Caller(1)
	want = regexp.MustCompile(`@-?\d+`).ReplaceAllStringFunc(want, func(at string) string {
		n, _ := strconv.Atoi(at[1:])
		return fmt.Sprint(filepath.Base(file), ":", line+n)
	})
	got := ""
	if _, err := s.Compile(); err != nil {
		got = err.Error()
	}
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestHelperFunction(t *testing.T) {
	expect(t, specOf(State("a",
		keyword("in"),
		keyword("int"),
		rest, end,
	)), `@2: in state a, On("int") can never fire: on "int", for one, On("in") at @1 comes first; the rule is built at @-20 (dead-rule)`)
}

func TestMissingRule(t *testing.T) {
	expect(t, specOf(State("a", On(Not(Chars("é"))).Skip(), end)),
		`@0: state a has no rule for 'é', as on the input "é" (missing-rule)`)
	expect(t, specOf(State("a", On(Lit("<!")).Go("b"), rest, end), State("b", rest)),
		`@0: state b has no rule for the end of the input, as on the input "<!" (missing-rule)`)
	expect(t, specOf(State("a", On(Lit("!")).Set(loud).Skip(), On(Any).Unless(loud).Skip(), end)),
		`@0: state a has no rule for 'a', as on the input "!a" (missing-rule)`)
	expect(t, declaring(specOf(State("a", On(Any).Unless(loud).Skip(), end)), loud.Means("").SetByCaller()),
		`@0: state a has no rule for 'a', as on the input "a" if the caller sets Loud (missing-rule)`)
}

func TestDeadRule(t *testing.T) {
	expect(t, specOf(State("a", Match(`[a-z]+`).Skip(), Match(`if|else`).Skip())),
		"@0: in state a, Match(`if|else`) can never fire: on \"if\", for one, Match(`[a-z]+`) at @0 comes first (dead-rule)")
	expect(t, specOf(State("a", On(Many(Chars("a")), Lit("a")).Skip(), rest, end)),
		`@0: in state a, On(Many([a]), "a") can never fire: its condition never holds (dead-rule)`)
	expect(t, specOf(State("a", On(Lit("a")).If(loud).Skip(), rest, end)),
		`@0: in state a, On("a").If(Loud) can never fire: no rule sets Loud; if the caller does, declare it with SetByCaller (dead-rule)`)
	expect(t, specOf(State("a", At(Lit("x")).Go("b"), rest, end), State("b", On(Lit("y")), On(Any).Skip().Go("a"))),
		`@0: in state b, On("y") can never fire: the rules that lead to the state rule it out (dead-rule)`)
	expect(t, declaring(specOf(State("a", On(Part(label)).Skip(), On(label).Skip(), On(Any).Skip(), end)), label.Means("", "{{")),
		`@0: in state a, On(Label) can never fire: on "{{", for one, On(Part(Label)) at @0 comes first (dead-rule)`)
}

func TestUnreachableState(t *testing.T) {
	expect(t, specOf(State("a", rest, end), State("b", rest, end)),
		`@0: no input leads to state b; if the caller seeks to it, declare it with Entry (unreachable-state)`)
}

func TestEmptyCycle(t *testing.T) {
	expect(t, specOf(State("a", At(Lit("<")).Go("b"), rest, end), State("b", On(Lit("<a")).Skip().Go("a"), At().Go("a"))),
		`@0: in state b, At() is in a cycle that consumes nothing (b → a → b), as on the input "<" (empty-cycle)`)
	expect(t, specOf(State("a", end, On(Many(Chars(" "))).Skip())),
		`@0: in state a, On(Many([ ])) is in a cycle that consumes nothing (a → a), as on the input "a" (empty-cycle)`)
	expect(t, specOf(State("a", At(Lit("(")).Push("a"), rest, end)),
		`@0: in state a, At("(") is in a cycle that consumes nothing (a → a), as on the input "(" (empty-cycle)`)
	expect(t, specOf(State("a", rest, AtEOF().Pop())),
		`@0: in state a, AtEOF() is in a cycle that consumes nothing (a → a), as on the input "" (empty-cycle)`)
}

func TestUseBeforeSet(t *testing.T) {
	expect(t, specOf(State("a", On(Lit("[")).Hold(), On(Lit("]")).Retract().Skip(), rest, AtEOF().Skip())),
		`@0: in state a, On("]") retracts when nothing is held, as on the input "]" (unset-mark)`)
	expect(t, specOf(State("a", On(Lit("[")).Hold().Go("b"), rest, end), State("b", On(Any).Yield(), AtEOF().Retract().Skip())),
		`@0: in state b, AtEOF() retracts when nothing is held, as on the input "[a" (unset-mark)`)
	expect(t, specOf(State("a", On(Lit("</"), label).Skip(), On(Any).Capture(label).Skip(), end)),
		`@0: in state a, On("</", Label) reads a register before anything sets it, as on the input "</" (unset-register)`)
}

func TestLostText(t *testing.T) {
	expect(t, specOf(State("a", On(Lit("'")).Go("b"), rest, end), State("b", On(Lit("'")).Emit(word).Go("a"), On(Any), AtEOF())),
		`@0: in state b, AtEOF() ends the scan with text that is neither emitted nor skipped, as on the input "'" (lost-text)`)
}

func TestPatterns(t *testing.T) {
	expect(t, specOf(State("a", Match(`a*`))), "@0: Match(`a*`) matches the empty string (empty-pattern)")
	expect(t, specOf(State("a", Match(`x`), Match(`[ab]*a[ab]{15}`), Match(`y`))),
		"@0: Match(`[ab]*a[ab]{15}`) takes the automaton past 50000 states (dfa-size)")
	expect(t, specOf(State("a", Match(`(a`))), "@0: Match(`(a`): error parsing regexp: missing closing ): `(a` (bad-pattern)")
	expect(t, specOf(State("a", Match(`if\b`))),
		"@0: Match(`if\\b`): a pattern cannot have an anchor or a word boundary; Before and NotBefore look ahead (bad-pattern)")
	expect(t, specOf(State("a", Match(`<.*?>`))),
		"@0: Match(`<.*?>`): the longest match wins, so a repetition cannot be lazy; an On rule can have Until (bad-pattern)")
	expect(t, specOf(State("a", Match(`a`).Before(label))),
		"@0: a Match rule cannot look ahead for a register or a character reference; an On rule can (bad-rule)")
}

func TestNames(t *testing.T) {
	valid := State("a", On(Any).Skip(), end)
	expect(t, Spec{Name: "my-lexer", States: []StateDef{valid}}, `the spec's Name, "my-lexer", cannot be that of a Go package (bad-name)`)
	expect(t, specOf(), `the spec has no state (no-state)`)
	expect(t, specOf(State("a", On(Any).Go("b"))), `@0: state "b" is not declared (undeclared)`)
	expect(t, declaring(specOf(valid), Kind("a b").Means("")), `@0: token kind "a b" cannot be made an exported Go name (bad-name)`)
	expect(t, declaring(specOf(valid), Kind("a").Means(""), Kind("A").Means("")), `@0: token kind "A" is declared twice (bad-name)`)
	expect(t, declaring(specOf(valid), word.Means("").SetByCaller()),
		`@0: "Word" is neither a flag nor a register, so the caller cannot set it (bad-name)`)
	expect(t, declaring(specOf(valid), Kind("error").Means(""), Kind("KindError").Means("")),
		`@0: token kind "KindError" needs another name, since the generated package declares KindError already (name-clash)`)
	expect(t, declaring(specOf(valid), Kind("StateA").Means("")),
		`@0: token kind "StateA" needs another name, since the generated package declares StateA already (name-clash)`)
	var flags []Decl
	for i := range 33 {
		flags = append(flags, Flag(fmt.Sprint("F", i)).Means(""))
	}
	expect(t, declaring(specOf(valid), flags...), `@-2: flag "F32" is one more than the 32 that a spec may have (too-many)`)
}

func TestZeroValues(t *testing.T) {
	var none Class
	for _, item := range []Item{nil, none, Many(none), Some(Not(none)), Until(none), Or(Any, none), Named("x", none), Unicode(nil), Part(nil), Chars("")} {
		expect(t, specOf(State("a", On(item))), `@0: an item is nil, or its class has no characters (bad-rule)`)
	}
	expect(t, specOf(State("a", Rule{})), `@0: in state a, At() is in a cycle that consumes nothing (a → a), as on the input "" (empty-cycle)`)
	expect(t, specOf(StateDef{}), `state "" cannot be made an exported Go name (bad-name)`)
}

func TestSoundSpecsPass(t *testing.T) {
	for _, states := range [][]StateDef{
		// A state needs no rule for what cannot follow.
		{State("a", At(Lit("x")).Go("b"), rest, end), State("b", On(Lit("x")).Skip().Go("a"))},
		// The states lead to each other without consuming, but never on the same input.
		{State("a", At(Lit("x")).Go("b"), rest, end), State("b", On(Lit("x")).Skip(), At().Go("a"))},
		// Popping ends when the stack does.
		{State("a", On(Lit("(")).Skip().Push("b"), rest, end), State("b", On(Lit("(")).Skip().Push("b"), At().Pop())},
		// The two rules of b cover all input whatever the register holds.
		{State("a", On(Any).Capture(label).Skip().Go("b"), end), State("b", On(label).Skip(), At().NotBefore(label).Go("a"))},
		{State("a", rest, end), State("b", rest, end).Entry()},
	} {
		expect(t, specOf(states...), "")
	}
}

func TestExtendingWhatIsNotThere(t *testing.T) {
	s := specOf(State("a", rest, end))
	expect(t, s.Prepend("b", rest), `@0: state "b" is not declared (undeclared)`)
	expect(t, s.Replace("a", On(Lit("x"))), `@0: state a has no rule On("x") to replace (undeclared)`)
	expect(t, s.Replace("a", On(Any)), `@-3: state a has no rule for 'a', as on the input "a" (missing-rule)`)
	expect(t, s, "") // the edits have left it alone
}

func TestErrorIsAListOfProblems(t *testing.T) {
	_, err := specOf(State("a")).Compile()
	var problems Problems
	if !errors.As(fmt.Errorf("wrapped: %w", err), &problems) || len(problems) != 2 || problems[1].Check != "missing-rule" || problems[1].Line == 0 {
		t.Errorf("got %#v", err)
	}
}
