package spec_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/vuelex/vuelex/spec"
)

const key Kind = "Key"

func withKey(s Spec) Spec { return declaring(s, append(s.Names, key.Means(""))...) }

func TestConstructs(t *testing.T) {
	letters, table := Some(Between('a', 'z')), map[string]Kind{"If": key}
	for _, c := range []struct {
		rules     []Rule
		src, want string
	}{
		// A pattern whose guard fails leaves the match to its competitors, even to a shorter one.
		{[]Rule{Match(`a+`).If(loud).Emit(key), Match(`a`).Set(loud).Emit(word)}, "aaa", "Word(a) Key(aa)"},
		// Look-ahead is no part of the length, and a pattern backs up to where it holds.
		{[]Rule{Match(`a`).Before(Any, Lit("c")).Emit(key), Match(`ab`).Emit(word)}, "abcacc", "Word(ab) Unmatched(c) Key(a) Unmatched(c) Unmatched(c)"},
		{[]Rule{Match(`a+`).NotBefore(Lit("!")).Emit(key), Match(`.`).Emit(word)}, "aaa!", "Key(aa) Word(a) Word(!)"},
		{[]Rule{On(Lit("(")).Skip().Push("a"), On(Lit(")")).IfPushed().Emit(key).Pop(), rest, end}, "())", "Key()) Word())"},
		// A choice does not go back for the sake of what follows it.
		{[]Rule{On(Lit("a").Or(Lit("ab"), Lit("b")), Lit("c")).Emit(key), rest, end}, "abc", "Word(a) Key(bc)"},
		{[]Rule{On(Lit("a").Then(Lit("b")).Optional(), Lit("c"), Lit("\n").Or(EOF)).Emit(key), rest, end}, "abc\nac", "Key(abc\n) Word(a) Key(c)"},
		// Only the sequence that is taken captures, and only if the rule fires.
		{[]Rule{
			On(label.Captures(letters).Then(Lit("=")).Or(letters), Lit(";")).Skip(), On(label).Emit(key), rest, end,
		}, "b=;c;d=b", "Word(d) Word(=) Key(b)"},
		{[]Rule{
			On(Lit("+"), label.Captures(Any)).Enqueue(label).Skip(), On(Lit("-")).Dequeue(label).Skip(), On(label).Emit(key), rest, end,
		}, "+a+b-ab-ab-b", "Key(a) Word(b) Word(a) Key(b) Word(b)"},
		{[]Rule{Match(`\w+`).EmitKeyword(table, word), Match(` `).Skip()}, "If if Iff", "Key(If) Word(if) Word(Iff)"},
		{[]Rule{Match(`\w+`).EmitFoldedKeyword(table, word), Match(` `).Skip()}, "If iF Iff", "Key(If) Key(iF) Word(Iff)"},
		{[]Rule{rest.Insert(key), end}, "a", "Word(a) Key()"},
	} {
		s := specOf(State("a", c.rules...))
		tokens, _ := compile(t, declaring(s, word.Means(""), key.Means(""), loud.Means(""), label.Means("", "?"))).Scan(c.src)
		var got []string
		for _, token := range tokens {
			got = append(got, fmt.Sprintf("%s(%s)", token.Kind, c.src[token.Start:token.End]))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%q: got %q, want %q", c.src, strings.Join(got, " "), c.want)
		}
	}
}

