// Package sourcemap reads, writes and composes source maps of version 3.
package sourcemap

import (
	"encoding/json"
	"errors"
	"sort"
	"strings"
)

// Map is a source map as JSON has it.
type Map struct {
	Version        int       `json:"version"`
	SourceRoot     string    `json:"sourceRoot,omitempty"`
	Sources        []string  `json:"sources"`
	SourcesContent []*string `json:"sourcesContent"` // nil for a source whose text is left out
	Names          []string  `json:"names"`
	Mappings       string    `json:"mappings"`
}

// Parse reads a map, and leaves its mappings encoded.
func Parse(text string) (*Map, error) {
	m := new(Map)
	if err := json.Unmarshal([]byte(text), m); err != nil {
		return nil, err
	}
	return m, nil
}

// String returns m as JSON.
func (m *Map) String() string {
	text, _ := json.Marshal(m) // it holds only strings and a number
	return string(text)
}

// A Place is a line and a column, both counted from 0, the latter in UTF-16 units.
type Place struct{ Line, Column int }

// A Segment leads from a place in the code to one in a source.
type Segment struct {
	Code     Place
	Source   int // an index into Sources
	Original Place
}

// An Encoder appends the mappings of a map to Text. It takes segments in the order of the code.
type Encoder struct {
	Text  []byte
	last  Segment
	begun bool // the line has a segment
}

// Add writes a segment, relative to the one before.
func (e *Encoder) Add(s Segment) {
	for ; e.last.Code.Line < s.Code.Line; e.last.Code.Line++ {
		e.Text, e.last.Code.Column, e.begun = append(e.Text, ';'), 0, false
	}
	if e.begun {
		e.Text = append(e.Text, ',')
	}
	for _, delta := range [...]int{
		s.Code.Column - e.last.Code.Column, s.Source - e.last.Source,
		s.Original.Line - e.last.Original.Line, s.Original.Column - e.last.Original.Column,
	} {
		e.Text = appendVLQ(e.Text, delta)
	}
	e.last, e.begun = s, true
}

var errMappings = errors.New("the mappings of a source map are not valid")

// Decode parses a map, and returns it with those of its segments that lead somewhere.
func Decode(text string) (*Map, []Segment, error) {
	m, err := Parse(text)
	if err != nil {
		return nil, nil, err
	}
	var (
		segments []Segment
		at       Segment
		deltas   []int
	)
	for line := range strings.SplitSeq(m.Mappings, ";") {
		for field := range strings.FieldsFuncSeq(line, func(c rune) bool { return c == ',' }) {
			if deltas = readVLQ(deltas[:0], field); len(deltas) == 0 {
				return nil, nil, errMappings
			}
			at.Code.Column += deltas[0]
			if len(deltas) < 4 {
				continue
			}
			at.Source += deltas[1]
			at.Original = Place{at.Original.Line + deltas[2], at.Original.Column + deltas[3]}
			if at.Source < 0 || at.Source >= len(m.Sources) || at.Original.Line < 0 || at.Original.Column < 0 {
				return nil, nil, errMappings
			}
			segments = append(segments, at)
		}
		at.Code = Place{Line: at.Code.Line + 1}
	}
	return m, segments, nil
}

// after returns the index of the first segment that starts after a place in the code.
func after(segments []Segment, at Place) int {
	return sort.Search(len(segments), func(i int) bool {
		code := segments[i].Code
		return code.Line > at.Line || code.Line == at.Line && code.Column > at.Column
	})
}

// Find returns the segment for a place in the code. One before its line's first segment gets that.
func Find(segments []Segment, at Place) (Segment, bool) {
	i := after(segments, at)
	if i > 0 && segments[i-1].Code.Line == at.Line {
		i--
	}
	if i == len(segments) || segments[i].Code.Line != at.Line {
		return Segment{}, false
	}
	return segments[i], true
}

// Origin is a place in one of a map's sources.
type Origin struct {
	Filename, Source string
	Place
}

// Trace returns where a map leads from a place in its code, if it has that source's text.
func Trace(text string, line, column int) (Origin, bool) {
	m, segments, err := Decode(text)
	if err != nil {
		return Origin{}, false
	}
	s, ok := Find(segments, Place{line, column})
	if !ok || s.Source >= len(m.SourcesContent) || m.SourcesContent[s.Source] == nil {
		return Origin{}, false
	}
	return Origin{m.Sources[s.Source], *m.SourcesContent[s.Source], s.Original}, true
}

// RenameSources returns a map with other names for its sources.
func RenameSources(text string, rename func(string) string) (string, error) {
	m, err := Parse(text)
	if err != nil {
		return "", err
	}
	for i, name := range m.Sources {
		m.Sources[i] = rename(name)
	}
	return m.String(), nil
}
