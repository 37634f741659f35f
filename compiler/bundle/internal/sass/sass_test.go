package sass

import (
	"strings"
	"sync"
	"testing"

	"github.com/vuelex/vuelex/internal/testkit/browser"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

// Both the file and the result are more than a pipe holds.
func TestManyLargeInputsAtOnce(t *testing.T) {
	browser.Need(t)
	large := "/*" + strings.Repeat("a", 400<<10) + "*/"
	dir := folder.New(t, folder.Files{"large.scss": large})
	var c Compiler
	defer c.Close()
	var group sync.WaitGroup
	for range 40 {
		group.Go(func() {
			out, err := c.Compile(Input{File: dir + "/a.scss", Source: `@use "large";`, Read: func(string) (string, error) { return large, nil }})
			if err != nil || out.CSS != large {
				t.Errorf("got %d bytes, and %v", len(out.CSS), err)
			}
		})
	}
	group.Wait()
}
