package edit

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/vuelex/vuelex/tree"
)

// owns reports whether n is in the editor's tree. A copy of an attribute will
// do, as a loop over Attrs gives those: its name still points into the source.
func (ed *Editor) owns(n tree.Node) bool {
	found := ed.root.NodeAt(n.Span().Start)
	if a, ok := n.(*tree.Attribute); ok {
		own, ok := found.(*tree.Attribute)
		return ok && own.Range == a.Range && own.Directive == a.Directive && unsafe.StringData(own.Name) == unsafe.StringData(a.Name)
	}
	if t, ok := n.(*tree.Text); ok && t.Len() == 0 { // an empty CDATA section
		before, after := ed.root.Siblings(t)
		return (before != nil || after != nil) && (t.Parent == nil || ed.owns(t.Parent))
	}
	return found == n
}

// cutsCharacter reports whether an offset lies between the bytes of one character.
func (ed *Editor) cutsCharacter(offset int32) bool {
	for start := offset - 1; start >= 0 && start > offset-utf8.UTFMax; start-- {
		if _, size := utf8.DecodeRuneInString(ed.root.Source[start:]); start+int32(size) > offset {
			return true
		}
	}
	return false
}

// fewAttributes is how many attributes are searched without an index.
const fewAttributes = 32

// candidates yields, in order, the attributes of e that may have this name in some spelling.
func (ed *Editor) candidates(e *tree.Element, name string) iter.Seq[*tree.Attribute] {
	if len(e.Attrs) > fewAttributes {
		return slices.Values(ed.byStem(e)[stem(name)])
	}
	return func(yield func(*tree.Attribute) bool) {
		for i := range e.Attrs {
			if !yield(&e.Attrs[i]) {
				return
			}
		}
	}
}

func (ed *Editor) byStem(e *tree.Element) map[string][]*tree.Attribute {
	index := ed.attrs[e]
	if index == nil {
		index = make(map[string][]*tree.Attribute, len(e.Attrs))
		for i := range e.Attrs {
			key := stem(e.Attrs[i].Name)
			index[key] = append(index[key], &e.Attrs[i])
		}
		ed.attrs[e] = index
	}
	return index
}

// stem returns what all spellings of a name have in common: "click" for "v-on:click.stop" and "@click".
func stem(name string) string {
	for _, prefix := range [...]string{"v-bind:", "v-on:", "v-slot:", "v-bind", "v-on", "v-slot", ":", ".", "@", "#"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			name = rest
			break
		}
	}
	name, _, _ = strings.Cut(name, ".")
	return strings.TrimSuffix(name, ":")
}
