package scout_test

import (
	"fmt"

	"github.com/vuelex/vuelex/internal/generated/scout"
)

// Inside a value that lacks its closing quote, the marks show where the tag was meant to end.
func Example() {
	s := scout.NewScanner(`<p class="a>b</p><i id="c">`)
	s.Seek(len(`<p class="`), scout.StateInValue)
	for token := range s.All() {
		if token.Kind == scout.Quote {
			break
		}
		if token.Kind != scout.Gap {
			fmt.Printf("%v %q\n", token.Kind, s.Text(token))
		}
	}
	// Output:
	// TagClose ">"
	// EndTag "</"
	// TagClose ">"
	// StartTag "<"
	// NextAttribute " id="
}
