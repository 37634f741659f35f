package lexertest_test

import (
	"fmt"
	"testing"

	"github.com/vuelex/vuelex/fuzz/lexertest"
	csslexer "github.com/vuelex/vuelex/generated/css"
	jslexer "github.com/vuelex/vuelex/generated/js"
	vue2lexer "github.com/vuelex/vuelex/generated/vue2"
	vue3lexer "github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/css"
	"github.com/vuelex/vuelex/spec/js"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
)

// This spec has a rule that its lexer was generated without.
func ExampleCheck() {
	changed := vue3.New().Prepend(vue3.InText, spec.On(spec.Lit("~")).Emit(vue3.Text))
	fmt.Println(lexertest.Check(changed, vue3lexer.NewScanner, vue3lexer.NewStream))
	// Output: on "~        ": as token 0, the lexer gives Text "~        " at bytes 0 to 9, and the interpreter gives Text "~" at bytes 0 to 1
}

func FuzzVue3(f *testing.F) { lexertest.Fuzz(f, vue3.New(), vue3lexer.NewScanner, vue3lexer.NewStream) }
func FuzzVue2(f *testing.F) { lexertest.Fuzz(f, vue2.New(), vue2lexer.NewScanner, vue2lexer.NewStream) }
func FuzzJS(f *testing.F)   { lexertest.Fuzz(f, js.New(), jslexer.NewScanner, jslexer.NewStream) }
func FuzzCSS(f *testing.F)  { lexertest.Fuzz(f, css.New(), csslexer.NewScanner, csslexer.NewStream) }
