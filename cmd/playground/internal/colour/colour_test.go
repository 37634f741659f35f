package colour

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/lexer"
)

func TestMarkup(t *testing.T) {
	for src, want := range map[string]string{
		`<a b="c" :d="'e'"/>`:                         `1<a 2b 4"c" 3: 3d 4'e' 1/>`,
		"<script>let a = `b${ {c} }d` / 2</script>":   "1<script 1> 5let 4`b${ 4}d` 62 1</script 1>",
		`<script>f(/'/, a.if) // b</script>`:          `1<script 1> 3f 4/'/ 7// b 1</script 1>`,
		`<style>a:hover { top: 1px }</style><!--b-->`: `1<style 1> 1a 1: 1hover 2top 61px 1</style 1> 7<!-- 7b 7-->`,
	} {
		var got []string
		Brush(func(c Colour, start, end int) { got = append(got, fmt.Sprint(c)+src[start:end]) }).Markup(src, lexer.HTML)
		if got := strings.Join(got, " "); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", src, got, want)
		}
	}
}
