package values_test

import (
	"fmt"

	"github.com/vuelex/vuelex/internal/generated/values"
)

// The scanner that is generated from this spec starts in the entry state of a language.
func Example() {
	s := values.NewScanner(`a || "b|c" | upper`)
	s.Seek(0, values.StateBeforeOperand)
	for token := range s.All() {
		fmt.Println(token.Kind, token.Start)
	}
	// Output: Pipe 11
}
