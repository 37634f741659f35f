package tree

import "github.com/vuelex/vuelex/internal/base/nameindex"

// nameSet finds repeated names among the attributes of a tag, in linear time.
type nameSet struct {
	// seenIn is a Bloom filter that needs no clearing: it has the number of the
	// latest tag with a name of each shape. Numbers wrap, which costs only a search.
	seenIn [1 << shapeBits]uint8
	tag    uint8

	index nameindex.Index
}

const shapeBits = 10

// shapeOf hashes the length of a name, and its middle and last bytes, to shapeBits bits.
func shapeOf(name string) uint32 {
	const fibonacci = 0x9E3779B1 // 2³² over the golden ratio, which spreads a product's top bits evenly
	n := len(name)
	return (uint32(n)<<16 | uint32(name[n>>1])<<8 | uint32(name[n-1])) * fibonacci >> (32 - shapeBits)
}

// startTag empties the set.
func (s *nameSet) startTag() {
	s.tag++
	s.index = nameindex.Index{}
}

func (s *nameSet) add(shape uint32) { s.seenIn[shape] = s.tag }

// mayHave reports whether a search for a name of that shape is worth while.
func (s *nameSet) mayHave(shape uint32) bool { return s.seenIn[shape] == s.tag }

// find returns an attribute among the earlier ones that has the name of a.
func (s *nameSet) find(a *Attribute, earlier []Attribute) *Attribute {
	if at, found := nameindex.Find(&s.index, earlier, comparedName, a.Name); found {
		return &earlier[at]
	}
	return nil
}

// comparedName returns the name under which Vue keeps an attribute.
func comparedName(a *Attribute) string {
	switch d := a.Directive; {
	case d != nil && d.Name == "pre":
		return ""
	case d != nil && d.Name == "":
		return "v-"
	}
	return a.Name
}
