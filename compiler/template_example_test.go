package compiler_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/vuelex/vuelex/compiler"
)

func ExampleTemplate() {
	result, err := compiler.Template(`<p :title="hint">Hello, {{ name }}</p>`, compiler.Options{Production: true})
	if err != nil {
		log.Fatal(err)
	}
	_, afterImports, _ := strings.Cut(result.Code, "\n")
	fmt.Print(afterImports)
	// Output:
	// const _hoisted_1 = ["title"]
	//
	// export function render(_ctx, _cache) {
	//   return (_openBlock(), _createElementBlock("p", { title: _ctx.hint }, "Hello, " + _toDisplayString(_ctx.name), 9, _hoisted_1))
	// }
}
