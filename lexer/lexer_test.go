package lexer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/lexer"
)

func TestTokens(t *testing.T) {
	var (
		html = lexer.Options{}
		sfc  = lexer.Options{Mode: lexer.SFC}
		vue2 = lexer.Options{Dialect: lexer.Vue2}
	)
	for _, c := range []struct {
		opts      lexer.Options
		src, want string
	}{
		{html, "\uFEFFa&lt;{{ b }}", "BOM(\uFEFF) Text(a) CharRef(&lt;) OpenDelimiter({{) Expression( b ) CloseDelimiter(}})"},
		{html, `<a b="c&amp;" v-d:e.f=g / h/>`, `StartTag(<a) Space( ) AttrName(b) Equals(=) Value("c) CharRef(&amp;) Value(") Space( ) ` +
			"DirectiveName(v-d) Colon(:) Argument(e) Dot(.) Modifier(f) Equals(=) Value(g) Space( ) Slash(/) Space( ) AttrName(h) SelfClose(/>)"},
		{html, "</ a b><!--c--><![CDATA[d]]><!e><?f>", "EndTag(</ a) Space( ) Dropped(b) TagClose(>) CommentOpen(<!--) CommentText(c) CommentClose(-->) " +
			"CDATAOpen(<![CDATA[) CDATAText(d) CDATAClose(]]>) Declaration(<!e>) Instruction(<?f>)"},

		// Feedback from the open elements, which an implied close ends too.
		{html, "<a><b v-pre>{{c}}</a>{{d}}", "StartTag(<a) TagClose(>) StartTag(<b) Space( ) DirectiveName(v-pre) TagClose(>) Text({{c}}) " +
			"EndTag(</a) TagClose(>) OpenDelimiter({{) Expression(d) CloseDelimiter(}})"},
		{html, "<a><svg><style><g></a><style><g>", "StartTag(<a) TagClose(>) StartTag(<svg) TagClose(>) StartTag(<style) TagClose(>) StartTag(<g) TagClose(>) " +
			"EndTag(</a) TagClose(>) StartTag(<style) TagClose(>) Text(<g>)"},
		{html, "<math><title><b>", "StartTag(<math) TagClose(>) StartTag(<title) TagClose(>) StartTag(<b) TagClose(>)"},
		{html, "<br v-pre>{{a}}", "StartTag(<br) Space( ) DirectiveName(v-pre) TagClose(>) OpenDelimiter({{) Expression(a) CloseDelimiter(}})"},
		{sfc, "<template lang=pug><b></template>", "StartTag(<template) Space( ) AttrName(lang) Equals(=) Value(pug) TagClose(>) Text(<b>) EndTag(</template) TagClose(>)"},
		{lexer.Options{Mode: lexer.Base}, "<style><g>", "StartTag(<style) TagClose(>) StartTag(<g) TagClose(>)"},

		{vue2, `<a :b.c="d">{{e}}</a> `, `StartTag(<a) Space( ) AttrName(:b.c) Equals(=) Value("d") TagClose(>) Text({{e}}) EndTag(</a) TagClose(>) Space( )`},
	} {
		var got []string
		for token := range lexer.Tokens(c.src, c.opts) {
			got = append(got, fmt.Sprintf("%s(%s)", token.Kind, token.In(c.src)))
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.src, got, c.want)
		}
	}
}

func TestTokensAllocateNothing(t *testing.T) {
	src := strings.Repeat(`<p a="b" :c="d">e &amp; {{ f }}<svg/></p>`, 500)
	for _, dialect := range []lexer.Dialect{lexer.Vue3, lexer.Vue2} {
		end := int32(0)
		allocations := testing.AllocsPerRun(3, func() {
			for token := range lexer.Tokens(src, lexer.Options{Dialect: dialect}) {
				end = token.End
			}
		})
		if allocations != 0 || int(end) != len(src) {
			t.Errorf("dialect %d: %v allocations, and the tokens end at %d", dialect, allocations, end)
		}
	}
}

func ExampleTokens() {
	src := `<a @click="go">{{ n }}</a>`
	for token := range lexer.Tokens(src, lexer.Options{}) {
		fmt.Printf("%s %q\n", token.Kind, token.In(src))
	}
	// Output:
	// StartTag "<a"
	// Space " "
	// DirectiveName "@"
	// Argument "click"
	// Equals "="
	// Value "\"go\""
	// TagClose ">"
	// OpenDelimiter "{{"
	// Expression " n "
	// CloseDelimiter "}}"
	// EndTag "</a"
	// TagClose ">"
}

func TestMemoryIsBounded(t *testing.T) {
	for name, c := range map[string]struct {
		src  string
		opts lexer.Options
	}{
		"one tag":       {"<b/><p" + strings.Repeat(" a", 3<<20) + ">", lexer.Options{}},
		"in Vue 2":      {"<b/><p" + strings.Repeat(" a", 3<<20) + ">", lexer.Options{Dialect: lexer.Vue2}},
		"open elements": {strings.Repeat("<a>", 3<<20) + "<svg>", lexer.Options{}},
	} {
		var last lexer.Token
		for token := range lexer.Tokens(c.src, c.opts) {
			if token.Start != last.End || last.Kind == lexer.TooLarge && last.End > 0 {
				t.Fatalf("%s: %v follows %v", name, token, last)
			}
			last = token
		}
		if last.Kind != lexer.TooLarge || int(last.End) != len(c.src) {
			t.Errorf("%s: the last token is %v", name, last)
		}
	}
}
