package edit_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
)

// scene is an editor and the element <x> of its source, or else the first element.
type scene struct {
	*edit.Editor
	x   *tree.Element
	src string
}

// anyCode lets a test of escaping write what is no JavaScript.
func anyCode(string, tree.Piece, tree.Place) (*tree.Diagnostic, error) { return nil, nil }

func newScene(t *testing.T, src string) scene {
	t.Helper()
	return sceneWith(t, src, tree.Options{CheckExpression: anyCode})
}

func sceneWith(t *testing.T, src string, given tree.Options) scene {
	t.Helper()
	opts := tree.Options{}
	if strings.HasPrefix(src, "<template") {
		opts.Mode = tree.SFC
	}
	root, err := tree.Parse(src, opts)
	if root == nil {
		t.Fatal(err)
	}
	elements := slices.Collect(tree.All[*tree.Element](root))
	x := max(0, slices.IndexFunc(elements, func(e *tree.Element) bool { return e.Tag == "x" }))
	return scene{edit.New(root, given), elements[x], src}
}

func (s scene) rangeOf(text string) tree.Range {
	at := int32(strings.Index(s.src, text))
	return tree.Range{Start: at, End: at + int32(len(text))}
}

var br = edit.Element{Tag: "br"}

func TestWhatIsWritten(t *testing.T) {
	for _, c := range []struct {
		name, src, want string
		edit            func(s scene)
	}{
		{"rename both tags", "<x a></X >", "<y a></y >", func(s scene) { s.Rename(s.x, "y") }},
		{"rename a void element", "<img a>b", "<Pic a></Pic>b", func(s scene) { s.Rename(s.x, "Pic") }},
		{"set in any spelling", "<x v-bind:a = 'b'/>", `<x v-bind:a = '"&#39; && &amp;lt;'/>`, func(s scene) { s.SetAttr(s.x, ":a", `"' && &lt;`) }},
		{"other modifiers are another attribute", `<x @k.a="b"/>`, `<x @k.a="b" @k="c"/>`, func(s scene) { s.SetAttr(s.x, "@k", "c") }},
		{"the same value stays as written", `<x a="&#98;"/>`, `<x a="&#98;"/>`, func(s scene) { s.SetAttr(s.x, "a", "b") }},
		{"quotes only where needed", "<x a=1 b=2 c>", `<x a=3 b="4 5" c="6" d>`, func(s scene) {
			s.SetAttr(s.x, "d", "")
			s.SetAttr(s.x, "a", "3")
			s.SetAttr(s.x, "b", "4 5")
			s.SetAttr(s.x, "c", "6")
		}},
		{"an attribute a line", "<x\n\ta\n/>", "<x\n\ta\n\tb\n/>", func(s scene) { s.SetAttr(s.x, "b", "") }},
		{"remove an attribute's line", "<x\n  a\n  b\n/>", "<x\n  b\n/>", func(s scene) { s.Remove(s.x.Attr("a")) }},
		{"remove by a copy", "<x a b/>", "<x/>", func(s scene) {
			for _, a := range s.x.Attrs {
				s.Remove(&a)
			}
		}},
		{"keep a slash out of a value", "<x a=1 b/>", "<x a=1 />", func(s scene) { s.Remove(s.x.Attr("b")) }},
		{"keep names apart", `<x a="1"b/>`, "<x b/>", func(s scene) { s.Remove(s.x.Attr("a")) }},
		{"remove a line", "<p>\n  <x/> \n  <b/>\n</p>", "<p>\n  <b/>\n</p>", func(s scene) { s.Remove(s.x) }},
		{"remove the first line", "<x/>\n<b/>\n", "<b/>\n", func(s scene) { s.Remove(s.x) }},
		{"remove within a line", "a <x/> b", "a  b", func(s scene) { s.Remove(s.x) }},
		{"replace a text within its whitespace", "<x>\n  a\n</x>", "<x>\n  {{ b&#125;}c }}\n</x>", func(s scene) {
			s.Replace(s.x.Children[0], edit.Interpolation("b}}c"))
		}},
		{"insert lines", "<p>\n\t<x/>\n</p>", "<p>\n\t<!--c-->\n\t<br>\n\t<x/>\n\ta<br>\n</p>", func(s scene) {
			s.InsertAfter(s.x, edit.Text("a"), br)
			s.InsertBefore(s.x, edit.Comment("c"), br)
		}},
		{"append a line", "<p>\n    <x>\n    </x>\n</p>", "<p>\n    <x>\n        <br>\n    </x>\n</p>", func(s scene) { s.Append(s.x, br) }},
		{"append to a self-closing element", "<x a />", "<x a>b</x>", func(s scene) { s.Append(s.x, edit.Text("b")) }},
		{"append a block", "<template/>\n", "<template/>\n<style>a>b{c:'&'}</style>\n", func(s scene) {
			s.Append(nil, edit.Element{Tag: "style", Children: []edit.Content{edit.Text("a>b{c:'&'}")}})
		}},
		{"markup in Pug", "<template lang=pug>p </template>", "<template lang=pug>p {{ a }}</template>", func(s scene) {
			s.Append(s.x, edit.Markup("{{ a }}"))
		}},
		{"wrap a line", "<p>\n\t<x/>\n</p>", "<p>\n\t<u>\n\t\t<b v-if=\"a\">\n\t\t\t<x/>\n\t\t</b>\n\t</u>\n</p>", func(s scene) {
			s.Wrap(s.x, "b", edit.Attr{Name: "v-if", Value: "a"})
			s.Wrap(s.x, "u")
		}},
		{"wrap several lines", " <x>\n </x>", " <b>\n <x>\n </x>\n </b>", func(s scene) { s.Wrap(s.x, "b") }},
		{"unwrap", "<p>\n <x>\n  a\n </x>\n</p>", "<p>\n  a\n</p>", func(s scene) { s.Unwrap(s.x) }},
		{"unwrap a pre in a pre", "<pre><pre>\na</pre></pre>", "<pre>a</pre>", func(s scene) {
			inner, _ := s.x.Children[0].(*tree.Element)
			s.Unwrap(inner)
		}},
		{"no layout in pre", "<pre>\n <x/>\n</pre>", "<pre>\n <x/><br>\n</pre>", func(s scene) { s.InsertAfter(s.x, br) }},
		{"keep a newline that comes to start a pre", "<pre><x/>\na</pre>", "<pre>\n\na</pre>", func(s scene) { s.Remove(s.x) }},
		{"join no delimiter", "{<x/>{", "{&#123;a&#123;{", func(s scene) { s.Replace(s.x, edit.Text("{a{")) }},
		{"join no reference", "&<x/>", "&&#97;mp;", func(s scene) { s.Replace(s.x, edit.Text("amp;")) }},
		{"join no tag", "<<x/>", "<&#98;>", func(s scene) { s.Replace(s.x, edit.Text("b>")) }},
		{"add v-pre", "<x :a>{{ b }}</x>", "<x :a v-pre>{{ b }}</x>", func(s scene) { s.SetAttr(s.x, "v-pre", "") }},
		{"remove v-pre", "<x v-pre :a>{{ b }}</x>", "<x :a>{{ b }}</x>", func(s scene) { s.Remove(s.x.Attr("v-pre")) }},
		{"replace ranges", `<x :[k]="m &amp;&amp; n">{{ o }}</x>`, `<x :[K]="M &amp;&amp; &quot;">{{ O }}</x>`, func(s scene) {
			s.ReplaceRange(s.rangeOf("o"), "O")
			s.ReplaceRange(s.rangeOf("n"), `"`)
			s.ReplaceRange(s.rangeOf("m"), "M")
			s.ReplaceRange(s.rangeOf("k"), "K")
		}},
		{"old faults may stay", "<x a a><b></x>", "<y a a><b></y>", func(s scene) { s.Rename(s.x, "y") }},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			s := newScene(t, strings.ReplaceAll(c.src, "\n", newline))
			c.edit(s)
			if got, err := s.Apply(); got != strings.ReplaceAll(c.want, "\n", newline) {
				t.Errorf("%s: got %q, %v; want %q with %q", c.name, got, err, c.want, newline)
			}
		}
	}
}

