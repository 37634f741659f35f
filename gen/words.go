package gen

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/internal/spec/engine/dfa"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Keywords that are patterns of their own would make the code branch at each
// letter of a name, in ways that no processor predicts. So the code reads a name
// as one run, and then looks it up. The tables still have all patterns.

const (
	mostWords    = 4096 // of one pattern
	mostSlotBits = 10   // a larger hash table would not stay in the cache
	keyBytes     = 8
)

// withoutKeywords returns the automaton of the rules that are no keywords, and
// for each rule the keywords among its matches, with the rules that they belong to.
func withoutKeywords(rules []machine.Rule) (*dfa.DFA, map[int]map[string]int) {
	full := rules[0].Consume[0].DFA
	patterns, words := make([]dfa.Pattern, len(rules)), map[int][]string{}
	for i := range rules {
		patterns[i], _ = dfa.Parse(rules[i].Consume[0].Text) // the checks have parsed it
		patterns[i].Conditional = rules[i].Conditional()
		if list := patterns[i].Words(mostWords); list != nil && !patterns[i].Conditional {
			words[i] = list
		}
	}
	if len(words) == 0 || len(words) == len(rules) {
		return full, nil
	}
	leftOut := func(i int) bool { return words[i] != nil }
	others := dfa.BuildWithout(patterns, leftOut)
	if others == nil {
		return full, nil
	}
	maps.DeleteFunc(words, func(_ int, list []string) bool {
		return slices.ContainsFunc(list, func(word string) bool {
			state := others.After(word)
			return others.Accept[state] < 0 || patterns[others.First(state)].Conditional || !slices.Contains(others.Next[state], state)
		})
	})
	if len(words) == 0 {
		return full, nil
	}
	coded, keywords := dfa.BuildWithout(patterns, leftOut), map[int]map[string]int{}
	if coded == nil {
		return full, nil
	}
	for _, word := range slices.Concat(slices.Collect(maps.Values(words))...) {
		if name, own := coded.First(coded.After(word)), full.First(full.After(word)); name != own {
			if keywords[name] == nil {
				keywords[name] = map[string]int{}
			}
			keywords[name][word] = own
		}
	}
	return coded, keywords
}

// keyOf returns the key of a scan.Word.
func keyOf(word string) uint64 {
	var start [keyBytes]byte
	copy(start[:], word)
	return binary.LittleEndian.Uint64(start[:])&scan.KeyMasks[len(word)%len(scan.KeyMasks)] | uint64(len(word))<<56
}

// perfectHash looks for a factor with which the top bits of the keys all differ. The number of those bits is 0 if it finds none.
func perfectHash(keys []uint64) (factor uint64, slotBits int) {
	const tries = 20_000
	random := rand.NewPCG(0, 0)
	for slotBits = bits.Len(uint(len(keys))); slotBits <= mostSlotBits; slotBits++ {
		usedIn := make([]int, 1<<slotBits)
		for try := 1; try <= tries; try++ {
			factor = random.Uint64()
			if !slices.ContainsFunc(keys, func(key uint64) (taken bool) {
				slot := &usedIn[key*factor>>(64-slotBits)]
				taken, *slot = *slot == try, try
				return taken
			}) {
				return factor, slotBits
			}
		}
	}
	return 0, 0
}

