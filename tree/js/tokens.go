package js

import (
	"slices"

	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/tree/internal/embedded"
)

// endOfCode is the kind of the token after the last.
const endOfCode lex.Kind = 0

type token struct {
	kind    lex.Kind
	newline bool // comes before it
	at      Range
	text    string // decoded; so only a word without escapes equals a keyword
}

// cursor is a place in the tokens.
type cursor struct {
	token
	embedded.Fault
	index   int   // of the token in the buffer
	lastEnd int32 // of the token before it
	edition int   // of the buffer: an index means nothing in another
}

// tokens reads the scanner's output, a batch at a time.
type tokens struct {
	cursor
	code     embedded.Source
	verbatim bool            // code.IsVerbatim()
	frame    *embedded.Frame // or nil. With one, the buffer keeps all tokens
	scanner  lex.Scanner
	buffer   []lex.Token
	peeking  bool      // so the current token must stay in the buffer
	wasted   int       // bytes that were scanned in the wrong state, and are not yet paid for
	comments []Comment // of a module
}

// batch is how many tokens the buffer has room for. The scanner fills half of that at once.
const batch = 512

// open moves to the first token of t.code.
func (t *tokens) open(state lex.State, module bool) {
	t.buffer, t.comments, t.verbatim, t.wasted = t.buffer[:0], t.comments[:0], t.code.IsVerbatim(), 0
	t.index, t.lastEnd, t.newline, t.Format = -1, t.code.Start, false, ""
	t.scanner.Reset(t.code.Text)
	if module {
		t.scanner.Flags = lex.FlagModule
	}
	t.scanner.Seek(0, state)
	if t.frame != nil {
		t.play(t.frame.Before, 0)
	}
	t.advance()
}

func (t *tokens) play(kinds []lex.Kind, offset int) {
	for _, kind := range kinds {
		t.buffer = append(t.buffer, lex.Token{Kind: kind, Start: offset, End: offset})
	}
}

// fill makes t.index, which is just past the buffer, the index of the next token.
func (t *tokens) fill() {
	last := endOfCode
	if t.index > 0 {
		if last = t.buffer[t.index-1].Kind; t.frame == nil && !t.peeking && t.index >= batch/4 {
			t.buffer, t.index = t.buffer[:0], 0
			t.edition++
		}
	}
	for len(t.buffer) == t.index && !t.scanner.Done() {
		if cap(t.buffer) < 2*t.index+16 {
			t.buffer = slices.Grow(t.buffer, t.index+min(len(t.code.Text)+16, batch))
		}
		t.buffer = t.scanner.Scan(t.buffer)
	}
	if !t.scanner.Done() {
		return
	}
	if len(t.buffer) > t.index {
		last = t.buffer[len(t.buffer)-1].Kind
	}
	end := len(t.code.Text)
	if t.frame != nil && last != lex.LineComment { // which swallows the rest of the frame
		t.play(t.frame.After, end)
	}
	t.buffer = append(t.buffer, lex.Token{Kind: endOfCode, Start: end, End: end})
}

// next moves to the next token. It stays at the end, and at a fault.
func (t *tokens) next() {
	if t.kind != endOfCode {
		t.lastEnd, t.newline = t.at.End, false
		t.advance()
	}
}

var isTrivia = [256]bool{lex.LineBreak: true, lex.LineComment: true, lex.BlockComment: true}

func (t *tokens) advance() {
	for {
		if t.index++; t.index == len(t.buffer) {
			t.fill()
		}
		raw := &t.buffer[t.index]
		if !isTrivia[raw.Kind] {
			t.kind, t.text = raw.Kind, t.code.Text[raw.Start:raw.End]
			if t.verbatim {
				t.at = Range{Start: t.code.Start + int32(raw.Start), End: t.code.Start + int32(raw.End)}
			} else {
				t.at = t.code.Locate(raw.Start, raw.End)
			}
			return
		}
		if raw.Kind == lex.LineBreak {
			if t.newline = true; t.code.Text[raw.Start] != '/' {
				continue
			}
		}
		if t.scanner.Flags&lex.FlagModule != 0 {
			t.keepComment(raw)
		}
	}
}

// keepComment records a comment, unless looking ahead has met it before.
func (t *tokens) keepComment(raw *lex.Token) {
	at := t.code.Locate(raw.Start, raw.End)
	if n := len(t.comments); n == 0 || t.comments[n-1].Start < at.Start {
		t.comments = append(t.comments, Comment{at, t.code.Text[raw.Start:raw.End]})
	}
}

func (t *tokens) peek() token { return t.ahead(1) }

func (t *tokens) peekSecond() token { return t.ahead(2) }

func (t *tokens) ahead(n int) token {
	here, index, lastEnd := t.token, t.index, t.lastEnd
	t.peeking = true
	for range n {
		t.next()
	}
	found := t.token
	t.token, t.index, t.lastEnd, t.peeking = here, index, lastEnd, false
	return found
}

// rescan reads the current token again, in a state of the scanner.
func (t *tokens) rescan(state lex.State) {
	if !t.Failed() {
		t.dropFrom(t.index, t.buffer[t.index].Start, state)
		t.index--
		t.advance()
	}
}

// nextIn reads the first byte of the current token, and scans on from there in a state.
func (t *tokens) nextIn(state lex.State) {
	if t.kind == endOfCode {
		return
	}
	raw := t.buffer[t.index]
	t.at = t.code.Locate(raw.Start, raw.Start+1)
	t.dropFrom(t.index+1, raw.Start+1, state)
	t.buffer[t.index].End = raw.Start + 1
	t.next()
}

func (t *tokens) dropFrom(index, offset int, state lex.State) {
	t.wasted += max(t.buffer[len(t.buffer)-1].End-offset, 0)
	t.edition++
	t.buffer = t.buffer[:index]
	t.scanner.Seek(offset, state)
	for n := len(t.comments); n > 0 && int(t.comments[n-1].Start-t.code.Start) >= offset; n-- {
		t.comments = t.comments[:n-1]
	}
}

// moveBack returns to an earlier place in code, where the scanner gave raw.
func (t *tokens) moveBack(to cursor, raw lex.Token) {
	if to.edition != t.edition {
		if t.frame == nil {
			to.index = 0
		}
		t.dropFrom(to.index, raw.End, lex.StateCode)
		t.buffer, to.edition = append(t.buffer, raw), t.edition
	}
	t.cursor = to
}

// since returns the range from an offset through the last token that was read.
func (t *tokens) since(start int32) Range { return Range{Start: start, End: max(start, t.lastEnd)} }

func (t *tokens) eat(kind lex.Kind) bool {
	if t.kind != kind {
		return false
	}
	t.next()
	return true
}

func (t *tokens) eatText(text string) bool {
	if t.text != text {
		return false
	}
	t.next()
	return true
}

func (t *tokens) expect(kind lex.Kind, wanted string) {
	if !t.eat(kind) {
		t.unexpected(wanted)
	}
}

func (t *tokens) expectWord(word, wanted string) {
	if !t.eatText(word) {
		t.unexpected(wanted)
	}
}

// more reports whether a list goes on, or else reads its closer.
func (t *tokens) more(closer lex.Kind) bool {
	if t.kind == endOfCode {
		t.unexpected(closerText(closer))
		return false
	}
	return !t.eat(closer)
}

// separator reads the comma after an item, which the last may lack, and reports whether it is there.
func (t *tokens) separator(closer lex.Kind) bool {
	if t.eat(lex.Comma) {
		return true
	}
	if t.kind != closer {
		t.unexpected(commaOrCloserText(closer))
	}
	return false
}
