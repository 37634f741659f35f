package mend

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/generated/scout"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/lexer/source"
)

// tag is a start tag that is being read. Its End is where it ends if it has no ">".
type tag struct {
	item
	word     Range // the latest, which is a name if a value follows
	doubtful int32 // the start of what may be half typed, up to End
	inText   bool  // a word since End was no attribute
	ownLines bool  // the latest attribute starts a line
	blamed   bool  // for an open value
	verbatim bool  // it has v-pre
	language string
}

func (m *mender) startTag(opener mark) {
	k := m.next(scout.StateInTag)
	name, _, _ := strings.Cut(k.gap.In(m.src), "/")
	t := tag{doubtful: k.gap.End}
	t.Range, t.kind, t.place = Range{Start: opener.Start, End: k.gap.End}, startItem, m.placeOf(opener.Start)
	t.name = Range{Start: opener.End, End: opener.End + int32(len(name))}
	for k.kind != scout.TagClose && k.kind != scout.SelfClose {
		if k.isMarkup() || !k.found() || k.kind == scout.Quote && m.placeOf(k.Start).line > m.placeOf(t.End).line {
			break
		}
		if k.kind == scout.Equals && t.word.Len() > 0 {
			k = m.value(&t, k)
		} else {
			k = m.word(&t)
		}
	}
	if k.kind == scout.TagClose || k.kind == scout.SelfClose {
		t.End = k.End
	} else {
		m.closeTag(&t.item, t.doubtful, t.blamed)
	}
	if k.kind == scout.SelfClose || t.open > 0 && m.src[t.End-1] == '/' || m.isVoid(name) {
		t.kind = emptyItem
	}
	t.block = m.config.Mode == source.SFC && len(m.templates) == 0
	if t.kind == startItem && m.isRaw(&t, name) {
		m.rawText(&t.item)
	}
	if t.kind == startItem {
		m.enter(&t, name)
	}
	m.add(t.item)
}

// closeTag gives a tag its ">". One mistake is enough for a tag that is blamed already.
func (m *mender) closeTag(t *item, doubtful int32, blamed bool) {
	if !blamed {
		m.blame(Mistake{OpenTag, Range{Start: t.End, End: t.End}, Range{Start: t.Start, End: t.name.End}, t.name})
	}
	t.open, t.patch = int32(len(m.Mistakes)), int32(m.insert(t.End, ">"))
	m.damage = append(m.damage, Range{Start: doubtful, End: t.End})
	m.at = t.End
}

// word reads up to the next mark in a tag.
func (m *mender) word(t *tag) mark {
	k := m.next(scout.StateInTag)
	if k.gap.Len() == 0 {
		return k
	}
	t.word, t.verbatim = k.gap, t.verbatim || k.gap.In(m.src) == "v-pre"
	at := m.placeOf(k.gap.Start)
	if t.inText = t.inText || !m.isAttribute(t, at); !t.inText {
		t.doubtful, t.End, t.ownLines = k.gap.Start, k.gap.End, at.first
	}
	return k
}

// isAttribute tells a name without a value from the text after a tag that lacks its ">".
func (m *mender) isAttribute(t *tag, at place) bool {
	switch word := t.word.In(m.src); {
	case word == "/":
		return true
	case t.word.Start == t.End:
		return false
	case strings.HasPrefix(word, "v-"), strings.IndexByte(":@#", word[0]) >= 0:
		return true
	case at.first && !t.ownLines && !strings.HasPrefix(m.src[t.word.End:], "="):
		return false
	default:
		return 'a' <= word[0] && word[0] <= 'z' && !slices.ContainsFunc([]byte(word), func(c byte) bool { return c != '-' && !casing.IsWordByte(c) })
	}
}

// value reads what follows an "=", and returns the mark after it.
func (m *mender) value(t *tag, equals mark) mark {
	name := t.word
	t.word = (Range{})
	if !t.inText {
		t.End = equals.End
	}
	k := m.next(scout.StateInTag)
	if k.kind == scout.Space && k.gap.Len() == 0 {
		k = m.next(scout.StateInTag)
	}
	value := k.gap
	switch {
	case k.gap.Len() > 0:
		m.at = k.gap.Start
		k = m.next(scout.StateInUnquoted)
		value = k.gap
		if !t.inText {
			t.End = value.End
		}
	case k.kind == scout.Quote:
		value = m.quoted(t, name, k)
		t.End, t.doubtful, t.inText, t.ownLines = m.at, m.at, false, m.placeOf(name.Start).first
		k = m.word(t)
	}
	if name.In(m.src) == "lang" {
		t.language = value.In(m.src)
	}
	return k
}

// valueMarks is what lies between two quotes.
type valueMarks struct {
	tagEnd  mark // the last before markup
	markup  mark // the first that can hardly be part of a value
	next    mark // an attribute that the second quote would belong to
	outdent bool // an end tag starts a line that is not indented under the tag
	closer  mark
}

func (m *mender) marksInValue(t *tag) (v valueMarks) {
	for {
		switch k := m.next(scout.StateInValue); {
		case k.kind == scout.Quote || !k.found():
			v.closer = k
			return v
		case k.kind == scout.NextAttribute:
			v.next = k
		case k.isMarkup():
			at := m.placeOf(k.Start)
			if !v.markup.found() && (v.tagEnd.found() || k.kind == scout.EndTag || at.first) {
				v.markup = k
			}
			v.outdent = v.outdent || k.kind == scout.EndTag && at.first && at.indent <= t.indent
		case k.kind != scout.Break && !v.markup.found():
			v.tagEnd = k
		}
	}
}

