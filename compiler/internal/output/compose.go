package output

import (
	"encoding/json"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/vuelex/vuelex/internal/compiler/vlq"
	"github.com/vuelex/vuelex/lexer"
)

// Host is a file in which the text that another tool was given starts at an offset.
type Host struct {
	Filename, Source string
	Start            int32
}

type sourceMap struct {
	Version        int       `json:"version"`
	SourceRoot     string    `json:"sourceRoot,omitempty"`
	Sources        []string  `json:"sources"`
	SourcesContent []*string `json:"sourcesContent"`
	Names          []string  `json:"names"`
	Mappings       string    `json:"mappings"`
}

// mapping leads from a column of the code to a place in a source, all counted from 0.
type mapping struct{ column, source, line, sourceColumn int }

// Compose joins two source maps: outer leads to a text that a tool wrote, and inner
// from there to that tool's sources. The one with the host's name becomes the host.
func Compose(outer, inner string, host Host) (string, error) {
	_, outerLines, err := decode(outer)
	if err != nil {
		return "", err
	}
	joined, innerLines, err := decode(inner)
	if err != nil {
		return "", err
	}
	hosted, start := slices.Index(joined.Sources, host.Filename), lexer.NewLines(host.Source).PositionUTF16(host.Start)
	contents := make([]*string, len(joined.Sources))
	copy(contents, joined.SourcesContent)
	if hosted >= 0 {
		contents[hosted] = &host.Source
	}

	var text []byte
	var last mapping
	for n, line := range outerLines {
		if n > 0 {
			text = append(text, ';')
		}
		last.column = 0
		begun := false
		for _, via := range line {
			m, ok := lookUp(innerLines, via.line, via.sourceColumn)
			if !ok {
				continue
			}
			m.column = via.column
			if m.source == hosted {
				if m.line == 0 {
					m.sourceColumn += start.Column - 1
				}
				m.line += start.Line - 1
			}
			if begun {
				text = append(text, ',')
			}
			for _, delta := range [...]int{m.column - last.column, m.source - last.source, m.line - last.line, m.sourceColumn - last.sourceColumn} {
				text = vlq.Append(text, delta)
			}
			last, begun = m, true
		}
	}
	joined.SourcesContent, joined.Names, joined.Mappings = contents, []string{}, string(text)
	result, err := json.Marshal(joined)
	return string(result), err
}

// lookUp returns the last mapping of a line that starts at or before a column.
func lookUp(lines [][]mapping, line, column int) (mapping, bool) {
	if line < 0 || line >= len(lines) {
		return mapping{}, false
	}
	after := sort.Search(len(lines[line]), func(i int) bool { return lines[line][i].column > column })
	if after == 0 {
		return mapping{}, false
	}
	return lines[line][after-1], true
}

var errMappings = errors.New("the mappings of a source map are not valid")

func decode(text string) (m sourceMap, lines [][]mapping, err error) {
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		return m, nil, err
	}
	var at mapping
	var deltas []int
	for _, line := range strings.Split(m.Mappings, ";") {
		var mappings []mapping
		at.column = 0
		for _, segment := range strings.FieldsFunc(line, func(c rune) bool { return c == ',' }) {
			if deltas = vlq.Read(deltas[:0], segment); len(deltas) == 0 {
				return m, nil, errMappings
			}
			at.column += deltas[0]
			if len(deltas) < 4 {
				continue // it leads nowhere
			}
			at.source, at.line, at.sourceColumn = at.source+deltas[1], at.line+deltas[2], at.sourceColumn+deltas[3]
			if at.source < 0 || at.source >= len(m.Sources) || at.line < 0 || at.sourceColumn < 0 {
				return m, nil, errMappings
			}
			mappings = append(mappings, at)
		}
		lines = append(lines, mappings)
	}
	return m, lines, nil
}

// Origin is a place in one of a map's sources. Line and Column count from 0, the latter in UTF-16 units.
type Origin struct {
	Filename, Source string
	Line, Column     int
}

// Trace returns where a map leads from a place in its code, if it has that source's text.
// A place before the line's first mapping goes where that does.
func Trace(sourceMap string, line, column int) (Origin, bool) {
	m, lines, err := decode(sourceMap)
	if err != nil || line < 0 || line >= len(lines) || len(lines[line]) == 0 {
		return Origin{}, false
	}
	at, _ := lookUp(lines, line, max(column, lines[line][0].column))
	if at.source >= len(m.SourcesContent) || m.SourcesContent[at.source] == nil {
		return Origin{}, false
	}
	return Origin{m.Sources[at.source], *m.SourcesContent[at.source], at.line, at.sourceColumn}, true
}

// RenameSources returns a map with other names for its sources.
func RenameSources(text string, rename func(string) string) (string, error) {
	var m sourceMap
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		return "", err
	}
	for i, name := range m.Sources {
		m.Sources[i] = rename(name)
	}
	renamed, err := json.Marshal(m)
	return string(renamed), err
}