// lookUp returns the code that leads from a match of a rule to the keyword that it may be.
func (a automaton) lookUp(name int) []jen.Code {
	own, words := a.keywords[name], slices.Sorted(maps.Keys(a.keywords[name]))
	// The table gives the kind of a short keyword whose rule otherwise does what the name's does.
	isPlain := func(word string) bool { return len(word) < keyBytes && a.alike(name, own[word]) }
	bySwitch := func(words []string) []jen.Code {
		var cases []jen.Code
		for _, word := range words {
			cases = append(cases, jen.Case(jen.Lit(word)).Block(jen.Goto().Add(a.label("match", own[word]))))
		}
		if cases == nil {
			return nil
		}
		return []jen.Code{jen.Switch(src().Index(pos(), jen.Id("q"))).Block(cases...), jen.Goto().Add(a.label("match", name))}
	}
	byKey := map[uint64]string{}
	for _, word := range words {
		byKey[keyOf(word)] = word
	}
	keys := slices.Sorted(maps.Keys(byKey))
	factor, slotBits := perfectHash(keys)
	if slotBits == 0 {
		return bySwitch(words)
	}

	var slots []jen.Code
	for _, key := range keys {
		word, fields := byKey[key], []jen.Code{jen.Id("Key").Op(":").Id(fmt.Sprintf("%#016x", key))}
		if isPlain(word) {
			fields = append(fields, jen.Id("Kind").Op(":").Int().Call(a.kindOf(own[word])))
		}
		slots = append(slots, jen.Comment(fmt.Sprintf("/* %q */", word)).Lit(int(key*factor>>(64-slotBits))).Op(":").Values(fields...))
	}
	table := a.label("words", name)
	a.declarations = append(a.declarations, jen.Var().Add(table).Op("=").Index(jen.Lit(1<<slotBits)).Add(runtime("Word")).Add(rows(slots, 1)))

	w, n, key, slot := jen.Id("w").Clone, jen.Id("n").Clone, jen.Id("key").Clone, jen.Id("slot").Clone
	load := jen.Uint64().Call(w().Index(jen.Lit(0)))
	for i := 1; i < keyBytes; i++ {
		load.Op("|").Uint64().Call(w().Index(jen.Lit(i))).Op("<<").Lit(8 * i)
	}
	code := []jen.Code{
		jen.List(w(), n()).Op(":=").List(src().Index(pos(), pos().Op("+").Lit(keyBytes)), jen.Id("q").Op("-").Add(pos())),
		key().Op(":=").Parens(load).Op("&").Add(runtime("KeyMasks")).Index(n().Op("&").Lit(15)).Op("|").Uint64().Call(n()).Op("<<").Lit(56),
		slot().Op(":=").Add(table).Index(key().Op("*").Id(fmt.Sprintf("%#x", factor)).Op(">>").Lit(64 - slotBits)),
	}
	if others := slices.DeleteFunc(slices.Clone(words), isPlain); len(others) == len(words) {
		code = append(code, jen.If(slot().Dot("Key").Op("!=").Add(key())).Block(jen.Goto().Add(a.label("match", name))))
		code = append(code, bySwitch(words)...)
	} else {
		// Go picks between two ints without a branch, but not between two bytes.
		number, found := jen.Id("number").Clone, jen.Id("found").Clone
		code = append(code, jen.List(number(), found()).Op(":=").List(jen.Int().Call(a.kindOf(name)), slot().Dot("Kind")),
			jen.If(slot().Dot("Key").Op("==").Add(key())).Block(number().Op("=").Add(found())),
			kind().Op("=").Id("Kind").Call(number()))
		if len(others) > 0 {
			code = append(code, jen.If(kind().Op("==").Lit(0)).Block(bySwitch(others)...))
		}
		code = append(code, a.emitAs(name))
	}
	noKey := pos().Op("+").Lit(keyBytes).Op(">").Len(src()).Op("||").Id("q").Op("-").Add(pos()).Op(">").Lit(math.MaxUint8)
	return []jen.Code{jen.If(noKey).Block(jen.Goto().Add(a.name("tables"))), jen.Block(code...)}
}

// Rules that differ only in the kind that they emit share their code, with the kind in a variable.

func kind() *jen.Statement { return jen.Id("kind") }

// shape returns what a rule does but for the kind, if it has one plain Emit.
func shape(rule *machine.Rule) (actions []machine.Action) {
	emits := 0
	for _, action := range rule.Actions {
		if action.Verb == machine.Emit && action.Keywords == nil {
			emits++
			action = machine.Action{Verb: machine.Emit}
		}
		actions = append(actions, action)
	}
	if emits != 1 {
		return nil
	}
	return actions
}

// alike reports whether two rules have the same shape.
func (a automaton) alike(i, j int) bool {
	return shape(&a.rules[i]) != nil && slices.Equal(shape(&a.rules[i]), shape(&a.rules[j]))
}

func (a automaton) kindOf(rule int) jen.Code {
	return kindID(a.rules[rule].Actions[slices.Index(shape(&a.rules[rule]), machine.Action{Verb: machine.Emit})].Name)
}

// emitAs returns the jump to the shared code of the rules that are like this one.
func (a automaton) emitAs(rule int) jen.Code {
	first := a.firstAlike(rule)
	a.shared[first] = true
	return jen.Goto().Add(a.label("emit", first))
}

func (a automaton) firstAlike(rule int) (first int) {
	for !a.alike(first, rule) {
		first++
	}
	return first
}
