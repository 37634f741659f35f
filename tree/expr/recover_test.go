package expr_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
)

func TestHalfTypedCode(t *testing.T) {
	for src, want := range map[string]string{
		`{{ item. }}`:                                    "(Member item ) | item",
		`<p :title="item."/>`:                            "(Member item ) | item",
		`<p :a="f(b., c &amp;&amp; [d"/>`:                "(Call f (Member b ) (Binary c (Array d))) | f b c d",
		`{{ a ? 'b }}`:                                   "(Conditional a 'b ) | a",
		`{{ a b }}`:                                      "(Sequence a b) | a b",
		`{{ a.map(b => b. }}`:                            "(Call (Member a map) (Function (Params b) (Member b ))) | a b:local",
		`<p @a="b(); if (c"/>`:                           "(Block (Evaluate (Call b)) (If c (Evaluate ))) | b c",
		`<p v-for="x in ">{{ x }}</p>`:                   "(Params x) x | x:alias",
		`<p v-for="(x, i) in">{{ i }}</p>`:               "(Params x i) i | i:alias",
		`<p v-for="({ x }, ">{{ x }}</p>`:                "(Params (Object (Property x))) x | x:alias",
		`<p v-for="x in list.">{{ x }}</p>`:              "(Params x) (Member list ) x | list x:alias",
		`<P #default="{ a, ">{{ a }}</P>`:                "(Params (Object (Property a))) a | a:slot-prop",
		`<P #default="{ a: [b = c(">{{ b }}{{ d. }}</P>`: "(Params (Object (Property a (Array (Assign b (Call c)))))) b (Member d ) | c b:slot-prop d",
	} {
		root, _ := tree.Parse(src, tree.Options{})
		_, strict := expr.Analyze(root, tree.Options{})
		a, err := expr.Analyze(root, tree.Options{Recover: true})
		if !reflect.DeepEqual(err, strict) {
			t.Errorf("%s: the error is %v, and without Recover %v", src, err, strict)
		}
		var words []string
		for _, e := range a.Expressions {
			checkRanges(t, e.Root, e.Range)
			words = append(words, outline(e.Root, src))
		}
		words = append(words, "|")
		for _, ref := range a.Refs {
			words = append(words, ref.Name)
			if !ref.Free() {
				words[len(words)-1] += fmt.Sprint(":", ref.Binding.Kind)
			}
		}
		if got := strings.Join(words, " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestParseRecovers(t *testing.T) {
	p := expr.Parser{Recover: true}
	root, err := p.Parse("a.", whole("a."), tree.InValue)
	if m, ok := root.(*js.Member); !ok || err == nil || *m.Property.(*js.Ident) != (js.Ident{Range: tree.Range{Start: 2, End: 2}}) {
		t.Errorf("got %+v, %v", root, err)
	}
}
