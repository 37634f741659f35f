package vue2

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

// listeners writes the fields "on" and "nativeOn".
func (g *generator) listeners(out code, handlers []Handler) code {
	own := ownCount(handlers)
	if own > 0 {
		out = g.events(out.add("on:"), handlers[:own]).add(",")
	}
	if own < len(handlers) {
		out = g.events(out.add("nativeOn:"), handlers[own:]).add(",")
	}
	return out
}

// byEvent yields each run of handlers that share an event.
func byEvent(handlers []Handler) iter.Seq[[]Handler] {
	return func(yield func([]Handler) bool) {
		for start, end := 0, 1; start < len(handlers); end++ {
			if end < len(handlers) && handlers[end].Event == handlers[start].Event {
				continue
			}
			if !yield(handlers[start:end]) {
				return
			}
			start = end
		}
	}
}

// events writes handlers as an object literal, and those with dynamic names as a list beside it.
func (g *generator) events(out code, handlers []Handler) code {
	start := len(out)
	out = out.add("{")
	var dynamic []*Handler
	for group := range byEvent(handlers) {
		switch first := &group[0]; {
		case len(group) > 1: // Vue then takes the name for static, whatever it is
			out = out.name(first.Event).add(":[")
			for i := range group {
				out = g.listener(out, &group[i]).add(",")
			}
			out = out.endList().add("],")
		case first.Dynamic:
			dynamic = append(dynamic, first)
		default:
			out = g.listener(out.name(first.Event).add(":"), first).add(",")
		}
	}
	out = out.endList().add("}")
	if dynamic == nil {
		return out
	}
	out = slices.Insert(out, start, []byte("_d(")...).add(",[")
	for _, h := range dynamic {
		out = g.listener(out.add(h.Event).add(","), h).add(",")
	}
	return out.endList().add("])")
}

// bodies has, for each form of handler, what goes around it in the body of a listener.
var bodies = [...]struct{ before, after string }{
	syntax2.Statements: {},
	syntax2.Call:       {"return ", ""},
	syntax2.Path:       {"return ", ".apply(null, arguments)"},
	syntax2.Function:   {"return (", ").apply(null, arguments)"},
}

// listener writes the function that an event calls.
func (g *generator) listener(out code, h *Handler) code {
	form := g.syntax.Handler(h.Value)
	if h.Modifiers == nil && (form == syntax2.Path || form == syntax2.Function) {
		return out.add(h.Value)
	}
	out = out.add("function($event){")
	if len(h.Modifiers) > 0 {
		out = out.keyTest(h.Modifiers).guards(h.Modifiers)
	}
	return out.add(bodies[form].before).add(h.Value).add(bodies[form].after).add("}")
}

// eventModifier is what a modifier means when its event fires. Any that is not listed names a key.
type eventModifier struct {
	guard        string // code that runs before the handler
	codes, names string // for a key, the values of keyCode and of key, as JavaScript
}

const otherButton = "if('button' in $event && $event.button !== "

var eventModifiers = map[string]eventModifier{
	"stop":    {guard: "$event.stopPropagation();"},
	"prevent": {guard: "$event.preventDefault();"},
	"self":    {guard: "if($event.target !== $event.currentTarget)return null;"},
	"ctrl":    {guard: "if(!$event.ctrlKey)return null;"},
	"shift":   {guard: "if(!$event.shiftKey)return null;"},
	"alt":     {guard: "if(!$event.altKey)return null;"},
	"meta":    {guard: "if(!$event.metaKey)return null;"},
	"exact":   {}, // its guard depends on the others
	"left":    {otherButton + "0)return null;", "37", `["Left","ArrowLeft"]`},
	"middle":  {guard: otherButton + "1)return null;"},
	"right":   {otherButton + "2)return null;", "39", `["Right","ArrowRight"]`},
	"up":      {"", "38", `["Up","ArrowUp"]`},
	"down":    {"", "40", `["Down","ArrowDown"]`},
	"tab":     {"", "9", `"Tab"`},
	"enter":   {"", "13", `"Enter"`},
	"esc":     {"", "27", `["Esc","Escape"]`},
	"space":   {"", "32", `[" ","Spacebar"]`},
	"delete":  {"", "[8,46]", `["Backspace","Delete","Del"]`},
}

// keyTest adds one test for all the modifiers that name keys.
func (c code) keyTest(modifiers []string) code {
	start := len(c)
	c = c.add("if(!$event.type.indexOf('key')")
	empty := len(c)
	for _, key := range modifiers {
		meaning, listed := eventModifiers[key]
		if !listed {
			if number := leadingInteger(key); number != "" {
				c = c.add("&&$event.keyCode!==").add(number)
				continue
			}
			meaning.codes, meaning.names = "undefined", "undefined"
		}
		if meaning.codes != "" {
			c = c.add("&&_k($event.keyCode,").quote(key).add(",").add(meaning.codes).add(",$event.key,").add(meaning.names).add(")")
		}
	}
	if len(c) == empty {
		return c[:start]
	}
	return c.add(")return null;")
}

func (c code) guards(modifiers []string) code {
	for _, modifier := range modifiers {
		c = c.add(eventModifiers[modifier].guard)
		if modifier != "exact" {
			continue
		}
		var others []string
		for _, key := range [...]string{"ctrl", "shift", "alt", "meta"} {
			if !slices.Contains(modifiers, key) {
				others = append(others, "$event."+key+"Key")
			}
		}
		c = c.add("if(").add(strings.Join(others, "||")).add(")return null;")
	}
	return c
}

// leadingInteger returns parseInt(s, 10) as JavaScript prints it, or "" for 0 and NaN.
func leadingInteger(s string) string {
	digits, sign := strings.TrimPrefix(s, "+"), ""
	if strings.HasPrefix(s, "-") {
		digits, sign = s[1:], "-"
	}
	digits = strings.TrimSuffix(digits, strings.TrimLeft(digits, "0123456789"))
	switch n, _ := strconv.ParseFloat(digits, 64); { // no digits give 0, and too many infinity
	case n == 0:
		return ""
	case math.IsInf(n, 0):
		return sign + "Infinity"
	case n >= 1e21:
		return sign + strconv.FormatFloat(n, 'e', -1, 64)
	default:
		return sign + strconv.FormatFloat(n, 'f', -1, 64)
	}
}
