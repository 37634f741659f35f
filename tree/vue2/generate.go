package vue2

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

// The work that is not linear in the input is counted against an allowance. Its
// unit is a byte that is read or moved again; one that is repeated costs more,
// as it takes memory too.
const (
	baseAllowance    = 64 << 20
	allowancePerByte = 64
	repeatCost       = 8
)

// generator writes render functions. Each of its writers appends to the code
// that it is given. Code that belongs elsewhere is written at the end, and then moved.
type generator struct {
	*reporter
	syntax    *syntax2.Reader
	allowance int64

	out     code  // the buffer of the last call
	statics code  // the static render functions, one after another
	ends    []int // of each in statics
	unit

	additions additions

	sourceSize int
	gauge      budget.Gauge[byte] // for out and statics
}

// unit is the state of one template. An inline template is a unit of its own.
type unit struct {
	firstStatic int // in ends
	onces       int
}

// context is what an element inherits from those around it.
type context struct {
	loop *Element // the nearest with v-for
	has  inherited
}

type inherited uint8

const (
	inPre         inherited = 1 << iota // v-pre applies
	inStaticPre                         // in a static root with v-pre, where <template> is an element like any other
	inCondition                         // there is a v-if above
	inScope                             // a v-for or a slot's parameters bind names
	parentInScope                       // the parent's own context has inScope
)

// inside returns the context of el's content, where c is el's own.
func (c context) inside(el *Element) context {
	if c.has &^= parentInScope; c.has&inScope != 0 {
		c.has |= parentInScope
	}
	if el.loops() {
		c.loop, c.has = el, c.has|inScope
	}
	if el.SlotScope != "" && el.SlotScope != EmptySlotScope {
		c.has |= inScope
	}
	if el.Branches != nil {
		c.has |= inCondition
	}
	if el.Pre {
		c.has |= inPre
	}
	return c
}

// generate compiles root. It gives nil for a refusal.
func (g *generator) generate(root *Root) *Result {
	g.warnings.Warnings = slices.Clip(g.warnings.Warnings) // they are the Root's
	g.allowance = baseAllowance + allowancePerByte*int64(len(root.Source))
	g.statics, g.ends, g.unit = g.statics[:0], g.ends[:0], unit{}
	g.sourceSize = len(root.Source)
	g.gauge.Start(g.account)
	g.additions.gauge.Start(g.account)
	g.out = g.function(g.out[:0], root.Element, context{})
	if g.refusal != nil {
		return nil
	}
	g.gauge.Reach(len(g.out) + len(g.statics))
	budget.SpendOn[string](g.account, 2*len(g.ends))

	result, statics := &Result{Root: root, Render: g.out.take(), WarningList: g.warnings}, g.statics.take()
	if len(g.ends) > 0 {
		result.StaticRenderFns = make([]string, len(g.ends))
		for i, end := range g.ends {
			result.StaticRenderFns[i] = statics[g.staticStart(i):end]
		}
	}
	return result
}

// largeCode is the size from which a buffer is grown with care, and given away in place of a copy.
const largeCode = 1 << 20

// take returns the code as a string that is the caller's.
func (c *code) take() string {
	buffer := *c
	if len(buffer) < largeCode {
		return string(buffer)
	}
	*c = nil
	return unsafe.String(unsafe.SliceData(buffer), len(buffer))
}

// roomFor counts the code so far. A large buffer that is nearly full grows toward
// the size that the source before an offset predicts, as append would copy it many more times.
func (g *generator) roomFor(out code, offset int32) code {
	size := len(out)
	g.gauge.Reach(size + len(g.statics))
	if size < largeCode || cap(out)-size > largeCode/16 {
		return out
	}
	toCome := float64(g.sourceSize)/float64(offset+1) - 1
	most := max(size, g.limits.WithDefaults().MemoryBytes/8) // as the prediction may be wrong
	return append(make(code, 0, size+int(min(float64(size)*(max(toCome, 0)+0.125), float64(most)))), out...)
}

func (g *generator) staticStart(i int) int {
	if i == 0 {
		return 0
	}
	return g.ends[i-1]
}

// repeat reports whether the allowance covers more work for el.
func (g *generator) repeat(el *Element, bytes, cost int) bool {
	if g.allowance -= int64(bytes) * int64(cost); g.allowance < 0 && g.refusal == nil {
		g.refuse(&message.OffsetError{Offset: el.Start, Err: fmt.Errorf("%w: the code grows with the square of the template's size", tree.ErrLimit)})
	}
	return g.refusal == nil
}

