package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// expectStepperFits checks what can be seen of the stepper on a laptop, a tablet and a phone.
func (v visit) expectStepperFits(name string) {
	const isWhole = "(e => e.scrollWidth <= e.clientWidth)"
	for _, size := range [][2]int{{1280, 720}, {1024, 768}, {390, 664}, {1440, 860}} {
		v.Emulate(size[0], size[1], "light")
		v.Expect(isWhole+"(document.documentElement)", "true")
		if size[0] > 1000 {
			v.Expect(isWhole+`(find("#diagram"))`, "true")
		}
		v.Expect(`[...document.querySelectorAll("#rules, #rules li, #rules code")].every(`+isWhole+")", "true")
		v.Expect(`find("#stack").getBoundingClientRect().bottom - find("#source").getBoundingClientRect().top < innerHeight`, "true")
		v.Expect(`(box => box.left >= 0 && box.right <= innerWidth)(find("#stack .innermost").getBoundingClientRect())`, "true")
		v.Expect(`(box => document.elementFromPoint(box.left, box.top))(find("#source .pointer").getBoundingClientRect())?.tagName`, "TEXTAREA")
		v.shoot(fmt.Sprint(name, "-", size[0]))
	}
}

func (v visit) playing(*testing.T) {
	v.enter("<template>" + strings.Repeat("<p>a</p>", 1000) + "</template>")
	v.Click("#first")
	v.Expect(`location.hash.includes("step=0&")`, "true")
	v.Click("#play")
	v.Expect(`Number(new URLSearchParams(location.hash.slice(1)).get("step")) > 3 && find("#play").ariaPressed`, "true")
	v.Click("#play")
}

func (v visit) clickOnPointer(*testing.T) {
	v.enter("<template><p>a</p></template>")
	v.Click("#first")
	v.Drag(`find("#source .pointer")`, holding("#source .copy span", "</p"))
	v.Expect(`find("#source .pointer").nextSibling.textContent`, "</p")
	v.Eval(`find("#slider").focus()`)
	count := v.Eval(`find("#count").textContent`)
	v.Drag(`find("#source .pointer")`, `find("#source .pointer")`)
	v.ExpectText("#count", count)
	v.Press(input.Digit7)
	v.expectSource("<template><p>a7</p></template>")
}
