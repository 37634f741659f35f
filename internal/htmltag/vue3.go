// Package htmltag knows the tags that Vue treats in a special way.
package htmltag

// Traits is what Vue 3 knows about a tag name. Letter case matters.
type Traits uint16

// The traits.
const (
	Native        Traits = 1 << iota // of HTML, SVG or MathML
	Void                             // never has content
	Pre                              // keeps its whitespace
	DropsNewline                     // drops a newline after its start tag
	Template                         // <template>
	Slot                             // <slot>
	CoreComponent                    // a component on every platform
	DOMComponent                     // a component in browsers
	SVG                              // <svg>
	Math                             // <math>
	HTMLInSVG                        // in SVG, its children are HTML
	HTMLInMath                       // in MathML, its children are HTML
	StaysMath                        // MathML even as such a child
	Annotation                       // <annotation-xml>
)

// Of returns the traits of a tag name.
func Of(name string) Traits {
	switch name {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source",
		"track", "wbr":
		return Native | Void
	case "pre":
		return Native | Pre | DropsNewline
	case "textarea":
		return Native | DropsNewline
	case "template":
		return Native | Template
	case "slot":
		return Slot
	case "component", "teleport", "suspense", "keep-alive", "base-transition":
		return CoreComponent
	case "transition", "transition-group":
		return DOMComponent
	case "svg":
		return Native | SVG
	case "math":
		return Native | Math
	case "foreignObject", "desc", "title":
		return Native | HTMLInSVG
	case "mi", "mo", "mn", "ms", "mtext":
		return Native | HTMLInMath
	case "mglyph", "malignmark":
		return Native | StaysMath
	case "annotation-xml":
		return Native | Annotation
	case "a", "abbr", "address", "article", "aside", "audio", "b", "bdi", "bdo", "blockquote", "body",
		"button", "canvas", "caption", "cite", "code", "colgroup", "data", "datalist", "dd", "del",
		"details", "dfn", "dialog", "div", "dl", "dt", "em", "fieldset", "figcaption", "figure", "footer",
		"form", "h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hgroup", "html", "i", "iframe", "ins",
		"kbd", "label", "legend", "li", "main", "map", "mark", "menu", "meter", "nav", "noscript", "object",
		"ol", "optgroup", "option", "output", "p", "picture", "progress", "q", "rp", "rt", "ruby", "s",
		"samp", "script", "section", "select", "small", "span", "strong", "style", "sub", "summary", "sup",
		"table", "tbody", "td", "tfoot", "th", "thead", "time", "tr", "u", "ul", "var", "video":
		return Native // HTML
	case "animate", "animateMotion", "animateTransform", "circle", "clipPath", "color-profile", "defs",
		"discard", "ellipse", "feBlend", "feColorMatrix", "feComponentTransfer", "feComposite",
		"feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap", "feDistantLight", "feDropShadow",
		"feFlood", "feFuncA", "feFuncB", "feFuncG", "feFuncR", "feGaussianBlur", "feImage", "feMerge",
		"feMergeNode", "feMorphology", "feOffset", "fePointLight", "feSpecularLighting", "feSpotLight",
		"feTile", "feTurbulence", "filter", "g", "hatch", "hatchpath", "image", "line", "linearGradient",
		"marker", "mask", "mesh", "meshgradient", "meshpatch", "meshrow", "metadata", "mpath", "path",
		"pattern", "polygon", "polyline", "radialGradient", "rect", "set", "solidcolor", "stop", "switch",
		"symbol", "text", "textPath", "tspan", "unknown", "use", "view":
		return Native // SVG
	case "annotation", "maction", "maligngroup", "menclose", "merror", "mfenced", "mfrac", "mfraction",
		"mlabeledtr", "mlongdiv", "mmultiscripts", "mover", "mpadded", "mphantom", "mprescripts", "mroot",
		"mrow", "mscarries", "mscarry", "msgroup", "msline", "mspace", "msqrt", "msrow", "mstack", "mstyle",
		"msub", "msubsup", "msup", "mtable", "mtd", "mtr", "munder", "munderover", "none", "semantics":
		return Native // MathML
	}
	return 0
}
