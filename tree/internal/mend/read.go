package mend

import (
	"cmp"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/generated/scout"
	"github.com/vuelex/vuelex/internal/lexer/track"
)

// A construct that turns out to be open is read again from its likely end. The
// search for mistakes stops once it has read the source so many times, which
// keeps it linear on any input.
const (
	mostReadings = 16
	freeReading  = 1 << 20 // bytes
)

// mender is the state of one repair.
type mender struct {
	Repair
	layout
	config  track.Config
	account *budget.Account

	scanner scout.Scanner
	tokens  []scout.Token
	at      int32 // where the next scan starts
	credit  int64 // how many more bytes may be scanned

	unpaired  bool // the tags will not be paired, so no items are kept
	items     []item
	templates []bool // for each open <template>, whether it starts at the margin
	verbatim  struct {
		tag   string // of the open element with v-pre
		depth int    // how many with that name are open, from it on
	}
}

// item is a tag, or a part of an element's content.
type item struct {
	Range
	place
	kind itemKind

	// Of a tag.
	name    Range
	open    int32 // if it lacks its ">", the index of that mistake, from 1
	patch   int32 // and of the patch for it
	dropped bool  // an end tag that closes nothing
	block   bool  // a start tag at the top of a component

	// Of a start tag, once the tags are paired.
	unclosed bool
	wrongEnd int32 // the index of an end tag that was meant for it, or 0
}

type itemKind uint8

const (
	textItem  itemKind = iota // also an interpolation or a comment
	emptyItem                 // an element that needs no end tag
	startItem
	endItem
)

// mark is a token of the scout's. At the end of input its kind is scout.Gap.
type mark struct {
	Range
	kind scout.Kind
	gap  Range // what lies before it
}

func (k mark) found() bool { return k.Len() > 0 }

func (k mark) isMarkup() bool {
	return k.kind == scout.StartTag || k.kind == scout.EndTag || k.kind == scout.CommentOpen || k.kind == scout.OpenDelimiter
}

func newMender(src string, config track.Config, account *budget.Account) *mender {
	m := &mender{layout: newLayout(src, account), config: config, account: account, credit: mostReadings*int64(len(src)) + freeReading}
	m.scanner.Reset(src)
	m.scanner.RegOpen, m.scanner.RegClose = cmp.Or(config.Open, m.scanner.RegOpen), cmp.Or(config.Close, m.scanner.RegClose)
	m.at = int32(len(src) - len(strings.TrimPrefix(src, byteOrderMark)))
	return m
}

// next returns the next mark, as it is seen inside a construct.
func (m *mender) next(in scout.State) mark {
	m.scanner.Seek(int(m.at), in)
	m.tokens = m.scanner.Scan(m.tokens[:0])
	end := int32(len(m.src))
	k := mark{Range: Range{Start: end, End: end}, kind: scout.Gap}
	if m.scanner.Yielded() {
		t := m.tokens[len(m.tokens)-1]
		k.Range, k.kind = Range{Start: int32(t.Start), End: int32(t.End)}, t.Kind
	}
	k.gap = Range{Start: m.at, End: k.Start}
	m.credit -= int64(k.End - m.at)
	m.at = k.End
	return k
}

// read lists the items, and closes the constructs that are open.
func (m *mender) read() {
	for int(m.at) < len(m.src) && m.credit > 0 {
		k := m.next(scout.StateInText)
		if text := m.trimmed(k.gap); text.Len() > 0 {
			m.add(item{Range: text})
		}
		switch k.kind {
		case scout.StartTag:
			m.startTag(k)
		case scout.EndTag:
			m.endTag(k)
		case scout.CommentOpen:
			m.comment(k)
			m.add(item{Range: Range{Start: k.Start, End: m.at}})
		case scout.OpenDelimiter:
			if m.verbatim.depth == 0 {
				m.interpolation(k)
			}
			m.add(item{Range: Range{Start: k.Start, End: m.at}})
		default:
		}
	}
	if int(m.at) < len(m.src) {
		m.items = nil // the tags of a part of the source cannot be paired
	}
}

func (m *mender) add(it item) {
	if m.unpaired {
		return
	}
	budget.SpendOn[[2]item](m.account, 1)
	it.place = m.placeOf(it.Start)
	m.items = append(m.items, it)
}

// closeAt puts in the end of a construct, and goes on from there.
func (m *mender) closeAt(end int32, closer string, mistake Mistake) {
	m.blame(mistake)
	m.insert(end, closer)
	m.damage = append(m.damage, Range{Start: mistake.Culprit.Start, End: end})
	m.at = end
}

// comment takes a comment to be open if another starts in it. Tags are no sign, as they are often commented out.
func (m *mender) comment(opener mark) {
	var markup mark
	for m.at -= int32(len("--")); ; { // the dashes that open a comment can also close it
		k := m.next(scout.StateInComment)
		if k.kind == scout.CommentClose {
			return
		}
		if k.Start < opener.End || k.kind == scout.Break {
			continue
		}
		if !markup.found() {
			markup = k
		}
		if k.kind == scout.CommentOpen || !k.found() {
			end := m.likelyEnd(Range{Start: opener.End, End: markup.Start})
			m.closeAt(end, "-->", Mistake{Kind: OpenComment, Culprit: opener.Range})
			return
		}
	}
}

// interpolation takes one to be open if an end tag or another interpolation
// lies in it, outside a string. A start tag is no sign: a <b is a comparison.
func (m *mender) interpolation(opener mark) {
	var (
		markup, quoted mark // the first outside a string, and the first in the open string
		quote          byte
	)
	for open := false; !open; {
		switch k := m.next(scout.StateInCode); {
		case k.kind == scout.CloseDelimiter && !quoted.found():
			return
		case k.kind == scout.CloseDelimiter, !k.found(), k.kind == scout.Break && quote != '`' && quoted.found():
			open, markup = true, earliest(markup, quoted, k) // any quote was an apostrophe in the text
		case k.kind == scout.Break && quote != '`', k.kind == scout.Quote && m.src[k.Start] == quote:
			quote, quoted = 0, mark{}
		case k.kind == scout.Quote:
			quote = cmp.Or(quote, m.src[k.Start])
		case k.isMarkup() && quote != 0:
			if k.kind == scout.EndTag {
				quoted = earliest(quoted, k)
			}
		case k.isMarkup():
			open, markup = k.kind == scout.EndTag || k.kind == scout.OpenDelimiter, earliest(markup, k)
		}
	}
	end := m.likelyEnd(Range{Start: opener.End, End: markup.Start})
	m.closeAt(end, m.restOfCloser(m.src[opener.End:end]), Mistake{Kind: OpenInterpolation, Culprit: opener.Range})
}

// earliest returns the first of some marks that was found, or else the last.
func earliest(marks ...mark) mark {
	for _, k := range marks {
		if k.found() {
			return k
		}
	}
	return marks[len(marks)-1]
}

// restOfCloser returns what code lacks of the closing delimiter: only "}" for "a }".
func (m *mender) restOfCloser(code string) string {
	closer := m.scanner.RegClose
	half, opening := closer[:1], m.scanner.RegOpen[:1]
	if len(closer) > 1 && strings.HasSuffix(code, half) && strings.Count(code, half) > strings.Count(code, opening) {
		return closer[1:]
	}
	return " " + closer
}
