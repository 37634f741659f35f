package main

import "fmt"

func Example() {
	fmt.Println(compute("let x = 2 * (3 + 4) - 1.5 # a comment"))
	for _, faulty := range []string{"let x =\n  2 * )", "let x == 2", "let x = 2 ? 3"} {
		_, _, err := compute(faulty)
		fmt.Println(err)
	}
	// Output:
	// x 12.5 <nil>
	// 2:7: syntax error
	// 1:7: syntax error
	// 1:11: unexpected character
}
