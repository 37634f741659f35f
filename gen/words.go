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

// wordHash is the table of a rule's keywords.
type wordHash struct {
	table    jen.Code
	factor   uint64
	slotBits int
}

// hasKind reports whether the table gives a keyword's kind: it is short, and its rule otherwise does what the name's does.
func (a automaton) hasKind(name int, word string) bool {
	return len(word) < keyBytes && a.alike(name, a.keywords[name][word])
}

// hashOf returns the table of a rule's keywords, or nil if it has none or they are too many.
func (a automaton) hashOf(name int) *wordHash {
	if h, known := a.hashes[name]; known || a.keywords[name] == nil {
		return h
	}
	byKey := map[uint64]string{}
	for _, word := range slices.Sorted(maps.Keys(a.keywords[name])) {
		byKey[keyOf(word)] = word
	}
	keys := slices.Sorted(maps.Keys(byKey))
	factor, slotBits := perfectHash(keys)
	if slotBits == 0 {
		a.hashes[name] = nil
		return nil
	}
	var slots []jen.Code
	for _, key := range keys {
		word, fields := byKey[key], []jen.Code{jen.Id("Key").Op(":").Id(fmt.Sprintf("%#016x", key))}
		if a.hasKind(name, word) {
			fields = append(fields, jen.Id("Kind").Op(":").Int().Call(a.kindOf(a.keywords[name][word])))
		}
		slots = append(slots, jen.Comment(fmt.Sprintf("/* %q */", word)).Lit(int(key*factor>>(64-slotBits))).Op(":").Values(fields...))
	}
	a.hashes[name] = &wordHash{a.label("words", name), factor, slotBits}
	a.declarations = append(a.declarations, jen.Var().Add(a.hashes[name].table).Op("=").Index(jen.Lit(1<<slotBits)).Add(runtime("Word")).Add(rows(slots, 1)))
	return a.hashes[name]
}

// find returns the code that declares the key and the slot of a name, from its first eight bytes and its length.
func (h *wordHash) find(head, length jen.Code) []jen.Code {
	n := jen.Id("n").Clone
	return []jen.Code{
		n().Op(":=").Add(length),
		jen.Id("key").Op(":=").Add(head).Op("&").Add(runtime("KeyMasks")).Index(n().Op("&").Lit(15)).Op("|").Uint64().Call(n()).Op("<<").Lit(56),
		jen.Id("slot").Op(":=").Add(h.table).Index(jen.Id("key").Op("*").Id(fmt.Sprintf("%#x", h.factor)).Op(">>").Lit(64 - h.slotBits)),
	}
}

// chooseKind returns the code that sets number to the slot's kind if its key is right.
// Go picks between two ints without a branch, but not between two bytes.
func chooseKind() jen.Code {
	return jen.If(jen.Id("slot").Dot("Key").Op("==").Id("key")).Block(jen.Id("number").Op("=").Id("slot").Dot("Kind"))
}

// lookUp returns the code that leads from a match of a rule to the keyword that it may be.
func (a automaton) lookUp(name int) []jen.Code {
	own, words := a.keywords[name], slices.Sorted(maps.Keys(a.keywords[name]))
	bySwitch := func(words []string) []jen.Code {
		var cases []jen.Code
		for _, word := range words {
			cases = append(cases, jen.Case(jen.Lit(word)).Block(jen.Goto().Add(a.label("match", own[word]))))
		}
		return []jen.Code{jen.Switch(src().Index(pos(), jen.Id("q"))).Block(cases...), jen.Goto().Add(a.label("match", name))}
	}
	h := a.hashOf(name)
	if h == nil {
		return bySwitch(words)
	}

	w := jen.Id("w").Clone // scan.Head is written out, as Go inlines next to nothing into Scan
	head := jen.Uint64().Call(w().Index(jen.Lit(0)))
	for i := 1; i < keyBytes; i++ {
		head.Op("|").Uint64().Call(w().Index(jen.Lit(i))).Op("<<").Lit(8 * i)
	}
	code := append([]jen.Code{w().Op(":=").Add(src()).Index(pos(), pos().Op("+").Lit(keyBytes))}, h.find(jen.Parens(head), jen.Id("q").Op("-").Add(pos()))...)
	if others := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return a.hasKind(name, word) }); len(others) == len(words) {
		code = append(code, jen.If(jen.Id("slot").Dot("Key").Op("!=").Id("key")).Block(jen.Goto().Add(a.label("match", name))))
		code = append(code, bySwitch(words)...)
	} else {
		code = append(code, jen.Id("number").Op(":=").Int().Call(a.kindOf(name)), chooseKind(), kind().Op("=").Id("Kind").Call(jen.Id("number")))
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
