package vue2_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// explained returns the code and the text of each error, and then of each warning after a "?".
func explained(t *testing.T, src string, opts vue2.Options, more ...error) (all []string) {
	t.Helper()
	result, err := vue2.Compile(src, opts)
	before := slices.Clone(result.Warnings)
	warnings, err := vue2.Explain(result, opts, append([]error{err}, more...)...)
	if !reflect.DeepEqual(before, result.Warnings) {
		t.Errorf("%q: the result's warnings have changed", src)
	}
	list := new(tree.ErrorList)
	if err != nil && !errors.As(err, &list) {
		t.Fatalf("%q: %v", src, err)
	}
	for _, d := range list.Diagnostics {
		all = append(all, fmt.Sprint(d.Code, " ", d.In(src)))
	}
	for _, d := range warnings.Warnings {
		all = append(all, fmt.Sprint("?", d.Code, " ", d.In(src)))
	}
	return all
}

// inComponent returns a component with some markup in it, as a clean file and as Windows saves it.
func inComponent(markup string) []string {
	src := "<template>\n  <div>\n    <section>\n      <div>\n        " + markup +
		"\n        <p id=\"b\">text</p>\n      </div>\n    </section>\n  </div>\n</template>\n<script>export default { name: \"a\" }</script>"
	return []string{src, "\uFEFF" + strings.ReplaceAll(src, "\n", "\r\n")}
}

func TestExplainPutsTheCauseFirst(t *testing.T) {
	for markup, want := range map[string]string{
		`<section class="a" <b/></section>`: `unfinished-start-tag <section class="a"`,
		`<!-- a`:                            "malformed-tail <!--",
		`<textarea>`:                        "unclosed-raw-text <textarea>",
		`<b><i>`:                            "missing-end-tag <i>",
		`<div id=inner>a`:                   "missing-end-tag <div id=inner>",
	} {
		for _, src := range inComponent(markup) {
			if got := explained(t, src, vue2.Options{Mode: tree.SFC}); len(got) == 0 || got[0] != want {
				t.Errorf("%s: got %q", markup, got)
			}
		}
	}
}

func TestExplainSortsAndDropsRepeats(t *testing.T) {
	const src = `<p><b @a.passive.prevent><input v-model="a" :type="b" :c></b><c v-for="d in e"/></p>`
	at := int32(strings.Index(src, ":c"))
	inCode := &tree.ErrorList{Diagnostics: []tree.Diagnostic{
		{Code: tree.InvalidExpression, Range: tree.Range{Start: at, End: at + 2}},
		{Code: tree.InvalidExpression, Range: tree.Range{End: 2}},
	}}
	want := []string{"invalid-expression <p", "passive-and-prevent @a.passive.prevent", "empty-v-bind :c", "?unkeyed-component-loop <c"}
	if got := explained(t, src, vue2.Options{}, nil, inCode); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestExplainKeepsToTheLimits(t *testing.T) {
	opts := vue2.Options{Limits: tree.Limits{ElementDepth: 3, Diagnostics: 2}}
	result, refusal := vue2.Compile("<a><b><c><d>", opts)
	if _, err := vue2.Explain(result, opts, refusal); !errors.Is(err, tree.ErrLimit) {
		t.Errorf("a refusal gives %v", err)
	}
	result, err := vue2.Compile("<a><b><textarea>c", opts)
	_, err = vue2.Explain(result, opts, err)
	if list, ok := errors.AsType[*tree.ErrorList](err); !ok || len(list.Diagnostics) != 2 || list.Omitted != 1 || list.Diagnostics[0].Code != vue2.UnclosedRawText {
		t.Errorf("got %v", err)
	}
}
