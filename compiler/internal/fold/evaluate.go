package fold

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/vuelex/vuelex/tree/js"
)

// maxDepth bounds the recursion, and the time that joining texts at each level takes. Deeper code is left to run.
const maxDepth = 100

// Evaluate returns the value of an expression, if it has only literals, operators and undefined, NaN or Infinity.
func Evaluate(n js.Node) (v Value, ok bool) {
	var e evaluator
	v = e.value(n)
	return v, !e.failed
}

// evaluator goes on after it has failed, with undefined, so that no caller needs to check.
type evaluator struct {
	depth  int
	failed bool
}

func (e *evaluator) fail() Value {
	e.failed = true
	return Value{}
}

func (e *evaluator) value(n js.Node) (v Value) {
	if e.failed || e.depth == maxDepth {
		return e.fail()
	}
	e.depth++
	switch n := n.(type) {
	case *js.Literal:
		v = e.literal(n)
	case *js.Ident:
		v = e.global(n.Name)
	case *js.Template:
		v = e.template(n)
	case *js.Array:
		v.kind = array
		for _, item := range n.Elements {
			v.items = append(v.items, e.value(item))
		}
	case *js.Object:
		v = e.object(n)
	case *js.Paren:
		v = e.value(n.X)
	case *js.Unary:
		v = e.unary(n.Op, e.value(n.X))
	case *js.Binary:
		v = e.binary(n.Op, e.value(n.X), e.value(n.Y))
	case *js.Conditional:
		v = e.value(n.Then)
		if !e.value(n.Test).Truthy() {
			v = e.value(n.Else)
		}
	default:
		e.fail()
	}
	e.depth--
	return v
}

func (e *evaluator) literal(n *js.Literal) Value {
	switch n.Kind {
	case js.Null:
		return Value{kind: null}
	case js.Boolean:
		return booleanOf(n.Raw == "true")
	case js.String:
		return e.text(n.Value())
	case js.Number:
		if value := parseNumber(strings.ReplaceAll(n.Raw, "_", "")); !math.IsNaN(value) {
			return numberOf(value)
		}
	}
	return e.fail()
}

// text fails on what may have been half of a surrogate pair, which Go's strings cannot hold.
func (e *evaluator) text(s string) Value {
	if strings.ContainsRune(s, utf8.RuneError) {
		return e.fail()
	}
	return textOf(s)
}

func (e *evaluator) global(name string) Value {
	switch name {
	case "undefined":
		return Value{}
	case "NaN":
		return numberOf(math.NaN())
	case "Infinity":
		return numberOf(math.Inf(1))
	}
	return e.fail()
}

func (e *evaluator) template(n *js.Template) Value {
	if n.Tag != nil {
		return e.fail()
	}
	var b strings.Builder
	for i, part := range n.Texts {
		b.WriteString(part.Value())
		if i < len(n.Exprs) {
			b.WriteString(e.value(n.Exprs[i]).String())
		}
	}
	return e.text(b.String())
}

func (e *evaluator) object(n *js.Object) Value {
	keys, values := make([]string, len(n.Properties)), make([]Value, len(n.Properties))
	for i, member := range n.Properties {
		property, ok := member.(*js.Property)
		if !ok {
			return e.fail()
		}
		// The last three would change how the object itself behaves.
		if keys[i], ok = property.Name(); !ok || keys[i] == "__proto__" || keys[i] == "toString" || keys[i] == "__v_isRef" {
			return e.fail()
		}
		values[i] = e.value(property.Value)
	}
	return objectOf(keys, values)
}

func (e *evaluator) unary(op string, x Value) Value {
	switch op {
	case "!":
		return booleanOf(!x.Truthy())
	case "+":
		return numberOf(x.toNumber())
	case "-":
		return numberOf(-x.toNumber())
	case "~":
		return numberOf(float64(^x.toInt32()))
	case "void":
		return Value{}
	case "typeof":
		return textOf([...]string{"undefined", "object", "boolean", "number", "string", "object", "object"}[x.kind])
	}
	return e.fail()
}

func (e *evaluator) binary(op string, x, y Value) Value {
	either := func(first bool) Value {
		if first {
			return x
		}
		return y
	}
	switch op {
	case "&&":
		return either(!x.Truthy())
	case "||":
		return either(x.Truthy())
	case "??":
		return either(!x.IsNothing())
	case "===", "!==", "==", "!=":
		return booleanOf(equal(x, y, len(op) == 3) == (op[0] == '='))
	case "<", ">", "<=", ">=":
		return booleanOf(ordered(op, x.primitive(), y.primitive()))
	case "&", "|", "^", "<<", ">>", ">>>":
		return numberOf(bitwise(op, x.toInt32(), y.toInt32()))
	}
	x, y = x.primitive(), y.primitive()
	if op == "+" && (x.kind == text || y.kind == text) {
		return textOf(x.String() + y.String())
	}
	return e.arithmetic(op, x.toNumber(), y.toNumber())
}

func (e *evaluator) arithmetic(op string, x, y float64) Value {
	switch op {
	case "+":
		return numberOf(x + y)
	case "-":
		return numberOf(x - y)
	case "*":
		return numberOf(x * y)
	case "/":
		return numberOf(x / y)
	case "%":
		return numberOf(math.Mod(x, y))
	case "**":
		// Engines round other powers in their own ways.
		if power := math.Pow(x, y); x == math.Trunc(x) && y == math.Trunc(y) && 0 <= y && y < 1<<10 && math.Abs(power) <= 1<<53 {
			return numberOf(power)
		}
	}
	return e.fail()
}

func bitwise(op string, x, y int32) float64 {
	switch op {
	case "&":
		return float64(x & y)
	case "|":
		return float64(x | y)
	case "^":
		return float64(x ^ y)
	case "<<":
		return float64(x << (y & 31))
	case ">>":
		return float64(x >> (y & 31))
	}
	return float64(uint32(x) >> (y & 31))
}

func equal(x, y Value, strict bool) bool {
	switch {
	case x.kind >= array && y.kind >= array: // each literal makes a new one
		return false
	case x.kind == y.kind:
		return x.number == y.number && x.text == y.text
	case strict:
		return false
	case x.IsNothing() || y.IsNothing():
		return x.IsNothing() && y.IsNothing()
	case x.kind >= array || y.kind >= array:
		return equal(x.primitive(), y.primitive(), false)
	}
	return x.toNumber() == y.toNumber()
}

func ordered(op string, x, y Value) bool {
	a, b := x.toNumber(), y.toNumber()
	if x.kind == text && y.kind == text {
		a, b = float64(slices.Compare(utf16.Encode([]rune(x.text)), utf16.Encode([]rune(y.text)))), 0
	}
	if op[0] == '>' {
		a, b = b, a
	}
	return a < b || len(op) == 2 && a == b
}
