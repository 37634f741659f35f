package spec_test

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"testing"

	. "github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/tree"
)

func TestTraceHTML(t *testing.T) {
	const (
		word   Kind   = "Word"
		markup string = "</script><img src=x>{{script}}"
	)
	program, err := Spec{Name: "words", Names: []Decl{word.Means("a word")}, States: Group(markup,
		State("start", On(Lit(markup)).Emit(word), On(Any).Skip(), AtEOF()),
	)}.Compile()
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := program.TraceHTML(&page, "😀"+markup); err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`<img|href="[^d]|<script src|https?:`).FindString(page.String()); found != "" {
		t.Errorf("the page has %s", found)
	}
	var data struct {
		Source string
		Chart  struct {
			Diagram string
			Rules   []struct{ Then, Place string }
		}
	}
	if err := json.Unmarshal([]byte(regexp.MustCompile(`id="data">(.*?)</script>`).FindStringSubmatch(page.String())[1]), &data); err != nil {
		t.Fatal(err)
	}
	if rule := data.Chart.Rules[0]; data.Source != "😀"+markup || rule.Then != ".Emit(Word)" || !strings.HasPrefix(rule.Place, "page_test.go:") {
		t.Errorf("the page holds %+v", data)
	}
	if svg := data.Chart.Diagram; strings.Contains(svg, "<img") || !strings.Contains(svg, "&lt;img") || !strings.Contains(svg, ">start</text>") {
		t.Errorf("the diagram is %s", svg)
	}

	page.Reset()
	if err := program.TraceHTML(&page, strings.Repeat("a", 1<<20+1)); !errors.Is(err, tree.ErrLimit) || page.Len() > 0 {
		t.Errorf("a long input gives %v and %d bytes", err, page.Len())
	}
}
