package plan

// few is how many names are compared one by one, before a map pays.
const few = 12

// nameSet maps names to values. Nearly all have few names, and allocate nothing.
type nameSet[T any] struct {
	count  int
	names  [few]string
	values [few]T
	more   map[string]T
}

func (s *nameSet[T]) reset() { s.count, s.more = 0, nil }

func (s *nameSet[T]) find(name string) (value T, ok bool) {
	for i, known := range s.names[:s.count] {
		if known == name {
			return s.values[i], true
		}
	}
	if s.more != nil {
		value, ok = s.more[name]
	}
	return value, ok
}

// add adds a name that s does not have.
func (s *nameSet[T]) add(name string, value T) {
	if s.count < few {
		s.names[s.count], s.values[s.count] = name, value
		s.count++
		return
	}
	if s.more == nil {
		s.more = map[string]T{}
	}
	s.more[name] = value
}