func TestWhatIsNot(t *testing.T) {
	overlap, refused := edit.ErrOverlap, edit.ErrRefused
	for _, c := range []struct {
		src     string
		kind    error
		message string
		edit    func(s scene)
	}{
		{"<x/>", overlap, "1:1", func(s scene) { s.Rename(s.x, "a"); s.Rename(s.x, "b") }},
		{"<x/>", overlap, "1:1", func(s scene) { s.Rename(s.x, "a"); s.Unwrap(s.x) }},
		{"<x>\n<b/></x>", overlap, "2:1", func(s scene) { s.Remove(s.x); s.InsertAfter(s.x.Children[0], br) }},
		{"<x a/>", overlap, "1:4", func(s scene) { s.Remove(s.x.Attr("a")); s.SetAttr(s.x, "a", "b") }},
		{"<x/>", overlap, "a is set twice", func(s scene) { s.SetAttr(s.x, "a", "1"); s.SetAttr(s.x, "a", "2") }},
		{"<x>abc</x>", overlap, "1:5", func(s scene) { s.ReplaceRange(s.rangeOf("bc"), ""); s.ReplaceRange(s.rangeOf("ab"), "") }},
		{"<x>abc</x>", refused, "not inside one", func(s scene) { s.ReplaceRange(s.rangeOf("c<"), "") }},
		{"<x/>", refused, "nil", func(s scene) { s.Remove(s.x.Attr("absent")) }},
		{"<x/>", refused, "nil", func(s scene) { s.Append(s.x, nil) }},
		{"<x a/>", refused, "use SetAttr", func(s scene) { s.Wrap(s.x.Attr("a"), "b") }},
		{"<x/>", refused, `"a onclick=b" cannot be`, func(s scene) { s.SetAttr(s.x, "a onclick=b", "") }},
		{"<x a b/>", refused, "1:6", func(s scene) { s.RenameAttr(s.x.Attr("b"), "a") }},
		{"{<x/>{ a }}", refused, `read the interpolation "a"`, func(s scene) { s.Remove(s.x) }},
		{"&<x/>amp;", refused, `"&amp;" is meant`, func(s scene) { s.Remove(s.x) }},
		{"<x v-pre><b :a/></x>", refused, `read the directive ":a"`, func(s scene) { s.Unwrap(s.x) }},
		{"<x><b/></x>", refused, `the start tag "b" is meant`, func(s scene) { s.Rename(s.x, "textarea") }},
		{"<pre> </pre>", refused, "<br> cannot have content", func(s scene) { s.Wrap(s.x.Children[0], "br") }},
		{"<pre>", refused, "<pre> is never closed", func(s scene) { s.Wrap(s.x, "b") }},
		{"<template lang=pug>p </template>", refused, "not HTML", func(s scene) { s.Append(s.x, edit.Text("{{ a }}")) }},
		{"<br>", refused, "<br> cannot have content", func(s scene) { s.Append(s.x, edit.Text("a")) }},
		{"<script></script>", refused, "is meant", func(s scene) { s.Append(s.x, edit.Text("</script>")) }},
		{"<x/>", refused, "is meant", func(s scene) { s.Append(s.x, edit.Comment("--><b>")) }},
		{"<x/>", refused, "faulty", func(s scene) { s.Append(s.x, edit.Markup("<b>")) }},
	} {
		s := newScene(t, c.src)
		c.edit(s)
		if text, err := s.Apply(); text != "" || !errors.Is(err, c.kind) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%s: got %q, %v; want %v with %q", c.src, text, err, c.kind, c.message)
		}
	}
}

func TestEditsAreAList(t *testing.T) {
	s := newScene(t, "<x>a</x>")
	s.Rename(s.x, "em")
	want := []edit.Edit{{Range: tree.Range{Start: 1, End: 2}, Text: "em"}, {Range: tree.Range{Start: 6, End: 7}, Text: "em"}}
	if got, err := s.Edits(); !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}