const functionStart, functionEnd = "with(this){return ", "}"

// function writes the body of a render function.
func (g *generator) function(out code, root *Element, c context) code {
	switch out = out.add(functionStart); {
	case root == nil:
		out = out.add(`_c("div")`)
	case root.Tag == "script":
		out = out.add("null")
	default:
		out = g.element(out, root, c)
	}
	return out.add(functionEnd)
}

func (g *generator) element(out code, el *Element, c context) code {
	if g.refusal != nil {
		return out
	}
	out = g.roomFor(out, el.Start)
	if el.Branches == nil && el.For == nil && !el.StaticRoot && !el.Once {
		return g.vnode(out, el, c)
	}
	return g.wrapped(out, el, c, wrappersOf(el, c))
}

// vnode writes what an element renders, without its wrappers.
func (g *generator) vnode(out code, el *Element, c context) code {
	inside := c.inside(el)
	switch {
	case el.Tag == "template" && el.SlotTarget == "" && c.has&inStaticPre == 0:
		return g.content(out, el, inside, "void 0")
	case el.Tag == "slot":
		return g.outlet(out, el, inside)
	case el.Component == "":
		out = out.add("_c('").add(el.Tag).add("'")
		if !el.Plain || inside.has&inPre != 0 && isComponent(el) {
			out = g.data(out.add(","), el, inside)
		}
		return g.childrenArgument(out, el, inside).add(")")
	}

	out = out.add("_c(").add(el.Component).add(",")
	if el.ScopedSlots == nil {
		return g.childrenArgument(g.data(out, el, inside), el, inside).add(")")
	}
	// Here Vue numbers the static parts of the children before those of the slots.
	start := len(out)
	if out = g.childrenArgument(out, el, inside); !g.repeat(el, len(out)-start, 1) {
		return out
	}
	children := string(out[start:])
	return g.data(out[:start], el, inside).add(children).add(")")
}

func isComponent(el *Element) bool { return el.Component != "" || !isReserved(el.Tag) }

// childrenArgument writes the children, and how much the runtime has to flatten them.
func (g *generator) childrenArgument(out code, el *Element, inside context) code {
	if len(el.Children) == 0 || el.InlineTemplate {
		return out
	}
	out = g.content(out.add(","), el, inside, "")
	switch loop := soleLoop(el); {
	case loop == nil:
		return out.add(flattening(el.Children))
	case isComponent(loop):
		return out.add(",1")
	}
	return out.add(",0")
}

// soleLoop returns el's only child if that is a loop whose array can serve as the children.
func soleLoop(el *Element) *Element {
	if len(el.Children) == 1 {
		if child, ok := el.Children[0].(*Element); ok && child.loops() && !isFragment(child) {
			return child
		}
	}
	return nil
}

// flattening is ",2" if a child may render nested arrays, and ",1" if it may render one array.
func flattening(children []Node) string {
	level := ""
	for _, child := range children {
		el, _ := child.(*Element)
		if el == nil {
			continue
		}
		for rest := el.elseBranches(); ; el, rest = rest[0].Element, rest[1:] {
			if el.For != nil || isFragment(el) {
				return ",2"
			}
			if level == "" && isComponent(el) {
				level = ",1"
			}
			if len(rest) == 0 {
				break
			}
		}
	}
	return level
}

// content writes el's children as an array, or else none.
func (g *generator) content(out code, el *Element, inside context, none string) code {
	if len(el.Children) == 0 {
		return out.add(none)
	}
	if loop := soleLoop(el); loop != nil {
		return g.element(out, loop, inside)
	}
	out = out.add("[")
	for _, child := range el.Children {
		if len(out) >= largeCode {
			out = g.roomFor(out, child.Span().Start)
		}
		switch child := child.(type) {
		case *Element:
			out = g.element(out, child, inside).add(",")
		case *Text:
			if child.Content == " " {
				out = out.add(`_v(" "),`)
			} else {
				out = out.add("_v(").text(child.Content).add("),")
			}
		case *DynamicText:
			out = out.add("_v(").add(child.Expression).add("),")
		case *Comment:
			out = out.add("_e(").quote(child.Content).add("),")
		}
	}
	return out.endList().add("]")
}
