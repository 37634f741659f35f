package style_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
)

// compile returns the sheet with [x] for its attribute, or else each error as «culprit» message.
func compile(t *testing.T, c *style.Compiler, css string, opts style.Options) string {
	t.Helper()
	src := "<style>" + css + "</style>"
	sheet := style.Sheet{Source: src, Range: tree.Range{Start: int32(len("<style>")), End: int32(len("<style>") + len(css))}}
	opts.ID = "x"
	var out output.Buffer
	var errs, checked tree.ErrorList
	if err := errors.Join(c.Check(sheet, opts, &checked), c.Compile(&out, sheet, opts, &errs)); err != nil {
		t.Fatal(err)
	}
	if fmt.Sprint(errs.Diagnostics) != fmt.Sprint(checked.Diagnostics) {
		t.Errorf("%q: Compile finds %v, and Check %v", css, errs.Diagnostics, checked.Diagnostics)
	}
	got := strings.NewReplacer("data-v-", "", "\n", "").Replace(out.String())
	for _, d := range errs.Diagnostics {
		got += "«" + d.In(src) + "» " + d.Message
	}
	return got
}

var scoped = style.Options{Scoped: true}

func TestSelectors(t *testing.T) {
	var c style.Compiler
	for _, row := range [][2]string{
		{`a .b, #c > [d="e, f"]`, `a .b[x], #c > [d="e, f"][x]`},
		{`a:hover::before`, `a[x]:hover::before`},
		{`a :hover`, `a[x] :hover`},
		{`:root`, `[x]:root`},
		{`:hover.b`, `:hover.b[x]`},
		{`li:nth-child(2n + 1)`, `li[x]:nth-child(2n + 1)`},
		{`.a\:b, .\31 0 , a /* , */`, `.a\:b[x], .\31 0[x] , a[x] /* , */`},
		{`*, * a, *:hover, a *, a > *.b`, `[x], a[x], [x]:hover, a[x] *, a > *.b[x]`},
		{`svg|*, *|a`, `svg|*[x], *|a[x]`},
		{`&, > a, &:hover`, `&[x], > a[x], &[x]:hover`},

		{`:deep(a)`, `[x] a`},
		{`a:deep(b) c, a :deep(> b), a ::v-deep(b c)`, `a[x] b c, a[x] > b, a[x] b c`},
		{`a ::v-deep b, a::v-deep > b, ::v-deep b`, `a[x] b, a[x] > b, [x] b`},
		{`a >>> b, a /DEEP/ b, >>> b`, `a[x] b, a[x] b, [x] b`},
		{`* >>> a, * > :hover, ::v-deep >>> a`, `[x] a, [x]> :hover, [x]>>> a`},
		{`:deep(a, b) :deep(c)`, `[x] a :deep(c)`},
		{`a :slotted(b:hover) c, ::v-slotted(*)`, `a b[x-s]:hover c, [x-s]`},
		{`:slotted(a :deep(b))`, `a[x-s] b`},
		{`a :global(b c) d, ::v-global(e), f`, `b c, e, f[x]`},
		{`:DEEP(a), ::slotted(a)`, `[x]:DEEP(a), [x]::slotted(a)`},

		{`:is(a, b):hover, :where(a) b, a:is(b), :not(a)`, `:is(a[x], b[x]):hover, :where(a) b[x], a[x]:is(b), [x]:not(a)`},
		{`:is(:global(a), :slotted(b))`, `:is(a, b[x-s])`},
		{`:where(a :deep(b)) c, :not(:deep(a)) b`, `:where(a[x] b) c, :not([x] a) b`},
		{`a :has(:deep(b), c) d`, `a[x] :has( b, c) d`},
		{`:is(:deep(a), b)`, `:is([x] a, b[x])`},
		{`:is(:deep(a), b) c, d`, `:is([x] a) c, :is(b) c[x], d[x]`},
		{`:has(:deep(a), b):hover`, `:has([x] a):hover, [x]:has(b):hover`},
		{`:not(:deep(a), b) c`, `:not(:deep(a), b) c[x]`},
	} {
		if got := compile(t, &c, row[0]+"{}", scoped); got != row[1]+"{}" {
			t.Errorf("%s\n got %s\nwant %s{}", row[0], got, row[1])
		}
	}
}

