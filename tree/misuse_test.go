package tree_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

var nilNodes = []tree.Node{nil, (*tree.Root)(nil), (*tree.Element)(nil), (*tree.Attribute)(nil), (*tree.Text)(nil), (*tree.Interpolation)(nil), (*tree.Comment)(nil)}

// TestEveryQueryTakesNil calls each method with a nil receiver, and those of a real root with nil nodes.
func TestEveryQueryTakesNil(t *testing.T) {
	root, _ := tree.Parse(`<p v-if="a">b</p>`, tree.Options{})
	for _, receiver := range []any{
		root, (*tree.Root)(nil), (*tree.Element)(nil), (*tree.Attribute)(nil), (*tree.Directive)(nil), (*sfc.Block)(nil), (*sfc.Descriptor)(nil),
	} {
		v := reflect.ValueOf(receiver)
		for i := range v.NumMethod() {
			name, method := v.Type().Method(i).Name, v.Method(i)
			if _, ofRange := reflect.TypeFor[tree.Range]().MethodByName(name); ofRange {
				continue // as good as a field
			}
			for _, node := range nilNodes {
				var args []reflect.Value
				for j := range method.Type().NumIn() {
					arg := reflect.New(method.Type().In(j)).Elem()
					if node != nil && reflect.TypeOf(node).AssignableTo(arg.Type()) {
						arg.Set(reflect.ValueOf(node))
					}
					args = append(args, arg)
				}
				call := method.Call
				if method.Type().IsVariadic() {
					call = method.CallSlice
				}
				if found := call(args)[0]; !found.IsZero() && (receiver != root || name != "NodeAt" && name != "Options") {
					t.Errorf("%T.%s finds %v", receiver, name, found)
				}
			}
		}
	}
	for _, node := range nilNodes {
		tree.Inspect(node, func(tree.Node) bool { t.Errorf("Inspect visits a nil %T", node); return true })
		if n := len(slices.Collect(tree.Preorder(node))) + len(slices.Collect(tree.All[*tree.Element](node))); n > 0 {
			t.Errorf("a nil %T has %d nodes", node, n)
		}
	}
	if got := printed(t, nil); got != "" {
		t.Errorf("no tree prints as %q", got)
	}
}

func TestPrintRefusesAChangedTree(t *testing.T) {
	const src = `<div class=" a  b" :c.d="e" f='&lt;' v-for="g in h">x  &amp; y<i/>{{ j }}<!--k--> z  z</div>`
	for name, change := range map[string]func(e *tree.Element){
		"a longer tag":      func(e *tree.Element) { e.Tag = strings.Repeat("section", 100) },
		"a shorter tag":     func(e *tree.Element) { e.Tag = "d" },
		"another tag":       func(e *tree.Element) { e.Tag = "nav" },
		"self-closing":      func(e *tree.Element) { e.SelfClosing = true },
		"a range":           func(e *tree.Element) { e.EndName.End = 1000 },
		"swapped children":  func(e *tree.Element) { e.Children[1], e.Children[2] = e.Children[2], e.Children[1] },
		"a repeated child":  func(e *tree.Element) { e.Children[2] = e.Children[1] },
		"a new child":       func(e *tree.Element) { e.Children = append(e.Children, &tree.Text{Content: "new"}) },
		"a nil child":       func(e *tree.Element) { e.Children[0] = nil },
		"a cycle":           func(e *tree.Element) { e.Children[0] = e },
		"a new attribute":   func(e *tree.Element) { e.Attrs = append(e.Attrs, tree.Attribute{Name: "id"}) },
		"swapped attrs":     func(e *tree.Element) { e.Attrs[0], e.Attrs[1] = e.Attrs[1], e.Attrs[0] },
		"a shorter name":    func(e *tree.Element) { e.Attrs[0].Name = "cl" },
		"a value":           func(e *tree.Element) { e.Attrs[0].Value = "a" },
		"a decoded value":   func(e *tree.Element) { e.Attrs[2].Value = ">" },
		"quotes":            func(e *tree.Element) { e.Attrs[1].Quote = tree.SingleQuoted },
		"a directive":       func(e *tree.Element) { e.Attrs[1].Directive.Name = "on" },
		"an argument":       func(e *tree.Element) { e.Attrs[1].Directive.Arg.Content = "x" },
		"no modifiers":      func(e *tree.Element) { e.Attrs[1].Directive.Modifiers = nil },
		"a loop":            func(e *tree.Element) { e.Attrs[3].Directive.For.Source.Content = "x" },
		"a decoded text":    func(e *tree.Element) { e.Children[0].(*tree.Text).Content = "x" },
		"a text's space":    func(e *tree.Element) { e.Children[4].(*tree.Text).Content = "z z" },
		"a text as written": func(e *tree.Element) { e.Children[4].(*tree.Text).Raw = "x" },
		"an expression":     func(e *tree.Element) { e.Children[2].(*tree.Interpolation).Expression.Content = "x" },
		"a comment":         func(e *tree.Element) { e.Children[3].(*tree.Comment).Body.Content = "x" },
	} {
		root, _ := tree.Parse(src, tree.Options{})
		if got := printed(t, root); got != src {
			t.Fatalf("got %q", got)
		}
		change(root.Children[0].(*tree.Element))
		var out strings.Builder
		if err := tree.Print(&out, root); err == nil || !strings.Contains(err.Error(), "package edit") || out.Len() > 0 {
			t.Errorf("%s: got %q, %v", name, out.String(), err)
		}
	}
}

func TestARemovedAttributeLeavesNoPunctuation(t *testing.T) {
	for src, want := range map[string]string{
		`<a href="/x/" b c="d>e/">f</a>`: `<a  b >f</a>`,
		`<a href=/ b @c="d=>e"/>`:        `<a  b />`,
	} {
		root, _ := tree.Parse(src, tree.Options{})
		e := root.Children[0].(*tree.Element)
		e.Attrs = e.Attrs[1:2]
		if got := printed(t, root); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestQueriesOnADeepTree(t *testing.T) {
	const depth = 9000
	root, _ := tree.Parse(strings.Repeat("<b a>x", depth)+strings.Repeat("</b>y", depth), tree.Options{})
	for node := range tree.Preorder(root.Children[0]) {
		if root.NodeAt(node.Span().Start) != node || root.NodeAt(node.Span().End-1) != node {
			t.Fatalf("NodeAt misses the node at %v", node.Span())
		}
		if e, ok := node.(*tree.Element); ok && root.ParentOf(&e.Attrs[0]) != e {
			t.Fatalf("ParentOf misses the element at %v", e.Range)
		}
	}
}

func TestALongChainIsFoundOnce(t *testing.T) {
	branches := strings.Repeat("<b v-else-if=a /><!---->", 10_000)
	root, _ := tree.Parse("<b v-if=a />"+branches+"<b v-else />"+branches, tree.Options{})
	all := slices.Collect(tree.All[*tree.Element](root))
	first := root.IfChain(all[5])
	if !slices.Equal(first, all[:10_002]) {
		t.Fatalf("the chain has %d branches", len(first))
	}
	for i, e := range all {
		if chain := root.IfChain(e); i < len(first) && &chain[0] != &first[0] || i >= len(first) && chain != nil {
			t.Fatalf("branch %d has a chain of its own", i)
		}
	}
}
