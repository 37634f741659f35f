package edit

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// markKind is what a mark stands for, in the words of an error message.
type markKind string

const (
	startMark         markKind = "the start tag"
	endMark           markKind = "the end of an element"
	attributeMark     markKind = "the attribute"
	directiveMark     markKind = "the directive"
	newNameMark       markKind = "the name" // of either
	valueMark         markKind = "the value"
	textMark          markKind = "the text"
	interpolationMark markKind = "the interpolation"
	commentMark       markKind = "the comment"
	noMark            markKind = "the end of the file"
)

func nameMarkOf(a *tree.Attribute) markKind {
	if a.Directive != nil {
		return directiveMark
	}
	return attributeMark
}

// mark is one step through a tree. Its text has no whitespace, which Vue
// condenses and drops according to what is around it.
type mark struct {
	kind markKind
	text string
}

func (m mark) allows(read mark) bool {
	either := m.kind == newNameMark && (read.kind == attributeMark || read.kind == directiveMark)
	return m.text == read.text && (m.kind == read.kind || either)
}

func (m mark) String() string {
	if m.kind == endMark || m.kind == noMark {
		return string(m.kind)
	}
	return fmt.Sprintf(`%s "%s"`, m.kind, message.Clip(m.text))
}

// sketch is a tree as a flat list of marks, in which texts that touch are one.
type sketch struct {
	marks []storedMark
	text  []byte
	gauge budget.Gauge[storedMark]

	// loose has the elements, numbered by start, that gain or lose v-pre. In them
	// code is meant to turn into text, or text into code.
	loose      map[int]bool
	elements   int
	looseDepth int
}

type storedMark struct {
	kind markKind
	from int   // in sketch.text
	at   int32 // in the old source
}

func (s *sketch) mark(i int) mark {
	if i >= len(s.marks) {
		return mark{kind: noMark}
	}
	to := len(s.text)
	if i+1 < len(s.marks) {
		to = s.marks[i+1].from
	}
	return mark{s.marks[i].kind, string(s.text[s.marks[i].from:to])}
}

func (s *sketch) add(kind markKind, text string, at int32) {
	if s.looseDepth > 0 {
		switch kind {
		case directiveMark:
			kind = attributeMark
		case textMark, interpolationMark:
			return
		default:
		}
	}
	from := len(s.text)
	for i := range len(text) {
		if text[i] > ' ' || strings.IndexByte(blanks, text[i]) < 0 {
			s.text = append(s.text, text[i])
		}
	}
	if n := len(s.marks); kind != textMark || from < len(s.text) && (n == 0 || s.marks[n-1].kind != textMark) {
		s.marks = append(s.marks, storedMark{kind, from, at})
		s.gauge.Reach(len(s.marks))
	}
}

func (s *sketch) open(tag string, loose bool, at int32) {
	s.add(startMark, tag, at)
	s.elements++
	if loose {
		if s.loose == nil {
			s.loose = map[int]bool{}
		}
		s.loose[s.elements] = true
	}
	if s.looseDepth > 0 || s.loose[s.elements] {
		s.looseDepth++
	}
}

func (s *sketch) close(at int32) {
	s.add(endMark, "", at)
	s.looseDepth = max(s.looseDepth-1, 0)
}

// addNodes adds nodes as they are.
func (s *sketch) addNodes(nodes []tree.Node, at int32) {
	for _, node := range nodes {
		switch n := node.(type) {
		case *tree.Element:
			s.open(n.Tag, false, at)
			for i := range n.Attrs {
				s.add(nameMarkOf(&n.Attrs[i]), n.Attrs[i].Name, at)
				s.add(valueMark, n.Attrs[i].Value, at)
			}
			s.addNodes(n.Children, at)
			s.close(at)
		case *tree.Text:
			s.add(textMark, n.Content, at)
		case *tree.Interpolation:
			s.add(interpolationMark, n.Expression.Content, at)
		case *tree.Comment:
			s.add(commentMark, n.Body.Content, at)
		}
	}
}
