package fuzz

import (
	"strings"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/tree"
)

// Styles generates an Input that is a component with one style without errors, which is mostly scoped.
func Styles() gopter.Gen {
	return fromChoices(func(c choices) Input {
		in := Input{Options: tree.Options{Mode: tree.SFC}, origin: &origin{choices: c}}
		scoped := c.pick(" scoped", " scoped", " scoped", "")
		sheet := c.rule(2)
		for range c.below(3) {
			sheet += c.pick("\n", "", "\r\n/* } */\r\n") + c.rule(2)
		}
		in.Source = "<template/><style" + scoped + ">" + sheet + "</style>"
		return in
	})
}

func (c *choices) rule(depth int) string {
	if c.oneIn(8) {
		return c.pick("@keyframes spin { from { top: 0 } 50% { top: v-bind(a) } }", "@-webkit-keyframes fade{to{top:0}}", "@import url(a;b);", "@layer a, b;")
	}
	head := c.selectors(2)
	if c.oneIn(5) {
		head = c.pick("@media (min-width: 1px)", "@supports (top: 0)", "@layer a", "@scope (.a) to (.b)", "@container (width > 1px)")
	}
	var parts []string
	for range c.below(4) {
		if depth > 0 && c.oneIn(3) {
			parts = append(parts, c.rule(depth-1))
		} else {
			parts = append(parts, c.pick("top: 0;", "color:red !important;", "left: calc(v-bind('a.b * (2)') + 1px);", "top: v-bind(名);",
				"animation: 1s spin, fade 2s;", "-o-animation-name: spin, other;", `content: "}<!--";`, "--a: { b: c };", "/* { */", "*zoom: 1;"))
		}
	}
	return head + c.pick(" {", "{") + strings.Join(parts, c.pick(" ", "\n", "")) + "}"
}

func (c *choices) selectors(depth int) string {
	list := c.compound(depth)
	for range c.below(3) {
		list += c.pick(" ", ", ", " > ", "+", " ~ ", "\n", " >>> ", " ::v-deep ") + c.compound(depth)
	}
	return list
}

func (c *choices) compound(depth int) string {
	simple := c.word(`a .b #c * & &.d [e="f,g"] .h\:i .名 a:hover :root p::before li:nth-child(2n+1) *.j`)
	if depth == 0 || !c.oneIn(3) {
		return simple
	}
	return c.pick("", simple) + c.word(":deep :is :where :not :has :slotted :global ::v-deep ::v-slotted ::v-global") + "(" + c.selectors(depth-1) + ")"
}
