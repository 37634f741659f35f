package source_test

import (
	"fmt"

	"github.com/vuelex/vuelex/lexer/source"
)

func ExampleErrorList() {
	const src = "a b c"
	var list source.ErrorList
	for _, at := range []source.Range{{Start: 2, End: 3}, {Start: 4, End: 5}} {
		list.Add(source.Diagnostic{Range: at, Code: "unknown-name", Message: at.In(src) + " is unknown"}, source.Limits{Diagnostics: 1})
	}
	fmt.Println(list.Diagnostics[0].Message, list.Omitted)
	// Output: b is unknown 1
}
