package link

import (
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/tree/js"
)

// partSize is about the code that takes a millisecond to parse.
const partSize = 64 << 10

// parse reads a bundle in parts, side by side. Each starts with a comment at the start of a line, as a module does.
func parse(code string, opts js.Options) ([]*js.Module, error) {
	size := max(partSize, len(code)/(4*runtime.GOMAXPROCS(0)))
	var ranges []js.Range
	for start, end := 0, 0; start < len(code); start = end {
		from := min(start+size, len(code))
		end = len(code)
		if i := strings.Index(code[from:], ";\n\n// "); i >= 0 {
			end = from + i + len(";\n")
		}
		ranges = append(ranges, js.Range{Start: int32(start), End: int32(end)})
	}
	parts := make([]*js.Module, len(ranges))
	var parsing sync.WaitGroup
	for i, within := range ranges {
		parsing.Go(func() { parts[i], _ = js.ParseRange(code, within, opts) })
	}
	parsing.Wait()
	if len(parts) > 0 && !slices.Contains(parts, nil) {
		return parts, nil
	}
	// A template literal may hold such a comment. The part that ends in it has then failed.
	whole, err := js.Parse(code, opts)
	return []*js.Module{whole}, err
}
