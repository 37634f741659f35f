package scan_test

import (
	"fmt"

	"github.com/vuelex/vuelex/gen/scan"
)

// Generated code finds the end of a run of text, and then matches what stops it.
func Example() {
	const src = "fish &amp; chips"
	stop := scan.Index(src, scan.Set('<', '&', '{', '{'))
	fmt.Println(stop, src[stop:stop+scan.CharRef(src[stop:])])
	// Output: 5 &amp;
}
