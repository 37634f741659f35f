package standin_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

var inputs = flag.Int("inputs", 5_000, "how many random inputs to try")

func randomInput(seed int) (string, tree.Options) {
	pieces := strings.Split(`<a|<a |<p v-pre>|</p>|</a>|</a|</|<svg>|</svg>|<style>|</style>|<title>|</title>|<textarea>|<template|<template>|</template>|`+
		` lang="pug"|<br>|>|>|/>|/|=|="|"|'|="x"| b='&amp;'| c=d| :e|:[f]|[|]|.g| @h| #i| v-j:k| v-| v-for="l in m"|{{|}}|{{ n }}|&lt;|<!--|-->|<![CDATA[|]]>|<?|<!|`+"\n  | |é|\x1C\x0F", "|")
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	var src strings.Builder
	for range random.IntN(14) * (1 + random.IntN(20)/19*30) {
		src.WriteString(pieces[random.IntN(len(pieces))])
	}
	opts := tree.Options{Mode: tree.Mode(random.IntN(3)), BlocksOnly: random.IntN(4) == 0, Limits: tree.Limits{Diagnostics: 1 + random.IntN(8)}}
	if random.IntN(8) == 0 {
		opts.Delimiters = tree.Delimiters{Open: "[", Close: "]"}
	}
	return src.String(), opts
}

func tokens(src string, opts tree.Options) []lexer.Token {
	return slices.Collect(lexer.Tokens(src, lexer.Options{Mode: opts.Mode, Delimiters: opts.Delimiters, Tokenizer: opts.Tokenizer}))
}

func TestTheBuiltInScannerStandsInForItself(t *testing.T) {
	tokenizer, err := lexer.NewTokenizer(vue3.NewScanner, lexer.Syntax{})
	if err != nil {
		t.Fatal(err)
	}
	var parser tree.Parser
	for seed := range *inputs {
		src, opts := randomInput(seed)
		want, wantErr := tree.Parse(src, opts)
		wantTokens := tokens(src, opts)
		opts.Tokenizer = tokenizer
		got, err := parser.Parse(src, opts)
		if got == nil || !reflect.DeepEqual(err, wantErr) || !reflect.DeepEqual(got.Children, want.Children) || !slices.Equal(got.Skipped, want.Skipped) {
			t.Fatalf("seed %d, %q: the trees differ, or the errors:\n%v\n%v", seed, src, err, wantErr)
		}
		if got := tokens(src, opts); !slices.Equal(got, wantTokens) {
			t.Fatalf("seed %d, %q:\n got %v\nwant %v", seed, src, got, wantTokens)
		}
	}
}

// altered is the built-in scanner with a change to its Plug.
type altered struct {
	*vue3.Scanner
	alter func(*scan.Plug)
}

func (a altered) Plug() scan.Plug {
	plug := a.Scanner.Plug()
	a.alter(&plug)
	return plug
}

func alteredTokenizer(syntax lexer.Syntax, alter func(*scan.Plug)) (*lexer.Tokenizer, error) {
	return lexer.NewTokenizer(func(src string) altered { return altered{vue3.NewScanner(src), alter} }, syntax)
}

// garble has a scanner now and then skip a token, split it, or give it any kind, a new one included.
func garble(seed int, plug *scan.Plug) {
	var random *rand.Rand
	reset := plug.Reset
	plug.Reset = func(src string) { // Print may parse again, and must then see the same
		random = rand.New(rand.NewPCG(uint64(seed), 1))
		reset(src)
	}
	plug.Kinds = append(plug.Kinds, "New")
	scanBatch, yielded := plug.Scan, plug.Yielded
	plug.Yielded = func() bool { return yielded() != (random.IntN(40) == 0) }
	plug.Scan = func() (garbled, errors []scan.Span) {
		batch, errors := scanBatch()
		anyKind := func() uint16 { return uint16(min(1+random.IntN(len(plug.Kinds)+10), len(plug.Kinds))) }
		for _, t := range batch {
			switch middle := t.Start + random.IntN(t.End-t.Start); random.IntN(24) {
			case 0:
				continue
			case 1:
				t.Number = anyKind()
			case 2:
				garbled, t.Start = append(garbled, scan.Span{Number: anyKind(), Start: t.Start, End: middle}), middle
			case 3:
				garbled, t = append(garbled, scan.Span{Number: t.Number, Start: t.Start, End: middle}), scan.Span{Number: anyKind(), Start: middle, End: t.End}
			}
			garbled = append(garbled, t)
		}
		return garbled, errors
	}
}

func TestAnyTokensGiveALosslessTreeOrAnError(t *testing.T) {
	refused := 0
	for seed := range *inputs {
		src, opts := randomInput(seed)
		opts.Tokenizer, _ = alteredTokenizer(lexer.Syntax{}, func(plug *scan.Plug) { garble(seed, plug) })
		var printed, tiled strings.Builder
		if root, err := tree.Parse(src, opts); root == nil {
			refused++
			if !strings.Contains(fmt.Sprint(err), "the tokenizer's") {
				t.Fatalf("seed %d, %q: %v", seed, src, err)
			}
		} else if err := tree.Print(&printed, root); err != nil || printed.String() != src {
			t.Fatalf("seed %d: %q is printed as %q; %v", seed, src, printed.String(), err)
		}
		for _, token := range tokens(src, opts) {
			tiled.WriteString(token.In(src))
		}
		if tiled.String() != src {
			t.Fatalf("seed %d: the tokens of %q make %q", seed, src, tiled.String())
		}
	}
	if refused == 0 || refused > *inputs/2 {
		t.Errorf("%d of %d inputs were refused", refused, *inputs)
	}
}

func TestNewTokenizerNamesWhatIsWrong(t *testing.T) {
	unchanged := func(*scan.Plug) {}
	for _, c := range []struct {
		syntax lexer.Syntax
		alter  func(*scan.Plug)
		want   string
	}{
		{lexer.Syntax{Kinds: map[string]lexer.Kind{"Nte": lexer.Text}}, unchanged, `Kinds has "Nte", which is no kind of the scanner`},
		{lexer.Syntax{Kinds: map[string]lexer.Kind{"BOM": lexer.TooLarge}}, unchanged, `Kinds maps "BOM" to 0, which is no kind of Vue's tokens`},
		{lexer.Syntax{Directives: map[string]string{"%": "model"}}, unchanged, `Directives maps "%" to "model"; it must map a prefix to a name that starts with "v-"`},
		{lexer.Syntax{}, func(p *scan.Plug) { p.FlagNames[3] = "Other"; delete(p.Registers, "Open") },
			`the scanner lacks the flag VPre, the register Open; its spec must start from vue3.New()`},
	} {
		if _, err := alteredTokenizer(c.syntax, c.alter); fmt.Sprint(err) != "lexer.NewTokenizer: "+c.want {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestAnEndlessTagIsRefusedAtTheLimitOnMemory(t *testing.T) {
	tokenizer, _ := lexer.NewTokenizer(vue3.NewScanner, lexer.Syntax{})
	root, err := tree.Parse("<p"+strings.Repeat(" a", 100_000), tree.Options{Tokenizer: tokenizer, Limits: tree.Limits{MemoryBytes: 1 << 20}})
	if root != nil || !errors.Is(err, tree.ErrLimit) {
		t.Errorf("got %v", err)
	}
}
