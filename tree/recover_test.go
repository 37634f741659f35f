package tree_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

// shape writes a tree as markup with all its ends, no blank text, and "!" before what is damaged.
func shape(nodes []tree.Node) string {
	var b strings.Builder
	mark := map[bool]string{true: "!"}
	for _, node := range nodes {
		switch n := node.(type) {
		case *tree.Element:
			fmt.Fprintf(&b, "%s<%s", mark[n.Damaged], n.Tag)
			for _, a := range n.Attrs {
				fmt.Fprintf(&b, " %s%s", mark[a.Damaged], strings.TrimSuffix(a.Name+"="+a.Value, "="))
			}
			fmt.Fprintf(&b, ">%s</>", shape(n.Children))
		case *tree.Text:
			b.WriteString(strings.TrimSpace(n.Content))
		case *tree.Interpolation:
			fmt.Fprintf(&b, "%s{{%s}}", mark[n.Damaged], n.Expression.Content)
		case *tree.Comment:
			fmt.Fprintf(&b, "%s<!--%s-->", mark[n.Damaged], n.Body.Content)
		}
	}
	return b.String()
}

// recovery returns the shape of a recovered tree, and each error as its line and message.
func recovery(t *testing.T, src string, opts tree.Options) (nodes, faults string) {
	t.Helper()
	opts.Recover = true
	root, err := tree.Parse(src, opts)
	var list *tree.ErrorList
	if !errors.As(err, &list) || printed(t, root) != src {
		t.Fatalf("%q: got the error %v, or it prints as another text", src, err)
	}
	var lines []string
	for _, d := range list.Diagnostics {
		lines = append(lines, fmt.Sprintf("%d: %s", 1+strings.Count(src[:d.Start], "\n"), d.Message))
	}
	return shape(root.Children), strings.Join(lines, "\n")
}

func TestRecovery(t *testing.T) {
	const (
		quote   = `the value of a is never closed; end it with "`
		tag     = "the tag <p is not finished; end it with >"
		code    = "{{ is never closed; end the expression with }}"
		comment = "the comment is never closed; end it with -->"
		element = "<p> is never closed; add </p>"
	)
	for _, c := range []struct{ src, nodes, faults string }{
		{"<p a=\"x>\n  <b c=\"d\"/>\n</p>", "<p !a=x><b c=d></></>", "1: " + quote},
		{"<p a=\"x />\n<b/>", "<p !a=x></><b></>", "1: " + quote},
		{`<p a="x c="d">e</p>`, "<p !a=x c=d>e</>", "1: " + quote},
		{`<p a="x c="/d">e</p>`, "<p !a=x c=/d>e</>", "1: " + quote},
		{`<p a="() => x > 1>e</p>`, "<p !a=() => x > 1>e</>", "1: " + quote},
		{`<p a="x>say "y"</p>`, `<p !a=x>say "y"</>`, "1: " + quote},
		{"<p\n  a=\"{\n    x\n  }\n  c\n>e</p>", "<p !a={\n    x\n  } c>e</>", "2: " + quote},
		{"<p a=\"x\n<b/>", "!<p !a=x></><b></>", "1: " + quote},
		{`<p a='x>e</p>`, "<p !a=x>e</>", "1: the value of a is never closed; end it with '"},

		{"<p a=\"x\"\n  <b/>\n</p>", "!<p a=x><b></></>", "1: " + tag},
		{"<p a=\"x\" c\n  some text <b/>\n</p>", "!<p a=x c>some text<b></></>", "1: " + tag},
		{`<p a="x"Hi <b></b></p>`, "!<p a=x>Hi<b></></>", "1: " + tag},
		{"<p{{ x }}</p>", "!<p>{{x}}</>", "1: " + tag},
		{"<pHello there</p>", "!<p>Hello there</>", "1: " + tag},
		{"<p :ti\n<b></b>", "!<p :ti></><b></>", "1: " + tag},
		{"<p a=\n<b/>", "!<p !a></><b></>", "1: " + tag},
		{"<p /\n<b></b>", "!<p></><b></>", "1: " + tag},
		{"<p>x</p\n<b></b>", "!<p>x</><b></>", "1: the tag </p is not finished; end it with >"},

		{"<p>{{ x </p><b/>", "<p>!{{x}}</><b></>", "1: " + code},
		{"<p>{{ x }</p>", "<p>!{{x}}</>", "1: " + code},
		{"<p>{{ {x} </p>", "<p>!{{{x}}}</>", "1: " + code},
		{"<p>{{ x\nit's</p><b>{{ y }}</b>", "<p>!{{x}}it's</><b>{{y}}</>", "1: " + code},

		{"<p>\n  <!-- x\n  y <b/>\n</p>", "<p>!<!-- x-->y<b></></>", "2: " + comment},
		{"<p><!-- x </p><b><!-- <i> --></b>", "<p>!<!-- x--></><b><!-- <i> --></>", "1: " + comment},

		{"<p>\n  <p>\n    <b/>\n  <p>\n  </p>\n</p>", "<p>!<p><b></></><p></></>", "2: " + element},
		{"<p>\n\t<p>\n\t</p>\n<b/>", "!<p><p></></><b></>", "1: " + element},
		{"<b>\n  <p>x<p>y</p>\n</b>", "<b>!<p>x</><p>y</></>", "2: " + element},
		{"<p>\n  <p></p>\n  </p>\n  <b/>\n</p>", "<p><p></><b></></>", "3: </p> closes nothing; remove it, or add <p> before it"},
		{"<div>\n  x\n</dvi>\n<b/>", "!<div>x</><b></>", "3: </dvi> does not match <div>; write </div>"},
		{"<b>\n  <div>x</\n</b>", "<b>!<div>x</></>", "2: </ does not match <div>; write </div>"},
		{"<p>\n  <textarea>x\n  <b/>\n</p>", "<p>!<textarea>x</><b></></>", "2: <textarea> is never closed; add </textarea>"},

		// Several mistakes, and faults that need no guess.
		{"<b>\n  <p a=\"x>\n    {{ y\n  </p>\n  <p>\n  <!-- z\n  <i c c/>\n</b>", "<b><p !a=x>!{{y}}</>!<p></>!<!-- z--><i c c></></>",
			"2: " + quote + "\n3: " + code + "\n5: " + element + "\n6: " + comment + "\n7: the attribute c is given twice; keep one"},

		// What only looks like a mistake.
		{`<b a="<i>x</i>" c="?d=">{{ '</i>' }}{{ x <y }}<i v-pre>{{ </i></b><p>`, "<b a=<i>x</i> c=?d>{{'</i>'}}{{x <y}}<i v-pre>{{</></>!<p></>", "1: " + element},
		{"<!-- <!-- --><b c c/>", "<!-- <!-- --><b c c></>", "1: the attribute c is given twice; keep one"},
	} {
		crlf := strings.NewReplacer("\n", "\r\n")
		for _, saved := range []struct{ src, nodes string }{{c.src, c.nodes}, {"\uFEFF" + crlf.Replace(c.src), crlf.Replace(c.nodes)}} {
			if nodes, faults := recovery(t, saved.src, tree.Options{}); nodes != saved.nodes || faults != c.faults {
				t.Errorf("%q: got\n%s\n%s\nwant\n%s\n%s", saved.src, nodes, faults, saved.nodes, c.faults)
			}
		}
	}
}