func TestSheets(t *testing.T) {
	var c style.Compiler
	for _, row := range [][2]string{
		{"\uFEFF@import url(a;b);\r\n@media (x){a{b:c}}", "@import url(a;b);\r@media (x){a[x]{b:c}}"},
		{`a{content:"}";--b:{c:d};*e:f;g:progid:h(i);j:([)}`, `a[x]{content:"}";--b:{c:d};*e:f;g:progid:h(i);j:([)}`},
		{`a{b:c;d{e:f;}g:h;}`, `a{&[x] {b:c;g:h;}d[x]{e:f;}}`},
		{`a{--b:c;d{}}`, `a{&[x] {--b:c}d[x]{}}`},
		{`a{b:c;@media x{d:e}}`, `a[x]{b:c;@media x{d:e}}`},
		{`a{@media x{d:e}@apply f;g{}}`, `a{@media x{&[x] {d:e}}@apply f;g[x]{}}`},
		{`a :deep(b){c:d;e{f:g;h{}}}`, `a[x] b{c:d;e{& {f:g}h{}}}`},
		{`:not(a >>> :deep(b)){c{}}`, `:not(a :deep(b)){c[x]{}}`},
		{`:global(a){b:c;d{}}`, `a{&[x] {b:c}d[x]{}}`},
		{`a{animation:1s k k,j,k!important;-o-animation-name:j, k;--animation:k}@-o-keyframes k{to{}}`,
			`a[x]{animation:1s k-x k,j,k-x!important;-o-animation-name:j, k-x;--animation:k}@-o-keyframes k-x{to{}}`},
		{`@keyframes k-x{}a{animation:k-x}`, `@keyframes k-x{}a[x]{animation:k-x}`},
		{`a{b:v-bind(c) /*v-bind(d)*/ v-bind ('e.f(")")')}`, `a[x]{b:var(--x-c) /*v-bind(d)*/ var(--x-e\.f\(\"\)\"\))}`},
		{"a{b:v-bind(c\n+ é)}", `a[x]{b:var(--x-c\a \+\ é)}`},
		{`a{b:"</STYLE><!--<styles"}`, `a[x]{b:"\3c /STYLE>\3c !--<styles"}`},
	} {
		if got := compile(t, &c, row[0], scoped); got != row[1] {
			t.Errorf("%s\n got %s\nwant %s", row[0], got, row[1])
		}
	}
}

func TestUnscopedSheetChangesOnlyBindings(t *testing.T) {
	const css = `@keyframes k{}:deep(a)!{animation:k;b:%s;c{}}`
	if got, want := compile(t, new(style.Compiler), fmt.Sprintf(css, "v-bind(a)"), style.Options{Production: true}), fmt.Sprintf(css, "var(--v6c33755f)"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestProductionNames(t *testing.T) {
	for expression, want := range map[string]string{"color": "de08153e", "size": "v78516243", "e.f + é😀": "v1dbd18d2"} {
		if got := style.Variable("x", expression, true); got != want {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	var c style.Compiler
	for css, want := range map[string]string{
		"a { b { } ":          `«a {» this block is never closed`,
		"a{}}":                `«}» this "}" closes no block`,
		"a{b:c(d}":            `«(» this "(" is never closed`,
		"a{b:'c}":             `«'» this string is never closed`,
		"a{b:url(c}":          `«url(» this URL is never closed`,
		"a{} /* b":            `«/*» this comment is never closed`,
		"a{color red;}":       `«color red» "color red" is neither a declaration nor a rule`,
		"a{b c:d}":            `«b» "b" is neither`,
		"a{b:1px 2px\r\nc:d}": `«2px» a ";" is missing`,
		"a{b::c}":             `«:» a value cannot have a ":"`,
		"a{b;c:d e:f}":        `«b» "b" is neither a declaration nor a rule: it lacks a ":" and a value, or a block«d» a ";"`,
		"a{//b\nc:d}":         `«//b» CSS has no "//" comments`,
		"//b\na{}":            `«//» CSS has no "//" comments`,
		"@ a;":                `«@» "@" needs a name`,
		"{}":                  `«{» this block needs a selector`,
		"a,,b{}":              `«,» a selector is missing`,
		"a: b{}":              `«:» this ":" needs the name`,
		"a){}":                `«)» this ")" closes nothing`,
		"a!{}":                `«!» a selector cannot have "!"`,
		":global a{}":         `«:global» this needs a selector in parentheses`,
	} {
		if got := compile(t, &c, css, scoped); !strings.HasPrefix(got, want) {
			t.Errorf("%q\n got %s\nwant %s…", css, got, want)
		}
	}
}

func TestLongStatements(t *testing.T) {
	list := strings.Repeat("a, ", 2000)
	value := strings.Repeat("1 ", 2000)
	if got, want := compile(t, new(style.Compiler), list+"b{c:"+value+"}", scoped), strings.ReplaceAll(list, "a", "a[x]")+"b[x]{c:"+value+"}"; got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}

func TestLimits(t *testing.T) {
	var c style.Compiler
	for name, css := range map[string]string{
		"blocks":   strings.Repeat("a{", 10_001),
		"brackets": strings.Repeat(":is(", 1001) + strings.Repeat(")", 1001) + "{}",
		"forks":    ":is(:deep(a)" + strings.Repeat(",b", 1000) + ")" + strings.Repeat(" c", 1000) + "{}",
	} {
		opts := style.Options{Scoped: true, Limits: tree.Limits{MemoryBytes: 4 << 20}}
		if err := c.Compile(new(output.Buffer), style.Whole(css), opts, new(tree.ErrorList)); !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%s: got %v", name, err)
		}
		if got := compile(t, &c, "a{}", scoped); got != "a[x]{}" {
			t.Errorf("after %s: got %s", name, got)
		}
	}
}
