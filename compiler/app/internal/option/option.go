// Package option reads the options of a plugin, and refuses by name those that nobody has read.
package option

import (
	"errors"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// A Set is an object of options. Its methods return the default for one that is absent or refused.
type Set struct {
	Dir string // that globs start from

	name   string
	object *engine.Object
	refuse func(name, why string)
	read   map[string]bool
	inner  []*Set
}

// New returns the options in a value, which may be nil. refuse is called with
// the whole name of an option that cannot be applied, and the reason.
func New(dir, name string, value any, refuse func(name, why string)) *Set {
	s := &Set{Dir: dir, name: name, refuse: refuse, read: map[string]bool{}}
	var ok bool
	if s.object, ok = value.(*engine.Object); !ok && value != nil && value != true {
		refuse(name, "its options must be an object")
	}
	return s
}

// Close refuses the options that have not been read.
func (s *Set) Close() {
	for _, key := range s.Keys() {
		if !s.read[key] && s.object.Get(key) != nil {
			s.Refuse(key, "")
		}
	}
	for _, inner := range s.inner {
		inner.Close()
	}
}

// Keys returns the names of the options, in their order.
func (s *Set) Keys() []string {
	if s.object == nil {
		return nil
	}
	return s.object.Keys
}

// Refuse refuses an option. The reason may be "".
func (s *Set) Refuse(key, why string) {
	s.read[key] = true
	s.refuse(s.Name(key), why)
}

// Name returns the whole name of an option.
func (s *Set) Name(key string) string { return strings.TrimPrefix(s.name+"."+key, ".") }

// Ignore marks options, separated by spaces, that change nothing in a build.
func (s *Set) Ignore(keys string) {
	for key := range strings.FieldsSeq(keys) {
		s.read[key] = true
	}
}

// Only refuses an option unless it is absent, empty, or one of the values.
func (s *Set) Only(key string, values ...any) {
	if value := s.Get(key); !IsEmpty(value) && !IsOneOf(value, values...) {
		s.Refuse(key, "")
	}
}

// IsEmpty reports whether a value is absent, or a string, a list or an object with nothing in it.
func IsEmpty(value any) bool {
	switch v := value.(type) {
	case []any:
		return len(v) == 0
	case *engine.Object:
		return !slices.ContainsFunc(v.Keys, func(key string) bool { return v.Get(key) != nil })
	}
	return value == nil || value == ""
}

// IsOneOf reports whether a value equals one of the others, which are no lists.
func IsOneOf(value any, others ...any) bool { return slices.Contains(others, value) }

// Get returns an option as it is.
func (s *Set) Get(key string) any {
	s.read[key] = true
	return s.object.Get(key)
}

func typed[T any](s *Set, key, kind string, otherwise T) T {
	value := s.Get(key)
	if v, ok := value.(T); ok {
		return v
	}
	if value != nil {
		s.Refuse(key, "it must be "+kind)
	}
	return otherwise
}

// String returns an option that is a string.
func (s *Set) String(key, otherwise string) string { return typed(s, key, "a string", otherwise) }

// Number returns an option that is a number.
func (s *Set) Number(key string, otherwise float64) float64 {
	return typed(s, key, "a number", otherwise)
}

// Func returns an option that is a function, or nil.
func (s *Set) Func(key string) *engine.Func { return typed[*engine.Func](s, key, "a function", nil) }

// Bool returns an option that is true or false.
func (s *Set) Bool(key string, otherwise bool) bool {
	return typed(s, key, "true or false", otherwise)
}

// Strings returns an option that is a string or a list of them.
func (s *Set) Strings(key string, otherwise ...string) []string {
	if s.Get(key) == nil {
		return otherwise
	}
	list, ok := Strings(s.Get(key))
	if !ok {
		s.Refuse(key, "it must be a string or a list of strings")
	}
	return list
}

// Strings returns a value that is a string or a list of them.
func Strings(value any) ([]string, bool) {
	list := []string{}
	for _, item := range engine.List(value) {
		text, ok := item.(string)
		if !ok {
			return nil, false
		}
		list = append(list, text)
	}
	return list, true
}

// Object returns an option that has options itself.
func (s *Set) Object(key string) *Set { return s.Within(key, s.Get(key)) }

// Within returns the options in a value that is part of an option.
func (s *Set) Within(key string, value any) *Set {
	inner := New(s.Dir, s.Name(key), value, s.refuse)
	s.inner = append(s.inner, inner)
	return inner
}

// Filter returns an option that chooses files, or nil if it is absent.
func (s *Set) Filter(key string) Filter {
	f, err := NewFilter(s.Dir, s.Get(key))
	if err != nil {
		s.Refuse(key, err.Error())
	}
	return f
}

// A Filter chooses files.
type Filter func(file string) bool

// Or returns the filter, or the other if it is nil.
func (f Filter) Or(other Filter) Filter {
	if f == nil {
		return other
	}
	return f
}

// Match reports whether the filter takes a file. The nil filter takes none.
func (f Filter) Match(file string) bool { return f != nil && f(file) }

// NewFilter returns the filter for a glob, a regular expression, a function or a list of those, and nil for nil.
// If a function throws, the file is not taken, and the engine's TakeError reports it.
func NewFilter(dir string, value any) (Filter, error) {
	if value == nil {
		return nil, nil
	}
	var filters []Filter
	for _, item := range engine.List(value) {
		switch v := item.(type) {
		case *engine.RegExp:
			filters = append(filters, v.Test)
		case *engine.Func:
			filters = append(filters, v.Test)
		case string:
			from := dir
			if strings.HasPrefix(v, "**") {
				from = "/"
			}
			p, err := plugin.NewPattern(from, v)
			if err != nil {
				return nil, err
			}
			filters = append(filters, p.Match)
		default:
			return nil, errors.New("it must be a glob, a regular expression or a list of those")
		}
	}
	return func(file string) bool { return slices.ContainsFunc(filters, func(f Filter) bool { return f(file) }) }, nil
}

// Names returns an option that chooses names, by strings that equal them or by regular expressions.
func (s *Set) Names(key string) Filter {
	items := engine.List(s.Get(key))
	return func(name string) bool {
		return slices.ContainsFunc(items, func(item any) bool {
			pattern, ok := item.(*engine.RegExp)
			return item == any(name) || ok && pattern.Test(name)
		})
	}
}