func TestChecksFollowTheConstructs(t *testing.T) {
	expect(t, specOf(State("a", Match(`a`).Before(Lit("b")).Skip(), Match(`ab`).Skip())),
		"@0: in state a, Match(`a`).Before(\"b\") can never fire: on \"ab\", for one, Match(`ab`) at @0 has a longer match (dead-rule)")
	expect(t, specOf(State("a", Match(`a`).Skip(), Match(`a`).Before(Lit("b")).Skip())),
		"@0: in state a, Match(`a`).Before(\"b\") can never fire: on \"ab\", for one, Match(`a`) at @0 comes first (dead-rule)")
	expect(t, specOf(State("a", On(Lit("(")).Skip().Push("a"), On(Any).UnlessPushed().Skip(), end)),
		`@0: state a has no rule for 'a', as on the input "(a" (missing-rule)`)
	expect(t, specOf(State("a", On(Lit(")")).IfPushed().Skip().Pop(), rest, end)),
		`@0: in state a, On(")").IfPushed() can never fire: wherever the stack and the queues are as it needs them, if anywhere, an earlier rule comes first (dead-rule)`)
	expect(t, specOf(State("a", On(Lit("a").Or(Lit("b").Then(EOF))).Skip(), On(Lit("b"), EOF).Skip(), rest, end)),
		`@0: in state a, On("b", EOF) can never fire: on "b", for one, On("a".Or("b".Then(EOF))) at @0 comes first (dead-rule)`)
	expect(t, specOf(State("a", On(label.Captures(Lit("a")).Optional(), Lit("=")).Skip().Go("b"), rest, end), State("b", On(label).Skip(), rest, end)),
		`@0: in state b, On(Label) reads a register before anything sets it, as on the input "=" (unset-register)`)
	expect(t, specOf(State("a", On(Any).Capture(label).Enqueue(label).Skip(), AtEOF().IfQueued(label).Go("a"), end)),
		`@0: in state a, AtEOF().IfQueued(Label) is in a cycle that consumes nothing (a → a), as on the input "a" (empty-cycle)`)
	// These cycles end when the queue is empty, and when a state is pushed.
	expect(t, specOf(State("a", On(Any).Capture(label).Enqueue(label).Skip(), AtEOF().IfQueued(label).Dequeue(label).Go("a"), end)), "")
	expect(t, specOf(State("a", At().UnlessPushed().Push("a"), rest, end)), "")
}

func TestKeywordProblems(t *testing.T) {
	table := map[string]Kind{"if": key, "IN": key}
	expect(t, withKey(specOf(State("a", Match(`[a-z]+`).EmitKeyword(table, word)))), "@0: in state a, Match(`[a-z]+`) does not match the keyword \"IN\" (dead-keyword)")
	expect(t, withKey(specOf(State("a", Match(`[a-z]+`).EmitFoldedKeyword(table, word)))), "")
	expect(t, withKey(specOf(State("a", Match(`if`).Skip(), Match(`\w+`).EmitKeyword(table, word)))),
		"@0: in state a, Match(`\\w+`) never gets the keyword \"if\": Match(`if`) at @0 takes it (dead-keyword)")
	expect(t, withKey(specOf(State("a", Match(`[iI]`), Match(`[fN]`).EmitKeyword(table, word), end.Skip()))), "") // the section has more than the match
	expect(t, specOf(State("a", On(Any).EmitKeyword(map[string]Kind{"a": key}, word))), `@0: token kind "Key" is not declared (undeclared)`)
	expect(t, withKey(specOf(State("a", On(Any).EmitFoldedKeyword(map[string]Kind{"a": key, "A": word}, word)))),
		`@0: but for letter case, the keyword "a" is in the table as both Word and Key (bad-rule)`)
}

func TestMisplacedCaptures(t *testing.T) {
	expect(t, specOf(State("a", At(label.Captures(Any)))), `@0: Captures can take only what the rule consumes (bad-rule)`)
	expect(t, specOf(State("a", On(label.Captures(label.Captures(Any))))), `@0: one Captures cannot be inside another (bad-rule)`)
	expect(t, specOf(State("a", On(Lit("a").Or(nil)))), `@0: an item is nil, or its class has no characters (bad-rule)`)
}

func TestMessagesSayWhenARuleIsImplied(t *testing.T) {
	expect(t, specOf(State("a", Match(`a`))),
		`@0: in state a, the implied rule AtEOF() ends the scan with text that is neither emitted nor skipped, as on the input "a"; `+
			`a state with patterns gets that rule unless you write your own (lost-text)`)
}

func TestTraceShowsQueues(t *testing.T) {
	var out strings.Builder
	program := compile(t, specOf(State("a", On(Lit("+"), label.Captures(Any)).Enqueue(label).Skip(), On(Any).Dequeue(label).Skip(), end)))
	if err := program.Trace(&out, "+a+b-"); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`Label="b", queue of Label: "a" "b"`, `Label="a", queue of Label: "b"`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in\n%s", want, out.String())
		}
	}
}
