package expr_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/vue2"
)

func Example() {
	root, _ := tree.Parse(`<li v-for="item in items">{{ item.name }}</li>`, tree.Options{})
	analysis, _ := expr.Analyze(root, tree.Options{})
	for _, ref := range analysis.Refs {
		fmt.Println(ref.Name, ref.Free()) // items true, item false
	}
	// Output:
	// items true
	// item false
}

func ExampleAnalyze() {
	const src = `<li v-for="item in items" @click="picked = item">{{ Math.round(item.price) }}</li>`
	root, err := tree.Parse(src, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	analysis, err := expr.Analyze(root, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, ref := range analysis.Refs {
		switch {
		case ref.Global:
			fmt.Println(ref.Name, "is JavaScript's")
		case !ref.Free():
			fmt.Println(ref.Name, "is the", ref.Binding.Kind, "at byte", ref.Binding.Start)
		case ref.Access&expr.Write != 0:
			fmt.Println(ref.Name, "is the component's, and is written")
		default:
			fmt.Println(ref.Name, "is the component's")
		}
	}
	// Output:
	// items is the component's
	// picked is the component's, and is written
	// item is the alias at byte 11
	// Math is JavaScript's
	// item is the alias at byte 11
}

// renameAlias renames the first v-for alias that is called from.
func renameAlias(src, from, to string) (string, error) {
	root, err := tree.Parse(src, tree.Options{})
	if err != nil {
		return "", err
	}
	analysis, err := expr.Analyze(root, tree.Options{})
	if err != nil {
		return "", err
	}
	var alias *expr.Binding
	for _, b := range analysis.Bindings {
		if b.Name == to {
			return "", fmt.Errorf("the template already declares %s", to)
		}
		if alias == nil && b.Kind == expr.Alias && b.Name == from {
			alias = b
		}
	}
	if alias == nil {
		return "", fmt.Errorf("no v-for declares %s", from)
	}

	ed := edit.New(root, tree.Options{})
	rename := func(at tree.Range, spelling expr.Spelling) {
		switch spelling {
		case expr.Plain:
			ed.ReplaceRange(at, to)
		case expr.InShorthand: // { item } keeps its key
			ed.ReplaceRange(at, from+": "+to)
		case expr.InArgument: // :item keeps its prop
			attr := root.NodeAt(at.Start).(*tree.Attribute)
			ed.SetAttr(root.ParentOf(attr), attr.Name, to)
		}
	}
	rename(alias.Range, alias.Spelling)
	for _, ref := range analysis.Refs {
		if ref.Name == to {
			return "", fmt.Errorf("the template already uses %s", to)
		}
		if ref.Binding == alias {
			rename(ref.Range, ref.Spelling)
		}
	}
	return ed.Apply()
}

// This renames a v-for alias in every use, and nowhere else.
func Example_renameAlias() {
	renamed, err := renameAlias(`
<li v-if="item" v-for="item in item.children" :item :class="{ item }">
  {{ ok &amp;&amp; item.size &lt; 3 ? "item" : other.item }}
  <b v-for="item in item.tags">{{ item }}</b>
  <i @click="list.find(item => item.id) ?? pick(item)" />
</li>`, "item", "row")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(renamed)
	// Output:
	// <li v-if="item" v-for="row in item.children" :item="row" :class="{ item: row }">
	//   {{ ok &amp;&amp; row.size &lt; 3 ? "item" : other.item }}
	//   <b v-for="item in row.tags">{{ item }}</b>
	//   <i @click="list.find(item => item.id) ?? pick(row)" />
	// </li>
}

func ExampleParser_Check() {
	const src = `<p v-if="a &amp;&amp; b c">{{ total + }}</p>`
	var p expr.Parser
	_, err := tree.Parse(src, tree.Options{CheckExpression: p.Check})
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		for _, d := range list.Diagnostics {
			fmt.Printf("byte %d: %s\n", d.Start, d.Message)
		}
	}
	// Output:
	// byte 24: expected an operator or the end of the expression, found "c"
	// byte 37: expected an expression, but the code ends
}

func ExampleParse() {
	const src = `{{ price &lt; 0 ? t("refund") : format(price as number) }}`
	root, err := tree.Parse(src, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	x, err := expr.Parse(src, root.Children[0].(*tree.Interpolation).Expression, tree.InInterpolation)
	if err != nil {
		log.Fatal(err)
	}
	for node := range js.Preorder(x) {
		if call, ok := node.(*js.Call); ok {
			fmt.Println(call.In(src))
		}
	}
	// Output:
	// t("refund")
	// format(price as number)
}

func ExampleAnalyzeVue2() {
	analysis, err := expr.AnalyzeVue2(`<p v-for="n in sums" v-if="n">{{ n | money(currency) }}</p>`, vue2.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, ref := range analysis.Refs {
		fmt.Println(ref.Name, ref.Free())
	}
	fmt.Println("filter:", analysis.Filters[0].Name)
	// Output:
	// sums true
	// n false
	// n false
	// currency true
	// filter: money
}
