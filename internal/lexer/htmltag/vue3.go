// Package htmltag knows the tags that Vue treats in a special way.
package htmltag

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/word"
)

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
	OfSVG                            // a tag that SVG has
)

// Of returns the traits of a tag name.
func Of(name string) Traits { return OfStart(name, len(name)) }

// OfStart returns the traits of the name in the first n bytes of s. It compares
// eight bytes at once, if s has so many: a switch would mispredict several branches for each tag.
func OfStart(s string, n int) Traits {
	var head uint64
	if len(s) >= 8 {
		head = word.First(word.Load(s), n)
	} else {
		head = word.LoadShort(s[:n])
	}
	for slot := slotOf(head); known.slots[slot] != 0; slot = (slot + 1) % slots {
		if tag := &known.tags[known.slots[slot]]; tag.head == head && len(tag.name) == n && (n <= 8 || tag.name == s[:n]) {
			return tag.traits
		}
	}
	return 0
}

const (
	slotBits = 11
	slots    = 1 << slotBits
)

func slotOf(head uint64) uint64 { return head * 0x9E3779B97F4A7C15 >> (64 - slotBits) }

// table has the known tags, from index 1.
type table struct {
	slots [slots]uint8
	tags  [256]tag
	count uint8
}

type tag struct {
	head   uint64 // the first eight bytes of name
	name   string
	traits Traits
}

func (t *table) add(traits Traits, names string) {
	for _, name := range strings.Fields(names) {
		head := word.LoadShort(name[:min(len(name), 8)])
		slot := slotOf(head)
		for t.slots[slot] != 0 {
			slot = (slot + 1) % slots
		}
		t.count++
		t.slots[slot], t.tags[t.count] = t.count, tag{head, name, traits}
	}
}

var known = func() (t table) {
	t.add(Native|Void, "area base br col embed hr img input link meta param source track wbr")
	t.add(Native|Pre|DropsNewline, "pre")
	t.add(Native|DropsNewline, "textarea")
	t.add(Native|Template, "template")
	t.add(Slot, "slot")
	t.add(CoreComponent, "component teleport suspense keep-alive base-transition")
	t.add(DOMComponent, "transition transition-group")
	t.add(Native|SVG|OfSVG, "svg")
	t.add(Native|Math, "math")
	t.add(Native|HTMLInSVG|OfSVG, "foreignObject desc title")
	t.add(Native|HTMLInMath, "mi mo mn ms mtext")
	t.add(Native|StaysMath, "mglyph malignmark")
	t.add(Native|Annotation, "annotation-xml")
	// HTML
	t.add(Native, "a abbr address article aside audio b bdi bdo blockquote body button canvas caption cite code "+
		"colgroup data datalist dd del details dfn dialog div dl dt em fieldset figcaption figure footer form "+
		"h1 h2 h3 h4 h5 h6 head header hgroup html i iframe ins kbd label legend li main map mark menu meter "+
		"nav noscript object ol optgroup option output p picture progress q rp rt ruby s samp script section "+
		"select small span strong style sub summary sup table tbody td tfoot th thead time tr u ul var video")
	// SVG
	t.add(Native|OfSVG, "animate animateMotion animateTransform circle clipPath color-profile defs discard ellipse feBlend "+
		"feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap "+
		"feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge "+
		"feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence "+
		"filter g hatch hatchpath image line linearGradient marker mask mesh meshgradient meshpatch meshrow "+
		"metadata mpath path pattern polygon polyline radialGradient rect set solidcolor stop switch symbol "+
		"text textPath tspan unknown use view")
	// MathML
	t.add(Native, "annotation maction maligngroup menclose merror mfenced mfrac mfraction mlabeledtr mlongdiv "+
		"mmultiscripts mover mpadded mphantom mprescripts mroot mrow mscarries mscarry msgroup msline mspace "+
		"msqrt msrow mstack mstyle msub msubsup msup mtable mtd mtr munder munderover none semantics")
	return t
}()
