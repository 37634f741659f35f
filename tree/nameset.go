package tree

// nameSet finds repeated names among the attributes of a tag, in linear time.
type nameSet struct {
	shapes  [1 << shapeBits / 64]uint64 // a Bloom filter: the bit at shapeOf each name
	index   map[string]*Attribute
	indexed int
}

// fewAttributes is how many attributes are compared one by one.
const fewAttributes = 64

const shapeBits = 9

// shapeOf hashes the length of a name, and its middle and last bytes, to shapeBits bits.
func shapeOf(name string) uint32 {
	const fibonacci = 0x9E3779B1 // 2³² over the golden ratio, which spreads a product's top bits evenly
	n := len(name)
	return (uint32(n)<<16 | uint32(name[n>>1])<<8 | uint32(name[n-1])) * fibonacci >> (32 - shapeBits)
}

// mayHave adds a name, and reports whether a search for it is worth while.
func (s *nameSet) mayHave(name string) bool {
	shape := shapeOf(name)
	shapes, bit := &s.shapes[shape/64], uint64(1)<<(shape%64)
	known := *shapes&bit != 0
	*shapes |= bit
	return known
}

// find returns an attribute among the earlier ones that has the name of a.
func (s *nameSet) find(a *Attribute, earlier []Attribute) *Attribute {
	if len(earlier) <= fewAttributes {
		for i := range earlier {
			if comparedName(&earlier[i]) == a.Name {
				return &earlier[i]
			}
		}
		return nil
	}
	if s.index == nil {
		s.index = map[string]*Attribute{}
	}
	for ; s.indexed < len(earlier); s.indexed++ {
		if name := comparedName(&earlier[s.indexed]); s.index[name] == nil {
			s.index[name] = &earlier[s.indexed]
		}
	}
	return s.index[a.Name]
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