func TestRecoveryKeepsAComponentsBlocks(t *testing.T) {
	for src, want := range map[string]string{
		"<template>\n<b/>\n<script>a<b</script>":                                    "!<template><b></></><script>a<b</>",
		"<textarea><textarea>":                                                      "!<textarea><textarea></>",
		"<script>\na\n<template><b/></template>":                                    "!<script>a</><template><b></></>",
		"<script setup\nimport a from 'a'\n</script>":                               "!<script setup>import a from 'a'</>",
		"<template>\n  <template #a>\n  <b/>\n</template>\n<docs>\n<i>\n</docs>":    "<template>!<template #a></><b></></><docs><i></>",
		"<template lang=\"pug\">\np <b\n</template>\n<style a=\"b>\nc {}\n</style>": "<template lang=pug>p <b</><style !a=b>c {}</>",
	} {
		if got, faults := recovery(t, src, tree.Options{Mode: tree.SFC}); got != want || strings.Contains(faults, "\n") {
			t.Errorf("%q: got %s with %s, want %s", src, got, faults, want)
		}
	}
}

func TestRecoveryFollowsTheOptions(t *testing.T) {
	opts := tree.Options{Delimiters: tree.Delimiters{Open: "[[", Close: "]]"}, IsVoidTag: func(tag string) bool { return tag == "x" }}
	if nodes, faults := recovery(t, "<br><x>{{ [[ a </br>", opts); nodes != "<br><x></>{{!{{a}}</>" || !strings.HasSuffix(faults, "with ]]") {
		t.Errorf("got %s with %s", nodes, faults)
	}
}

func TestRecoveryShowsTheCheckTheOriginal(t *testing.T) {
	const src = "<p a=\"x>{{ y </p>{{ z }}"
	check := func(seen string, code tree.Piece, _ tree.Place) (*tree.Diagnostic, error) {
		if seen != src || code.In(src) != code.Content {
			t.Errorf("the check sees %q at %v of %q", code.Content, code.Range, seen)
		}
		return &tree.Diagnostic{Code: tree.InvalidExpression, Range: code.Range, Message: code.Content}, nil
	}
	_, err := tree.Parse(src, tree.Options{Recover: true, CheckExpression: check})
	if list := new(tree.ErrorList); !errors.As(err, &list) || len(list.Diagnostics) != 3 || list.Diagnostics[2].In(src) != "z" {
		t.Errorf("got %v", err)
	}
}

func TestThousandsOfMistakes(t *testing.T) {
	const n = 3000
	for _, unit := range []string{"<b a=\"x></b>\n<i c=\"d\"/>", "<b>{{ x </b>\n", "<!-- x\n<b/>\n", "<b\n", "<b>\n", "<textarea>\n"} {
		root, err := tree.Parse(strings.Repeat(unit, n), tree.Options{Recover: true})
		elements := 0
		for _, node := range root.Children {
			if e, ok := node.(*tree.Element); ok && e.Tag != "i" {
				elements++
			}
		}
		if list := new(tree.ErrorList); !errors.As(err, &list) || len(list.Diagnostics)+list.Omitted != n || elements != n {
			t.Errorf("%q: got %d elements, and %v", unit, elements, err)
		}
	}
}
