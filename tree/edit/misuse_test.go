package edit_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
	"github.com/vuelex/vuelex/tree/sfc"
)

func firstElement(src string, opts tree.Options) (*tree.Root, *tree.Element) {
	root, _ := tree.Parse(src, opts)
	return root, root.Children[0].(*tree.Element)
}

func TestMisuseIsRefused(t *testing.T) {
	const src = `<p a :b>é</p>`
	root, _ := firstElement(src, tree.Options{})
	_, twin := firstElement(src, tree.Options{})
	_, other := firstElement(`<i a :c>é</i>`, tree.Options{})
	split, _ := sfc.Split("<template><p/></template>")
	for i, c := range []struct {
		root *tree.Root
		do   func(*edit.Editor)
		want string
	}{
		{root, func(ed *edit.Editor) { ed.Rename(twin, "b") }, "not one of"},
		{root, func(ed *edit.Editor) { ed.Append(other, edit.Text("a")) }, "not one of"},
		{root, func(ed *edit.Editor) { ed.SetAttr(other, "a", "b") }, "not one of"},
		{root, func(ed *edit.Editor) { ed.Remove(twin.Children[0]) }, "not one of"},
		{root, func(ed *edit.Editor) { ed.Remove(&other.Attrs[0]) }, "not one of"},
		{root, func(ed *edit.Editor) { ed.Remove(&twin.Attrs[1]) }, "not one of"},
		{root, func(ed *edit.Editor) { ed.ReplaceRange(tree.Range{Start: 8, End: 9}, "a") }, "in half"},
		{root, func(ed *edit.Editor) { ed.ReplaceRange(tree.Range{Start: 9, End: 10}, "a") }, "in half"},
		{split.Root, func(ed *edit.Editor) { ed.Rename(split.Template.Element, "b") }, "sfc.Parse"},
		{nil, func(ed *edit.Editor) { ed.Remove(twin); ed.ReplaceRange(tree.Range{}, "a") }, "nil"},
	} {
		ed := edit.New(c.root, tree.Options{})
		c.do(ed)
		if got, err := ed.Apply(); !errors.Is(err, edit.ErrRefused) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("case %d: got %q, %v; want a refusal with %q", i, got, err, c.want)
		}
	}
}

func TestZeroOptionsAreThoseOfTheTree(t *testing.T) {
	root, p := firstElement("<p>[[ a ]]</p>", tree.Options{Delimiters: tree.Delimiters{Open: "[[", Close: "]]"}})
	ed := edit.New(root, tree.Options{})
	ed.Append(p, edit.Interpolation("b"))
	if got, err := ed.Apply(); got != "<p>[[ a ]][[ b ]]</p>" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSetAttrAmongThousands(t *testing.T) {
	var src, want strings.Builder
	const n = 10_000
	for i := range n {
		fmt.Fprintf(&src, ` v-on:a%d.b.c="x" v-d%[1]d="x" e%[1]d="x"`, i)
		fmt.Fprintf(&want, ` v-on:a%d.b.c="y" v-d%[1]d="y" e%[1]d="y"`, i)
	}
	root, p := firstElement("<p"+src.String()+"/>", tree.Options{})
	ed := edit.New(root, tree.Options{})
	for i := range n {
		for _, name := range []string{"@a%d.c.b", "v-d%d", "e%d"} {
			ed.SetAttr(p, fmt.Sprintf(name, i), "y")
		}
	}
	if got, err := ed.Apply(); got != "<p"+want.String()+"/>" {
		t.Errorf("got %.80q, %v", got, err)
	}
}
