package lexertest

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/spec/engine/conform"
	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/explore"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// oddCharacters are beyond ASCII, or no UTF-8 at all.
var oddCharacters = [...]string{"é", "世", "😀", "\uFEFF", "\xFF", "\xE4\xB8"}

// longRun is more than a scanner classifies at a time.
const longRun = 1100

// derive makes the seeds, the stems and the pieces.
func (k *kit) derive() {
	k.pieces = append([]string{" ", "\n", "\r\n", "\t", "\n  ", "\n    ", strings.Repeat(" ", longRun), strings.Repeat("a", longRun)}, oddCharacters[:]...)
	witnesses, done := explore.Witnesses(k.machine), map[*dfa.DFA]bool{}
	for _, id := range slices.Sorted(maps.Keys(witnesses)) {
		w, flags := witnesses[id], uint32(0)
		for _, s := range w.Settings {
			if s.On {
				flags |= 1 << s.Index
			}
		}
		k.seeds, k.pieces = append(k.seeds, k.trial(w.Input, flags)), append(k.pieces, w.Input)

		from := 0
		for run, rule := range w.Steps(k.machine) {
			if rule == nil || rule.ID != id {
				from = run.Pos
				continue
			}
			for _, text := range append(texts(rule, done), "", w.Input[from:run.Pos]) {
				k.stems, k.pieces = append(k.stems, k.trial(w.Input[:from]+text, flags)), append(k.pieces, text)
			}
			break
		}
	}
	slices.SortStableFunc(k.stems, func(a, b conform.Trial) int { return strings.Compare(a.Source, b.Source) })
	k.stems = slices.Compact(k.stems)
	slices.SortStableFunc(k.stems, func(a, b conform.Trial) int { return len(a.Source) - len(b.Source) })
}

// texts returns a rule's literals and keywords, and a way to each state of its automaton if that is not done yet.
func texts(rule *machine.Rule, done map[*dfa.DFA]bool) (list []string) {
	for item := range rule.AllItems() {
		switch item.Op {
		case machine.Lit, machine.UntilLit:
			list = append(list, item.Text)
		case machine.Fold:
			list = append(list, strings.ToLower(item.Text), strings.ToUpper(item.Text))
		case machine.Pattern:
			if !done[item.DFA] {
				done[item.DFA], list = true, append(list, ways(item.DFA)...)
			}
			if pattern, err := dfa.Parse(item.Text); err == nil {
				list = append(list, pattern.Words(mostWords)...)
			}
		default:
		}
	}
	for _, a := range rule.Actions {
		if a.Keywords != nil {
			list = append(list, a.Keywords.Words()...)
		}
	}
	return list
}

const mostWords = 1000 // of one pattern

// ways returns a shortest text that leads to each state.
func ways(d *dfa.DFA) []string {
	list, states, seen := []string{""}, []int{d.Start}, map[int]bool{d.Start: true, dfa.Dead: true}
	for i := 0; i < len(states); i++ {
		for j, r := range d.Bounds {
			if to := d.Next[states[i]][d.Classes[j]]; !seen[to] && utf8.ValidRune(r) {
				list, states, seen[to] = append(list, list[i]+string(r)), append(states, to), true
			}
		}
	}
	return list
}

// mostNeighbours bounds the time for a large spec, whose stems then take turns with the characters.
const mostNeighbours = 40_000

// neighbours yields each stem before each character. Text follows, since generated code is more careful near the end.
func (k *kit) neighbours(yield func(conform.Trial) bool) {
	characters := slices.Clone(oddCharacters[:])
	for b := range utf8.RuneSelf {
		characters = append(characters, string(rune(b)))
	}
	step := 1 + len(k.stems)*len(characters)/mostNeighbours
	for n, t := range k.stems {
		stem := t.Source
		for i := n % step; i < len(characters); i += step {
			t.Source = stem + characters[i] + "        "
			if !yield(t) {
				return
			}
		}
	}
}
