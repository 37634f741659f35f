// Package mend guesses what the author of a faulty template meant to type.
//
// It works in two passes. The first reads the source with the scout tokenizer,
// and closes each value, tag, interpolation and comment that runs into markup.
// The second pairs the tags, and uses indentation to tell which one lacks its partner.
//
// The result is a source with the missing text put in, for the ordinary parser
// to read. So a poor guess can give a poor tree, but never an impossible one.
package mend

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unsafe"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/lexer/track"
	"github.com/vuelex/vuelex/lexer/source"
)

// Range is a span of a source in bytes.
type Range = source.Range

// Kind is a kind of mistake.
type Kind uint8

// The kinds, with their Culprit and their Related range.
const (
	OpenValue         Kind = iota // the attribute's name and opening quote
	OpenTag                       // where the ">" belongs; the start of the tag
	OpenInterpolation             // the opening delimiter
	OpenComment                   // the "<!--"
	OpenElement                   // "<" and the name; what shows that the element has ended
	StrayEndTag                   // the tag
	WrongEndTag                   // the tag; "<" and the name of the element that it was meant for
)

// Mistake is one slip, at its place in the original source.
type Mistake struct {
	Kind             Kind
	Culprit, Related Range
	Name             Range // of the attribute or the tag
}

// Repair is a mended source, and the way back from it.
type Repair struct {
	Source   string
	Mistakes []Mistake // in the order of their culprits
	Dropped  []int32   // an offset in Source for each end tag that the parser is to skip

	patches []patch // in order
	damage  []Range // in order, in the original; a fault in one of them follows from a mistake
}

// patch is text that is put in.
type patch struct {
	at      int32 // in the original
	end     int32 // in the mended source
	text    string
	dropped bool // it is part of a tag that the parser is to pass over
}

func (p patch) start() int32 { return p.end - int32(len(p.text)) }

// Source returns the repair of src, or nil if it finds no mistake.
func Source(src string, config track.Config, account *budget.Account) *Repair {
	m := newMender(src, config, account)
	m.read()
	m.pair()
	if len(m.Mistakes) == 0 {
		return nil
	}
	slices.SortStableFunc(m.Mistakes, func(a, b Mistake) int { return cmp.Compare(a.Culprit.Start, b.Culprit.Start) })
	slices.SortStableFunc(m.patches, func(a, b patch) int { return cmp.Compare(a.at, b.at) })
	m.Source = m.apply()
	repair := m.Repair // and not the mender's memory
	return &repair
}

// apply returns the mended source. An end tag that is dropped becomes a
// declaration of the same length, which the parser skips without a word.
func (m *mender) apply() string {
	size := len(m.src)
	for _, p := range m.patches {
		size += len(p.text)
	}
	m.account.Spend(size)
	text, copied := make([]byte, 0, size), int32(0)
	for i := range m.patches {
		p := &m.patches[i]
		text = append(append(text, m.src[copied:p.at]...), p.text...)
		copied, p.end = p.at, int32(len(text))
	}
	text = append(text, m.src[copied:]...)
	for _, it := range m.items {
		if it.kind == endItem && it.dropped {
			slash := m.ToMended(it.Start) + 1
			text[slash], m.Dropped = '!', append(m.Dropped, slash)
		}
	}
	return unsafe.String(unsafe.SliceData(text), len(text)) // nothing writes to it any more
}

// ToMended maps an offset in the original to the mended source, after any text that is put in there.
func (r *Repair) ToMended(offset int32) int32 {
	i := sort.Search(len(r.patches), func(i int) bool { return r.patches[i].at > offset })
	if i == 0 {
		return offset
	}
	return offset + r.patches[i-1].end - r.patches[i-1].at
}

// ToOriginal maps a range of the mended source back. Text that was put in takes no room.
func (r *Repair) ToOriginal(mended Range) Range {
	return Range{Start: r.original(mended.Start), End: r.original(mended.End)}
}

func (r *Repair) original(offset int32) int32 {
	i := sort.Search(len(r.patches), func(i int) bool { return r.patches[i].start() >= offset })
	if i == 0 {
		return offset
	}
	return r.patches[i-1].at + max(offset-r.patches[i-1].end, 0)
}

// Alters reports whether text was put into a range of the mended source, other than into a dropped tag.
func (r *Repair) Alters(mended Range) bool {
	i := sort.Search(len(r.patches), func(i int) bool { return r.patches[i].end > mended.Start })
	for ; i < len(r.patches) && r.patches[i].start() < mended.End; i++ {
		if !r.patches[i].dropped {
			return true
		}
	}
	return false
}

// Explains reports whether a fault at an offset in the original merely follows from a mistake.
func (r *Repair) Explains(offset int32) bool {
	i := sort.Search(len(r.damage), func(i int) bool { return r.damage[i].End >= offset })
	return i < len(r.damage) && r.damage[i].Start <= offset
}

func (m *mender) blame(mistake Mistake) {
	budget.SpendOn[[2]Mistake](m.account, 1)
	m.Mistakes = append(m.Mistakes, mistake)
}

// insert returns the index of the patch.
func (m *mender) insert(at int32, text ...string) int {
	budget.SpendOn[[3]patch](m.account, 1) // with its text and its damage
	m.patches = append(m.patches, patch{at: at, text: strings.Join(text, "")})
	return len(m.patches) - 1
}
