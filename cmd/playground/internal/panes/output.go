package panes

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vuelex/vuelex/cmd/playground/internal/colour"
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
)

// Output is compiled code or styles.
type Output struct {
	Text    string      `json:"text"`
	Note    string      `json:"note"` // why there is no text
	Colours trace.Table `json:"colours"`
	Links   trace.Table `json:"links"` // in order: a start and an end in Text, and those in the source
}

// mostOutput is the longest text of an Output, in bytes.
const mostOutput = 8 * MostText

// link joins a piece of output to its source, in bytes.
type link struct{ output, source tree.Range }

// output colours a text, and converts its links.
func (j *job) output(text string, paint func(colour.Brush, string), links []link) Output {
	if len(text) > mostOutput {
		return Output{Note: "The output is too long to show here; vuelex compile prints it."}
	}
	o, units := Output{Text: strings.ReplaceAll(text, "\r", "␍")}, trace.CountUnits(text) // a text area would drop them
	paint(brush(&o.Colours, units), text)
	for _, l := range links {
		o.Links.Add(units.At(int(l.output.Start)), units.At(int(l.output.End)), j.at(l.source.Start), j.at(l.source.End))
	}
	return o
}

// sheet is a text with its source map, if it has one.
type sheet struct{ text, sourceMap string }

func (j *job) showStyles(root *tree.Root, styles []compiler.Style) {
	var sheets []sheet
	for i := range styles {
		if s := &styles[i]; s.Compiled {
			sheets = append(sheets, sheet{s.Code, s.Map})
		} else {
			sheets = append(sheets, sheet{text: "/* Not compiled: this block has errors, or is in another language or file. */"})
		}
	}
	if sheets != nil {
		j.Styles = j.mapped(root, colour.Brush.Style, sheets...)
	}
}

// mapped joins sheets, and links each piece that their maps name.
func (j *job) mapped(root *tree.Root, paint func(colour.Brush, string), sheets ...sheet) Output {
	var (
		text  strings.Builder
		links []link
	)
	source := &sourcemap.File{Text: j.Text}
	for _, s := range sheets {
		trimmed := strings.TrimLeft(s.text, "\n")
		shift := int32(text.Len() + len(trimmed) - len(s.text))
		text.WriteString(strings.TrimRight(trimmed, "\n") + "\n")
		points := readMap(s, source)
		for i, p := range points {
			piece := s.text[p.output:]
			if i+1 < len(points) {
				piece = s.text[p.output:points[i+1].output]
			}
			piece, _, _ = strings.Cut(piece, "\n")
			if length, from := j.sourceOf(strings.TrimRight(piece, " \t"), p.source, root); length > 0 {
				links = append(links, link{tree.Range{Start: shift + p.output, End: shift + p.output + int32(length)}, from})
			}
		}
	}
	return j.output(text.String(), paint, links)
}

// sourceOf says how much of a piece of output comes from the source at an offset, and
// from how much of it. A map has only starts. A piece that is written for a node
// stands for all of it, and any other for the word or sign at the offset.
func (j *job) sourceOf(piece string, at int32, root *tree.Root) (length int, from tree.Range) {
	word, node := firstWord(j.Text[at:]), root.NodeAt(at)
	if block, ok := node.(*tree.Element); ok && block.EndTag.Len() > 0 && block.EndTag.Start == at {
		return 0, from // the compiler puts code of its own at the end of a script
	}
	if piece != word && node != nil && node != tree.Node(root) && node.Span().Start == at {
		return len(piece), node.Span()
	}
	if firstWord(piece) == word {
		piece = word // the rest is the compiler's own
	}
	return len(piece), tree.Range{Start: at, End: at + int32(len(word))}
}

// firstWord returns the name or number that starts a text, or else its first character.
func firstWord(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	switch {
	case end < 0:
		return text
	case end == 0:
		_, end = utf8.DecodeRuneInString(text)
	}
	return text[:end]
}

// point is a segment of a source map, in bytes.
type point struct{ output, source int32 }

// readMap returns the points of a sheet's map, if it has one.
func readMap(s sheet, source *sourcemap.File) []point {
	_, segments, _ := sourcemap.Decode(s.sourceMap)
	output, points := sourcemap.File{Text: s.text}, make([]point, len(segments))
	for i, segment := range segments {
		points[i] = point{output.Offset(segment.Code), source.Offset(segment.Original)}
	}
	return points
}
