package vue2

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
)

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

var tagLists = [...]struct {
	traits
	names string
}{
	{htmlTag, "a abbr audio b bdi bdo button canvas cite code content data datalist del dfn element em i iframe ins kbd label " +
		"main map mark menu meter nav noscript object ol output picture pre progress q rtc ruby s samp section select " +
		"shadow small span strong sub sup table template textarea time u ul var video"},
	{htmlTag | closesP, "address article aside blockquote body caption details dialog div dl fieldset figcaption figure footer form h1 " +
		"h2 h3 h4 h5 h6 head header hgroup html legend menuitem optgroup option rp rt summary tbody title"},
	{htmlTag | closesP | closesItsOwn, "colgroup dd dt li td tfoot th thead tr"},
	{htmlTag | sideEffects, "script"},
	{htmlTag | closesP | sideEffects, "style"},
	{htmlTag | closesItsOwn, "p"},
	{closesItsOwn, "options"}, // Vue's list has this in place of "option"
	{htmlTag | voidTag, "area br embed img input link wbr"},
	{htmlTag | voidTag | closesP, "base col hr meta param source track"},
	{voidTag, "frame isindex keygen"},
	{svgTag, "animate circle clippath cursor defs desc ellipse filter font-face foreignobject g glyph image line marker mask " +
		"missing-glyph path pattern polygon polyline rect svg switch symbol text textpath tspan use view"},
}

// knownTags is a hash table of tagLists, in which a name that finds its place taken has the next.
// A tag is looked up three times as it is compiled, and this is quicker than a map or a switch.
var knownTags = func() (table [tagPlaces]knownTag) {
	for _, list := range tagLists {
		for _, name := range strings.Fields(list.names) {
			i := placeOf(name)
			for table[i].traits != 0 {
				i = (i + 1) % tagPlaces
			}
			table[i] = knownTag{name, list.traits}
		}
	}
	return table
}()

const tagPlaces = 512

type knownTag struct {
	name string
	traits
}

// placeOf hashes a name that is not empty, alike in either letter case.
func placeOf(name string) uint {
	const lower = 0x20
	return (uint(len(name))*131 + uint(name[0]|lower)*29 + uint(name[len(name)-1]|lower)*7) % tagPlaces
}

func traitsOf(tag string) traits {
	if tag == "" {
		return 0
	}
	for i := placeOf(tag); knownTags[i].traits != 0; i = (i + 1) % tagPlaces {
		if known := &knownTags[i]; known.name == tag || known.traits == svgTag && jstext.EqualLower(known.name, tag) {
			return known.traits
		}
	}
	// Outside ASCII only the Kelvin sign turns into a letter of these names, and it hashes unlike "k".
	if len(tag) <= len("mar\u212Aer") && strings.Contains(tag, "\u212A") {
		return traitsOf(jstext.Lower(tag)) & svgTag
	}
	return 0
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
