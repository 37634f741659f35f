package tree_test

import (
	"errors"
	"fmt"

	"github.com/vuelex/vuelex/tree"
)

func ExampleOptions_recover() {
	const src = `<ul>
  <li class="first>one</li>
  <li class="last">two</li>
</ul>`
	root, err := tree.Parse(src, tree.Options{Recover: true})
	for a := range tree.All[*tree.Attribute](root) {
		fmt.Println(a.Value, a.Damaged)
	}
	if list := new(tree.ErrorList); errors.As(err, &list) {
		for _, d := range list.Diagnostics {
			fmt.Println(d.Message)
		}
	}
	// Output:
	// first true
	// last false
	// the value of class is never closed; end it with "
}
