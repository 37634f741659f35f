package vue2

import "github.com/vuelex/vuelex/internal/text/jstext"

// traits is what Vue 2 knows of a tag. Its lists are older than Vue 3's, and differ from them.
type traits uint8

const (
	htmlTag      traits = 1 << iota
	svgTag              // the one list that ignores letter case
	voidTag             // never has content
	closesItsOwn        // a start tag closes an open element of the same name
	closesP             // a start tag closes an open <p>
	sideEffects         // <script> and <style>

	reservedTag = htmlTag | svgTag // is not a component
)

func traitsOf(tag string) traits {
	switch tag {
	case "a", "abbr", "audio", "b", "bdi", "bdo", "button", "canvas", "cite", "code", "content", "data",
		"datalist", "del", "dfn", "element", "em", "i", "iframe", "ins", "kbd", "label", "main", "map", "mark",
		"menu", "meter", "nav", "noscript", "object", "ol", "output", "picture", "pre", "progress", "q", "rtc",
		"ruby", "s", "samp", "section", "select", "shadow", "small", "span", "strong", "sub", "sup",
		"table", "template", "textarea", "time", "u", "ul", "var", "video":
		return htmlTag
	case "address", "article", "aside", "blockquote", "body", "caption", "details", "dialog", "div", "dl",
		"fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "head",
		"header", "hgroup", "html", "legend", "menuitem", "optgroup", "option", "rp", "rt", "summary",
		"tbody", "title":
		return htmlTag | closesP
	case "colgroup", "dd", "dt", "li", "td", "tfoot", "th", "thead", "tr":
		return htmlTag | closesP | closesItsOwn
	case "script":
		return htmlTag | sideEffects
	case "style":
		return htmlTag | closesP | sideEffects
	case "p":
		return htmlTag | closesItsOwn
	case "options": // Vue's list has this in place of "option"
		return closesItsOwn
	case "area", "br", "embed", "img", "input", "link", "wbr":
		return htmlTag | voidTag
	case "base", "col", "hr", "meta", "param", "source", "track":
		return htmlTag | voidTag | closesP
	case "frame", "isindex", "keygen":
		return voidTag
	}
	var buf [len("missing-glyph")]byte
	switch string(lowerShort(buf[:0], tag)) {
	case "animate", "circle", "clippath", "cursor", "defs", "desc", "ellipse", "filter", "font-face",
		"foreignobject", "g", "glyph", "image", "line", "marker", "mask", "missing-glyph", "path", "pattern",
		"polygon", "polyline", "rect", "svg", "switch", "symbol", "text", "textpath", "tspan", "use", "view":
		return svgTag
	}
	return 0
}

// lowerShort appends s in lower case to buf, or returns nil if buf is too small for s.
func lowerShort(buf []byte, s string) []byte {
	if len(s) > cap(buf) {
		return nil
	}
	for i := range len(s) {
		c := s[i]
		if c >= 0x80 {
			return append(buf[:0], jstext.Lower(s)...) // the Kelvin sign becomes "k"
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		buf = append(buf, c)
	}
	return buf
}

func isReserved(tag string) bool { return traitsOf(tag)&reservedTag != 0 }

// needsProp reports whether a binding must set a DOM property, as the attribute is only its initial value.
func needsProp(tag, inputType, name string) bool {
	switch name {
	case "value":
		return inputType != "button" &&
			(tag == "input" || tag == "textarea" || tag == "option" || tag == "select" || tag == "progress")
	case "selected":
		return tag == "option"
	case "checked":
		return tag == "input"
	case "muted":
		return tag == "video"
	}
	return false
}