// isOpen reports whether the second quote is more likely to open something than to close the value.
func (m *mender) isOpen(v *valueMarks) bool {
	if !v.closer.found() || v.outdent {
		return true
	}
	after := m.src[v.closer.End:min(int(v.closer.End)+1, len(m.src))]
	if v.next.found() {
		return v.markup.found() || after != ">" && !strings.HasPrefix(m.src[v.closer.End:], "/>")
	}
	glued := after != "" && !strings.ContainsAny(after, blanks+"/>")
	return glued && (v.markup.found() || v.tagEnd.found() && m.src[v.tagEnd.Start-1] != ' ')
}

// quoted reads a value after its opening quote, and returns its range.
func (m *mender) quoted(t *tag, name Range, opener mark) Range {
	m.scanner.RegEnds = opener.In(m.src)
	v := m.marksInValue(t)
	if !m.isOpen(&v) {
		return Range{Start: opener.End, End: v.closer.Start}
	}
	limit := earliest(v.next, v.tagEnd, v.closer)
	if v.markup.found() {
		limit = earliest(v.tagEnd, v.markup)
	}
	end := m.likelyEnd(Range{Start: opener.End, End: limit.Start})
	m.closeAt(end, opener.In(m.src), Mistake{Kind: OpenValue, Culprit: Range{Start: name.Start, End: opener.End}, Name: name})
	t.blamed = true
	if m.credit <= 0 {
		m.at = int32(len(m.src)) // one tag can have any number of values
	}
	return Range{Start: opener.End, End: end}
}

func (m *mender) isVoid(name string) bool {
	if m.config.IsVoidTag != nil {
		return m.config.IsVoidTag(name)
	}
	return m.config.Mode != source.Base && htmltag.Of(name)&htmltag.Void != 0
}

func (m *mender) isRaw(t *tag, name string) bool {
	if t.block {
		return name != "template" || t.language != "" && t.language != "html"
	}
	return m.config.Mode != source.Base && (name == "script" || name == "style" || name == "textarea")
}

// rawText passes over the content of t, and gives it an end tag if it has none.
func (m *mender) rawText(t *item) {
	name := t.name.In(m.src)
	var after mark // the first tag that can follow the element
	for {
		k := m.next(scout.StateInRaw)
		same := m.startsName(k.End, name)
		if k.kind == scout.EndTag && same {
			m.at = k.Start
			return
		}
		if !after.found() && (!k.found() || !t.block || m.startsBlock(k)) {
			after = k
		}
		if !k.found() || same && !t.block && name == "textarea" {
			break
		}
	}
	m.at = after.Start
	if t.open > 0 && !t.block { // it is only half typed
		m.at, m.patches[t.patch].text = t.End, m.selfCloser(t)
	} else {
		if !t.block {
			m.at = m.likelyEnd(Range{Start: t.End, End: m.at})
		}
		m.blame(Mistake{OpenElement, Range{Start: t.Start, End: t.name.End}, m.tagStart(after), t.name})
		m.insert(m.at, "</", name, ">")
	}
	t.kind, t.End = emptyItem, m.at
}

// startsName reports whether the name of a tag, in any letter case, is at an offset.
func (m *mender) startsName(at int32, name string) bool {
	rest := m.src[at:]
	return len(rest) >= len(name) && strings.EqualFold(rest[:len(name)], name) &&
		(len(rest) == len(name) || strings.IndexByte(blanks+"/><", rest[len(name)]) >= 0)
}

func (m *mender) startsBlock(k mark) bool {
	at := m.placeOf(k.Start)
	return k.kind == scout.StartTag && at.first && at.indent == 0 &&
		(m.startsName(k.End, "template") || m.startsName(k.End, "script") || m.startsName(k.End, "style"))
}

// tagStart returns the range of a tag's mark and name.
func (m *mender) tagStart(k mark) Range {
	resume := m.at
	m.at = k.End
	k.End = m.next(scout.StateInTag).gap.End
	m.at = resume
	return k.Range
}

// enter notes the elements that change how their content is read.
func (m *mender) enter(t *tag, name string) {
	if name == "template" {
		m.templates = append(m.templates, t.first && t.indent == 0)
	}
	if v := &m.verbatim; v.depth > 0 && v.tag == name || v.depth == 0 && t.verbatim {
		v.tag, v.depth = name, v.depth+1
	}
}

func (m *mender) leave(name string, at place) {
	if v := &m.verbatim; v.depth > 0 && jstext.EqualLower(v.tag, name) {
		v.depth--
	}
	if name != "template" || len(m.templates) == 0 {
		return
	}
	last := len(m.templates) - 1
	for at.first && at.indent == 0 && m.templates[0] && !m.templates[last] { // those inside were left open
		last--
	}
	m.templates = m.templates[:last]
}

func (m *mender) endTag(opener mark) {
	k := m.next(scout.StateInTag)
	t := item{Range: Range{Start: opener.Start, End: k.gap.End}, kind: endItem, name: k.gap}
	for k.found() && !k.isMarkup() && k.kind != scout.TagClose && k.kind != scout.SelfClose {
		k = m.next(scout.StateInTag)
	}
	switch name := t.name.In(m.src); {
	case k.kind != scout.TagClose && k.kind != scout.SelfClose:
		m.closeTag(&t, t.Start, false)
	case name == "" || name[0]|0x20-'a' >= 26: // Vue has an error for the one, and takes the other for a comment
		t.kind, t.End = textItem, k.End
	default:
		t.End = k.End
	}
	if t.kind == endItem && t.name.Len() > 0 && m.isVoid(t.name.In(m.src)) {
		t.kind = textItem
	}
	m.leave(t.name.In(m.src), m.placeOf(t.Start))
	m.add(t)
}
