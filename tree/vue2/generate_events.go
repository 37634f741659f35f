package vue2

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// listeners writes "on" and "nativeOn", from an element's handlers and those in g.handlers.
func (g *generator) listeners(handlers []Handler) {
	split := 0
	for split < len(handlers) && !handlers[split].Native {
		split++
	}
	own, native := handlers[:split], handlers[split:]
	if len(g.handlers) > 0 {
		own = g.withModelHandlers(own)
	}
	g.events("on:", own)
	g.events("nativeOn:", native)
}

// withModelHandlers merges in the handlers from v-model, which have no range.
// Each that updates the model runs before all that its event had till then.
func (g *generator) withModelHandlers(written []Handler) []Handler {
	g.handlers = slices.Insert(g.handlers, 0, written...)
	groupByKey(g.handlers, eventOf)
	for rest := g.handlers; len(rest) > 0; {
		group := firstEvent(rest)
		rest = rest[len(group):]
		added := slices.IndexFunc(group, func(h Handler) bool { return h.Len() == 0 })
		if added >= 0 && group[0].Event != refreshEvent {
			slices.Reverse(group[:added])
			slices.Reverse(group)
		}
	}
	return g.handlers
}

// firstEvent returns the leading handlers that share an event.
func firstEvent(handlers []Handler) []Handler {
	n := 1
	for n < len(handlers) && handlers[n].Event == handlers[0].Event {
		n++
	}
	return handlers[:n]
}

func (g *generator) events(key string, handlers []Handler) {
	if len(handlers) == 0 {
		return
	}
	// Vue takes the name of an event with several handlers for static, whatever it is.
	var dynamic []*Handler
	for rest := handlers; len(rest) > 0; {
		group := firstEvent(rest)
		if rest = rest[len(group):]; len(group) == 1 && group[0].Dynamic {
			dynamic = append(dynamic, &group[0])
		}
	}
	g.add(key)
	if dynamic != nil {
		g.add("_d(")
	}
	g.add("{")
	for rest := handlers; len(rest) > 0; {
		group := firstEvent(rest)
		if rest = rest[len(group):]; len(group) > 1 {
			g.name(group[0].Event)
			g.add(":[")
			for i := range group {
				g.handler(&group[i])
			}
			g.closeList("],")
		} else if !group[0].Dynamic {
			g.name(group[0].Event)
			g.add(":")
			g.handler(&group[0])
		}
	}
	g.closeList("}")
	if dynamic != nil {
		g.add(",[")
		for _, h := range dynamic {
			g.join(h.Event, ",")
			g.handler(h)
		}
		g.closeList("])")
	}
	g.add(",")
}

// handler writes a function, and a comma.
func (g *generator) handler(h *Handler) {
	path := isPath(h.Value)
	function := !path && isFunction(h.Value)
	if h.Modifiers == nil && (path || function) {
		g.join(h.Value, ",")
		return
	}
	g.add("function($event){")
	g.keyFilter(h.Modifiers)
	g.guards(h.Modifiers)
	switch {
	case path:
		g.join("return ", h.Value, ".apply(null, arguments)")
	case function:
		g.join("return (", h.Value, ").apply(null, arguments)")
	case isCall(h.Value):
		g.join("return ", h.Value)
	default:
		g.add(h.Value)
	}
	g.add("},")
}

// keyFilter writes a test for the modifiers that name keys.
func (g *generator) keyFilter(modifiers []string) {
	opened := false
	for _, key := range modifiers {
		switch key {
		case "stop", "prevent", "self", "ctrl", "shift", "alt", "meta", "middle", "exact":
			continue
		}
		if !opened {
			opened = true
			g.add("if(!$event.type.indexOf('key')")
		}
		if number := leadingInteger(key); number != "" {
			g.join("&&$event.keyCode!==", number)
			continue
		}
		codes, names := keyAliases(key)
		g.add("&&_k($event.keyCode,")
		g.quote(key)
		g.join(",", codes, ",$event.key,", names, ")")
	}
	if opened {
		g.add(")return null;")
	}
}

// keyAliases returns, as JavaScript, the values of keyCode and of key that a modifier stands for.
func keyAliases(key string) (codes, names string) {
	switch key {
	case "tab":
		return "9", `"Tab"`
	case "enter":
		return "13", `"Enter"`
	case "esc":
		return "27", `["Esc","Escape"]`
	case "space":
		return "32", `[" ","Spacebar"]`
	case "left":
		return "37", `["Left","ArrowLeft"]`
	case "up":
		return "38", `["Up","ArrowUp"]`
	case "right":
		return "39", `["Right","ArrowRight"]`
	case "down":
		return "40", `["Down","ArrowDown"]`
	case "delete":
		return "[8,46]", `["Backspace","Delete","Del"]`
	}
	return "undefined", "undefined"
}

// leadingInteger returns parseInt(s, 10) as JavaScript prints it, or "" for 0 and NaN.
func leadingInteger(s string) string {
	digits, sign := strings.TrimPrefix(s, "+"), ""
	if strings.HasPrefix(s, "-") {
		digits, sign = s[1:], "-"
	}
	end := 0
	for end < len(digits) && isDigit(digits[end]) {
		end++
	}
	if end == 0 {
		return ""
	}
	switch n, _ := strconv.ParseFloat(digits[:end], 64); { // the one error is overflow, with n infinite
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

// guards writes the code for the modifiers that are not, or not only, keys.
func (g *generator) guards(modifiers []string) {
	const otherButton = "if('button' in $event && $event.button !== "
	for _, modifier := range modifiers {
		switch modifier {
		case "stop":
			g.add("$event.stopPropagation();")
		case "prevent":
			g.add("$event.preventDefault();")
		case "self":
			g.add("if($event.target !== $event.currentTarget)return null;")
		case "ctrl", "shift", "alt", "meta":
			g.join("if(!$event.", modifier, "Key)return null;")
		case "left":
			g.add(otherButton + "0)return null;")
		case "middle":
			g.add(otherButton + "1)return null;")
		case "right":
			g.add(otherButton + "2)return null;")
		case "exact":
			g.add("if(")
			separator := ""
			for _, key := range [...]string{"ctrl", "shift", "alt", "meta"} {
				if !slices.Contains(modifiers, key) {
					g.join(separator, "$event.", key, "Key")
					separator = "||"
				}
			}
			g.add(")return null;")
		}
	}
}
