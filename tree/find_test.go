package tree_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
)

// bestTree returns the tree of a source that may be faulty.
func bestTree(t *testing.T, src string, opts tree.Options) *tree.Root {
	t.Helper()
	root, err := tree.Parse(src, opts)
	if root == nil {
		t.Fatal(err)
	}
	return root
}

func elementsOf(t *testing.T, src string) (*tree.Root, []*tree.Element) {
	t.Helper()
	root := bestTree(t, src, tree.Options{})
	return root, slices.Collect(tree.All[*tree.Element](root))
}

func TestNodeAtIsTheInnermost(t *testing.T) {
	for _, src := range []string{"<a x=1 y='2'>t<b/>\n<i>{{ i }}</i></a><!--c--> ", "<a><b c>x</a>y</i>z<d"} {
		root := bestTree(t, src, tree.Options{})
		for offset := int32(-1); offset <= root.End; offset++ {
			var want tree.Node
			for n := range tree.Preorder(root) {
				if r := n.Span(); r.Start <= offset && offset < r.End {
					want = n
				}
			}
			if got := root.NodeAt(offset); got != want {
				t.Errorf("%q at %d: got %v, want %v", src, offset, got, want)
			}
		}
	}
}

func TestParentsAndSiblings(t *testing.T) {
	root, elements := elementsOf(t, `<a x>t<b y/>{{ i }}<!--c--></a><i/>`)
	for _, e := range elements {
		for i := range e.Attrs {
			if before, after := root.Siblings(&e.Attrs[i]); root.ParentOf(&e.Attrs[i]) != e || before != nil || after != nil {
				t.Errorf("the attribute of <%s> has the wrong relatives", e.Tag)
			}
		}
		for i, child := range e.Children {
			before, after := root.Siblings(child)
			if root.ParentOf(child) != e || !slices.Equal(before, e.Children[:i]) || !slices.Equal(after, e.Children[i+1:]) {
				t.Errorf("child %d of <%s> has the wrong relatives", i, e.Tag)
			}
		}
	}
	if before, after := root.Siblings(elements[2]); len(before) != 1 || len(after) != 0 || root.ParentOf(elements[2]) != nil {
		t.Error("<i> has the wrong relatives")
	}
}

func TestIfChains(t *testing.T) {
	for src, want := range map[string]string{
		`<a v-if="1"/><b v-if="2"/><i v-else/><u v-else/>`: "a bi bi ",
		`<a v-if="1"/>text<b v-else/>`:                     "a ",
		`<a v-if="1"/>&nbsp;<b v-else/>`:                   "a ",
		`<a v-else-if="1"/><b v-else/>`:                    " ",
		`<a v-if="1"><i/></a> <!----> <b v-else-if="2"/>`:  "ab  ab",
		`<p v-pre><a v-if="1"/></p>`:                       " ",
	} {
		root, elements := elementsOf(t, src)
		chains := make([]string, len(elements))
		for i, e := range elements {
			for _, branch := range root.IfChain(e) {
				chains[i] += branch.Tag
			}
		}
		if got := strings.Join(chains, " "); got != want {
			t.Errorf("%s: got %q, want %q", src, got, want)
		}
	}
}

func TestTrimmedText(t *testing.T) {
	for src, want := range map[string]string{
		"<p>\r\n\t a  b\n</p>":                   "a  b",
		"<p> &#32;\u00a0a </p>":                  "&#32;\u00a0a",
		"<p> <!--x-->\n<!--y--> a <!--z--> </p>": "a",
		"<p><b/> <b/></p>":                       "",
	} {
		root := bestTree(t, src, tree.Options{Comments: tree.DropComments})
		if got := root.Trimmed(slices.Collect(tree.All[*tree.Text](root))[0]).In(src); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestElementIs(t *testing.T) {
	for _, c := range []struct {
		tag, query string
		want       bool
	}{
		{"MyButton", "my-button", true},
		{"my-button", "MyButton", true},
		{"myButton", "MyButton", true},
		{"card", "Card", true},
		{"h-1", "H1", true},
		{"Mybutton", "MyButton", false},
		{"button", "button", true},
		{"button", "Button", false},
		{"Button", "button", false},
		{"Button", "", false},
	} {
		if _, e := elementsOf(t, "<"+c.tag+"/>"); e[0].Is(c.query) != c.want {
			t.Errorf("<%s> is %q: want %v", c.tag, c.query, c.want)
		}
	}
}

func TestAttributesByName(t *testing.T) {
	_, elements := elementsOf(t, `<c id :foo-bar.sync v-bind="o" v-on:click.stop.once .p :[a.b] #x.y v-slot v-model.trim v-if/>`)
	name := func(a *tree.Attribute) string {
		if a == nil {
			return ""
		}
		return a.Name
	}
	for query, want := range map[string]string{
		"id": "id", ":id": "", "": "", "foo-bar": "", ":foo": "", "if": "",
		":foo-bar": ":foo-bar.sync", "v-bind:foo-bar.sync": ":foo-bar.sync", ":foo-bar.prop": "", ".foo-bar": "",
		"v-bind": "v-bind", "@click.once": "v-on:click.stop.once", "v-on": "", ":p": ".p", ":p.prop": ".p",
		"v-bind:[a.b]": ":[a.b]", ":a": "", "v-slot:x.y": "#x.y", "#x": "", "v-slot": "v-slot",
		"v-model": "v-model.trim", "v-model.trim": "v-model.trim", "v-model:trim": "", "v-if": "v-if",
	} {
		if got := name(elements[0].Attr(query)); got != want {
			t.Errorf("Attr(%q): got %q, want %q", query, got, want)
		}
	}
	for query, want := range map[string]string{"id": "id", "fooBar": ":foo-bar.sync", "p": ".p", "a.b": "", "click": "", "": ""} {
		if got := name(elements[0].Prop(query)); got != want {
			t.Errorf("Prop(%q): got %q, want %q", query, got, want)
		}
	}
}

func TestATopLevelNodesParentHasNoTag(t *testing.T) {
	for e := range tree.All[*tree.Element](bestTree(t, "<ul><li/></ul>", tree.Options{})) {
		if got := e.Parent.Is("ul"); got != (e.Tag == "li") {
			t.Errorf("<%s>: got %v", e.Tag, got)
		}
	}
}

func TestPropFindsModels(t *testing.T) {
	for _, c := range []struct{ src, prop, want string }{
		{`<A v-model.trim="a"/>`, "modelValue", "v-model.trim"},
		{`<A v-model="a"/>`, "model-value", "v-model"},
		{`<A v-model="a" v-model:foo-bar="b"/>`, "fooBar", "v-model:foo-bar"},
		{`<A v-model:title="a"/>`, "modelValue", ""},
		{`<A v-model:[title]="a"/>`, "title", ""},
		{`<A v-model:[title]="a"/>`, "modelValue", ""},
		{`<input v-model="a">`, "modelValue", ""},
	} {
		root, _ := tree.Parse(c.src, tree.Options{})
		got := ""
		if a := root.Children[0].(*tree.Element).Prop(c.prop); a != nil {
			got = a.Name
		}
		if got != c.want {
			t.Errorf("%s: Prop(%q) is %q, want %q", c.src, c.prop, got, c.want)
		}
	}
}
