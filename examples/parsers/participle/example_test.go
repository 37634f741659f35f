package main

import (
	"fmt"
	"strings"
)

func Example() {
	for _, src := range []string{"let x = 2 # a comment\nlet y = x * 1.5", "let x = 2\nlet y = ?"} {
		if err := list(strings.NewReader(src)); err != nil {
			fmt.Println(err)
		}
	}
	// Output:
	// x is [2]
	// y is [x * 1.5]
	// 2:9: unexpected token "?" (expected (<number> | <name>) (("+" | "-" | "*" | "/") (<number> | <name>))*)
}
