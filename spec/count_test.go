package spec_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/vuelex/vuelex/spec"
)

const depth Register = "Depth"

func counting(states ...StateDef) Spec {
	return declaring(specOf(states...), word.Means(""), key.Means(""), label.Means("", "?"), depth.Counts(""))
}

func TestCounters(t *testing.T) {
	program := compile(t, counting(State("a",
		On(Lit("(")).Increment(depth).Skip(), On(Lit(")")).Decrement(depth).Skip(), On(Lit(";")).Zero(depth).Skip(),
		On(Any).IfZero(depth).Emit(word), On(Any).UnlessZero(depth).Emit(key), end,
	)))
	tokens, _ := program.Scan("a((b)c)d)(e((;f")
	if got, want := fmt.Sprint(tokens), "[{Word 0 1} {Key 3 4} {Key 5 6} {Word 7 8} {Key 10 11} {Word 14 15}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTabWidth(t *testing.T) {
	for width, deeper := range map[int]bool{0: true, 4: false} {
		s := counting(State("a",
			On(Lit("\n"), Many(Chars(" \t"))).Measure().Skip(), On(Any).IfDeeper().Indent().Emit(key), rest, end,
		))
		s.TabWidth = width
		if tokens, _ := compile(t, s).Scan("\n    a\n \tb"); (tokens[1].Kind == key) != deeper {
			t.Errorf("with a TabWidth of %d, got %v", width, tokens)
		}
	}
}

func TestChecksFollowCountersAndIndentation(t *testing.T) {
	opens, measures := On(Lit("(")).Increment(depth).Skip(), On(Some(Chars(" "))).Measure().Skip()
	expect(t, counting(State("a", opens, On(Any).IfZero(depth).Skip(), end)),
		`@0: state a has no rule for 'a', as on the input "(a" (missing-rule)`)
	expect(t, counting(State("a", On(Any).UnlessZero(depth).Skip(), rest, end)),
		`@0: in state a, On(Any).UnlessZero(Depth) can never fire: wherever the counters and the indentation are as it needs them, if anywhere, an earlier rule comes first (dead-rule)`)
	expect(t, counting(State("a", opens, rest, AtEOF().UnlessZero(depth).Go("a"), end)),
		`@0: in state a, AtEOF().UnlessZero(Depth) is in a cycle that consumes nothing (a → a), as on the input "(" (empty-cycle)`)
	expect(t, counting(State("a", At().IfDeeper().Insert(key), measures, rest, end)),
		`@0: in state a, At().IfDeeper() is in a cycle that consumes nothing (a → a), as on the input " " (empty-cycle)`)
	// These cycles end when the counter is zero, and when the blocks fit the width.
	expect(t, counting(State("a", opens, rest, AtEOF().UnlessZero(depth).Decrement(depth).Go("a"), end)), "")
	expect(t, counting(State("a", At().IfDeeper().Indent(), At().IfShallower().Dedent(), measures, rest, end)), "")

	expect(t, counting(State("a", On(Any).Increment(label).Skip(), end)),
		`@0: register "Label" has a text; to count with it, declare it with Counts (bad-rule)`)
	expect(t, counting(State("a", On(depth).Skip(), rest, end)),
		`@0: register "Depth" is a counter, and has no text or queue (bad-rule)`)
}

func TestANamedPatternGoesByItsName(t *testing.T) {
	expect(t, specOf(State("a", Match(`[a-z]+`).Named("name").Skip(), Match(`if|else`).Named("keyword").Skip())),
		`@0: in state a, Match(keyword) can never fire: on "if", for one, Match(name) at @0 comes first (dead-rule)`)
	expect(t, specOf(State("a", On(Any).Named("rest").Skip(), end)), "@0: only a Match rule can be Named (bad-rule)")

	program := compile(t, counting(State("a", Match(`\( *`).Named("opener").Increment(depth).Measure().Indent().Skip())))
	var out strings.Builder
	if err := program.Trace(&out, "(  "); err != nil || !strings.Contains(out.String(), "Match(opener)") || !strings.Contains(out.String(), "Depth=1, width=3, blocks: 3") {
		t.Errorf("the trace is\n%s%v", &out, err)
	}
	if diagram, err := program.DOT(); err != nil || !strings.Contains(diagram, "opener") {
		t.Errorf("the diagram is\n%s%v", diagram, err)
	}
}
