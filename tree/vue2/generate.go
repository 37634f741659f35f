package vue2

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/vuelex/vuelex/tree"
)

// The work that is not linear in the input is counted against a budget. Its
// unit is a byte that is read or moved again; one that is repeated costs more,
// as it takes memory too.
const (
	baseBudget    = 64 << 20
	budgetPerByte = 64
	repeatCost    = 8
)

// generator writes all code into one buffer. Code that belongs elsewhere, such
// as a static render function, is written at the end and then cut off.
type generator struct {
	*reporter
	code
	unit
	around  []context // the elements whose content is being written
	budget  int64
	refusal error

	// These hold what the directives of one element add to it.
	props    []Binding
	handlers []Handler

	firstAround [12]context
}

// unit is the state of one template. An inline template is a unit of its own.
type unit struct {
	statics  []string
	onces    int
	verbatim bool // in a static root with v-pre, where <template> is an element like any other
}

// context is an element and what it passes down to its descendants.
type context struct {
	el          *Element
	loop        *Element // the nearest with v-for
	pre         bool
	scoped      bool // a v-for or a slot's parameters bind names here
	conditional bool // there is a v-if here or above
}

// wrapping is the set of constructs that have been written around an element.
type wrapping uint8

const (
	inStatic wrapping = 1 << iota
	inOnce
	inFor
	inIf
)

// generate compiles root, whose template has about size bytes.
func generate(root *Root, r *reporter, size int) (*Result, error) {
	r.tips = slices.Clip(r.tips) // they are the Root's
	g := &generator{reporter: r, code: make(code, 0, 128+size+size/8), budget: baseBudget + budgetPerByte*int64(len(root.Source))}
	g.around = g.firstAround[:0]
	g.render(root.Element)
	if g.refusal != nil {
		return nil, g.refusal
	}
	render := unsafe.String(unsafe.SliceData(g.code), len(g.code)) // nothing writes to the buffer again
	return &Result{Root: root, Render: render, StaticRenderFns: g.statics, Tips: g.tips}, g.err()
}

// spend reports whether the budget allows more work for el.
func (g *generator) spend(el *Element, bytes, cost int) bool {
	if g.budget -= int64(bytes) * int64(cost); g.budget < 0 && g.refusal == nil {
		g.refusal = fmt.Errorf("%w: the code for the element at byte %d grows with the square of the template's size", tree.ErrLimit, el.Start)
	}
	return g.refusal == nil
}

// cut removes the code from an offset on, and returns it.
func (g *generator) cut(from int) string {
	tail := string(g.code[from:])
	g.code = g.code[:from]
	return tail
}

// outer returns the context of el's parent. That is the innermost one, but for
// an else branch inside a SlotWrapper.
func (g *generator) outer(el *Element) context {
	for i := len(g.around) - 1; i >= 0; i-- {
		if g.around[i].el == el.Parent {
			return g.around[i]
		}
	}
	return context{}
}

// enter starts el's content, and returns whether v-pre applies to it.
func (g *generator) enter(el *Element) (pre bool) {
	c := g.outer(el)
	c.el, c.pre = el, c.pre || el.Pre
	if el.loops() {
		c.loop = el
	}
	c.scoped = c.scoped || el.loops() || el.SlotScope != "" && el.SlotScope != EmptySlotScope
	c.conditional = c.conditional || el.Branches != nil
	g.around = append(g.around, c)
	return c.pre
}

func (g *generator) leave() { g.around = g.around[:len(g.around)-1] }

func (g *generator) render(root *Element) {
	g.add("with(this){return ")
	switch {
	case root == nil:
		g.add(`_c("div")`)
	case root.Tag == "script":
		g.add("null")
	default:
		g.element(root, 0)
	}
	g.add("}")
}

// element writes the outermost construct that el still lacks.
func (g *generator) element(el *Element, done wrapping) {
	switch {
	case g.refusal != nil:
	case el.StaticRoot && done&inStatic == 0:
		g.static(el, done)
	case el.Once && done&inOnce == 0:
		g.once(el, done)
	case el.loops() && done&inFor == 0:
		g.openLoop(el)
		g.element(el, done|inFor)
		g.add("})")
	case el.Branches != nil && done&inIf == 0:
		g.chain(el, done, (*generator).branch, "_e()")
	default:
		g.bare(el)
	}
}

func (g *generator) static(el *Element, done wrapping) {
	start, verbatim := len(g.code), g.verbatim
	g.verbatim = verbatim || el.Pre || g.outer(el).pre
	g.add("with(this){return ")
	g.element(el, done|inStatic)
	g.add("}")
	g.verbatim = verbatim
	g.statics = append(g.statics, g.cut(start))
	g.add("_m(")
	g.number(len(g.statics) - 1)
	if el.StaticInFor {
		g.add(",true")
	}
	g.add(")")
}

