package compiler_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/tree"
)

func TestErrorsNameTheOneMistake(t *testing.T) {
	const template = "<div>\n  <p class=\"a>{{ b }}</p>\n  <i id=\"c\"></i>\n</div>"
	const component = "<template>\n" + template + "\n</template>\n<script setup>\nimport d from \"d\"\n</script>\n<style>\na {}\n</style>"
	for src, compile := range map[string]func(string, compiler.Options) (*compiler.Result, error){template: compiler.Template, component: compiler.Component} {
		result, err := compile(src, compiler.Options{})
		var list *tree.ErrorList
		if !errors.As(err, &list) || len(list.Diagnostics) != 1 || list.Diagnostics[0].In(src) != `class="` || result.Code != "" {
			t.Errorf("%q: got %v", src, err)
		}
	}
	// The script lies behind the mistake, and its own error is still found, unless its end is a guess.
	faulty := strings.Replace(component, "import d", "import", 1)
	for _, src := range []string{faulty, strings.Replace(faulty, "</script>", "", 1)} {
		_, err := compiler.Component(src, compiler.Options{})
		if list := new(tree.ErrorList); !errors.As(err, &list) || len(list.Diagnostics) != 2 ||
			(list.Diagnostics[1].Code == tree.MissingEndTag) == (src == faulty) {
			t.Errorf("%q: got %v", src, err)
		}
	}
}
