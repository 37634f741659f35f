package plan_test

import (
	"reflect"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/compiler/internal/dom"
	"github.com/vuelex/vuelex/compiler/internal/plan"
	"github.com/vuelex/vuelex/compiler/internal/ssr"
	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// FuzzTreeIsLeftUnchanged stands here because no caller of the compiler gets to see its tree.
func FuzzTreeIsLeftUnchanged(f *testing.F) {
	parameters := gopter.DefaultGenParameters().CloneWithSeed(1)
	for n := range 200 {
		f.Add(fuzz.CompilableTemplates()(parameters).Result.(fuzz.Input).Source, n%2 == 1)
	}
	f.Fuzz(func(t *testing.T, src string, server bool) {
		var table code.Table
		root, err := tree.Parse(src, tree.Options{CheckExpression: table.Read})
		if err != nil || len(src) > 4<<10 {
			return
		}
		var planner plan.Planner
		planned := planner.Make(root.Children, &plan.Config{Code: &table, Lang: js.TS, Server: server})
		w := dom.Writer{Plan: planned, Hoists: new(output.Buffer)}
		w.Writer = code.Writer{Buffer: new(output.Buffer), Source: src, Bindings: &planned.Bindings, Helpers: new(code.Helpers)}
		switch {
		case planner.Errors.Err() != nil:
		case server:
			ssr.Render(&w)
		default:
			w.Render()
		}
		if fresh, _ := tree.Parse(src, tree.Options{}); !reflect.DeepEqual(root.Children, fresh.Children) {
			t.Errorf("compiling has changed the tree of %q", src)
		}
	})
}