func (g *generator) once(el *Element, done wrapping) {
	done |= inOnce
	switch loop := g.outer(el).loop; {
	case el.Branches != nil && done&inIf == 0:
		g.chain(el, done, (*generator).branch, "_e()")
	case !el.StaticInFor:
		g.static(el, done)
	case loop == nil || loop.Key == "":
		g.report(OnceInUnkeyedLoop, atAttr(el, el.Attr("v-once")), "v-once has no effect unless the v-for around it has a key")
		g.element(el, done)
	case g.spend(el, len(loop.Key), repeatCost):
		g.add("_o(")
		g.element(el, done)
		g.add(",")
		g.number(g.onces)
		g.onces++
		g.join(",", loop.Key, ")")
	}
}

// chain writes a v-if chain as conditional expressions, each branch with write.
func (g *generator) chain(head *Element, done wrapping, write func(*generator, *Element, wrapping), otherwise string) {
	done |= inIf
	for _, branch := range head.Branches {
		if branch.Condition == "" {
			write(g, branch.Element, done)
			return
		}
		g.join("(", branch.Condition, ")?")
		write(g, branch.Element, done)
		g.add(":")
		done = 0 // it was the head's
	}
	g.add(otherwise)
}

func (g *generator) branch(el *Element, done wrapping) {
	if el.Once {
		g.once(el, done)
	} else {
		g.element(el, done)
	}
}

func (g *generator) openLoop(el *Element) {
	if el.Key == "" && el.Tag != "slot" && isComponent(el) {
		g.tip(UnkeyedComponentLoop, tagRange(el), "<%s> is repeated without a key, so its state does not follow the items", el.Tag)
	}
	g.join("_l((", el.For.Source, "),function(", el.For.Alias)
	for _, name := range el.For.Iterators {
		if name != "" {
			g.join(",", name)
		}
	}
	g.add("){return ")
}

func isComponent(el *Element) bool { return el.Component != "" || !isReserved(el.Tag) }

// bare writes an element without what wraps it.
func (g *generator) bare(el *Element) {
	pre := g.enter(el)
	switch {
	case el.Tag == "template" && el.SlotTarget == "" && !g.verbatim:
		g.childrenOr(el, "void 0")
	case el.Tag == "slot":
		g.slotOutlet(el)
	case el.Component != "":
		g.dynamicComponent(el, pre)
	default:
		g.join("_c('", el.Tag, "'")
		if !el.Plain || pre && isComponent(el) {
			g.add(",")
			g.data(el, pre)
		}
		g.childrenArgument(el)
		g.add(")")
	}
	g.leave()
}

func (g *generator) dynamicComponent(el *Element, pre bool) {
	g.join("_c(", el.Component, ",")
	if el.ScopedSlots == nil {
		g.data(el, pre)
		g.childrenArgument(el)
	} else {
		// Here Vue numbers the static parts of the children before those of the slots.
		start := len(g.code)
		g.childrenArgument(el)
		if g.spend(el, len(g.code)-start, 1) {
			children := g.cut(start)
			g.data(el, pre)
			g.add(children)
		}
	}
	g.add(")")
}

// childrenArgument writes the children, and how much the runtime has to flatten them.
func (g *generator) childrenArgument(el *Element) {
	if len(el.Children) == 0 || el.InlineTemplate {
		return
	}
	g.add(",")
	g.children(el)
	if loop := soleLoop(el); loop == nil {
		g.add(flattening(el.Children))
	} else if isComponent(loop) {
		g.add(",1")
	} else {
		g.add(",0")
	}
}

// soleLoop returns el's only child if that is a loop whose array can serve as the children.
func soleLoop(el *Element) *Element {
	if len(el.Children) == 1 {
		if child, ok := el.Children[0].(*Element); ok && child.loops() && child.Tag != "template" && child.Tag != "slot" {
			return child
		}
	}
	return nil
}

// flattening is ",2" if a child may render nested arrays, and ",1" if it may render one array.
func flattening(children []Node) string {
	nests := func(el *Element) bool { return el.For != nil || el.Tag == "template" || el.Tag == "slot" }
	component := false
	for _, child := range children {
		el, ok := child.(*Element)
		if !ok {
			continue
		}
		if nests(el) {
			return ",2"
		}
		component = component || isComponent(el)
		for _, branch := range el.elseBranches() {
			if nests(branch.Element) {
				return ",2"
			}
			component = component || isComponent(branch.Element)
		}
	}
	if component {
		return ",1"
	}
	return ""
}

func (g *generator) childrenOr(el *Element, none string) {
	if len(el.Children) == 0 {
		g.add(none)
	} else {
		g.children(el)
	}
}

func (g *generator) children(el *Element) {
	if loop := soleLoop(el); loop != nil {
		g.element(loop, 0)
		return
	}
	g.add("[")
	for _, child := range el.Children {
		switch child := child.(type) {
		case *Element:
			g.element(child, 0)
			g.add(",")
		case *Text:
			g.text(child.Content)
		case *DynamicText:
			g.join("_v(", child.Expression, "),")
		case *Comment:
			g.add("_e(")
			g.quote(child.Content)
			g.add("),")
		}
	}
	g.closeList("]")
}

func (g *generator) text(content string) {
	if content == " " {
		g.add(`_v(" "),`)
		return
	}
	g.add("_v(")
	start := len(g.code)
	g.quote(content)
	g.escapeSeparators(start)
	g.add("),")
}
