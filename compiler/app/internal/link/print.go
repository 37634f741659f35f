package link

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/tree"
)

// A Script is a printed chunk.
type Script struct {
	Code []byte

	bundle *bundle
	copies []copied // if there is a source map
}

// copied is a range of the bundle, and where it is in a script.
type copied struct {
	tree.Range
	at int32
}

// Print writes a chunk. It asks for the specifier of each chunk that it
// imports, and for the code in place of each call. Several may run at once.
func (p *Plan) Print(c *Chunk, specifier func(*Chunk) string, replace func(Call) string) *Script {
	w := &printer{Script: Script{bundle: p.bundle}, replace: replace, notices: map[string]bool{}}
	w.write(c.Preamble)
	for _, other := range c.Imports {
		w.write("import")
		if names := c.bindings[other]; names != nil {
			w.write("{" + list(names) + "}from")
		}
		w.Code = append(jstext.AppendQuoted(w.Code, specifier(other)), ';')
	}
	if runtime := p.bundle.runtime; runtime.chunk == c {
		w.copy(runtime.pieces...)
	}
	for _, n := range c.nodes {
		w.copy(n.first)
	}
	for _, n := range c.nodes {
		if n != p.bundle.runtime {
			w.copy(n.pieces...)
			w.write(n.text)
		}
	}
	if c.exports != nil {
		w.write("export{" + list(c.exports) + "};")
	}
	w.write(c.Epilogue + "\n")
	return &w.Script
}

func list(names []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ",")
}

type printer struct {
	Script
	replace func(Call) string
	notices map[string]bool // the legal comments so far

	spaced     bool // white space has been left out since the last byte
	terminated bool // the last byte is the semicolon after a statement
}

// copy writes ranges of whole statements.
func (w *printer) copy(ranges ...tree.Range) {
	b := w.bundle
	for _, r := range ranges {
		first, _ := slices.BinarySearchFunc(b.spans, r.Start, func(s span, at int32) int { return cmp.Compare(s.Start, at) })
		for _, s := range b.spans[first:] {
			if s.Start >= r.End {
				break
			}
			if s.Start >= r.Start { // and not inside a marker
				w.copyCode(r.Start, s.Start)
				w.copySpan(s)
				r.Start = s.End
			}
		}
		w.copyCode(r.Start, r.End)
	}
}

func (w *printer) copySpan(s span) {
	switch text := s.In(w.bundle.Code); s.kind {
	case literal:
		w.copyText(s.Start, s.End)
	case comment:
		if isLegal(text) && !w.notices[text] && w.startsStatement() {
			w.notices[text] = true
			w.write(text + "\n")
		}
		w.spaced = true
	case blank:
		w.spaced = true
	case marker:
		w.write(w.replace(s.call))
	case replacement:
		w.write(s.text)
	}
}

func isLegal(comment string) bool {
	return strings.HasPrefix(comment[2:], "!") || strings.Contains(comment, "@license") || strings.Contains(comment, "@preserve")
}

// startsStatement reports whether a line break here is sure to change nothing.
func (w *printer) startsStatement() bool {
	return len(w.Code) == 0 || strings.IndexByte(";{}\n", w.Code[len(w.Code)-1]) >= 0
}

// copyCode takes a range without literals and comments. esbuild ends each
// statement with a semicolon, so no line break has a meaning.
func (w *printer) copyCode(start, end int32) {
	code := w.bundle.Code
	if !w.bundle.Compact {
		w.copyText(start, end)
		return
	}
	for start < end {
		if code[start] <= ' ' {
			w.spaced = true
			start++
			continue
		}
		stop := start + 1
		for stop < end && code[stop] > ' ' {
			stop++
		}
		if w.terminated && code[start] == '}' {
			w.Code = w.Code[:len(w.Code)-1]
		}
		w.copyText(start, stop)
		// An empty statement, which must stay, has white space before it.
		w.terminated = code[stop-1] == ';' && code[stop-2] > ' '
		start = stop
	}
}

func (w *printer) copyText(start, end int32) {
	w.write(w.bundle.Code[start:end])
	if w.bundle.Map != "" && start < end {
		w.copies = append(w.copies, copied{tree.Range{Start: start, End: end}, int32(len(w.Code)) - (end - start)})
	}
}

func (w *printer) write(text string) {
	if text == "" {
		return
	}
	if w.spaced && len(w.Code) > 0 && wouldFuse(w.Code[len(w.Code)-1], text[0]) {
		w.Code = append(w.Code, ' ')
	}
	w.Code, w.spaced, w.terminated = append(w.Code, text...), false, false
}

// wouldFuse reports whether two tokens with these bytes at their ends need a space between them.
func wouldFuse(last, next byte) bool {
	switch last {
	case '+':
		return next == '+'
	case '-':
		return next == '-' || next == '>'
	case '<':
		return next == '!'
	case '/':
		return next == '/' || next == '*' || next == 'i' // "in" or "instanceof" would be flags
	}
	return isWordByte(last) && isWordByte(next) || next == '.' && '0' <= last && last <= '9'
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c == '\\' || c >= 0x80
}

// origins is the bundle's source map, which is decoded when it is first needed.
type origins struct {
	once     sync.Once
	whole    *sourcemap.Map
	segments []sourcemap.Segment
	offsets  []int32 // of those
	err      error
}

func (b *bundle) decodeMap() {
	o, code := &b.origin, sourcemap.File{Text: b.Code}
	o.whole, o.segments, o.err = sourcemap.Decode(b.Map)
	for _, s := range o.segments {
		o.offsets = append(o.offsets, code.Offset(s.Code))
	}
}

// Map returns the script's source map, which has only the sources that it leads to.
func (s *Script) Map() (*sourcemap.Map, error) {
	o := &s.bundle.origin
	o.once.Do(s.bundle.decodeMap)
	if o.err != nil {
		return nil, o.err
	}
	m := &sourcemap.Map{Version: o.whole.Version, Sources: []string{}, Names: []string{}}
	code, sources := sourcemap.File{Text: string(s.Code)}, map[int]int{}
	var mappings sourcemap.Encoder
	for _, c := range s.copies {
		i, _ := slices.BinarySearch(o.offsets, c.Start)
		for ; i < len(o.offsets) && o.offsets[i] < c.End; i++ {
			segment := o.segments[i]
			if _, known := sources[segment.Source]; !known {
				sources[segment.Source] = len(m.Sources)
				m.Sources = append(m.Sources, o.whole.Sources[segment.Source])
				m.SourcesContent = append(m.SourcesContent, o.whole.SourcesContent[segment.Source])
			}
			segment.Code, segment.Source = code.Place(c.at+o.offsets[i]-c.Start), sources[segment.Source]
			mappings.Add(segment)
		}
	}
	m.Mappings = string(mappings.Text)
	return m, nil
}
