package expr

import (
	"slices"

	"github.com/vuelex/vuelex/generated/js"
)

// endOfCode is the kind of the token after the last.
const endOfCode js.Kind = 0

// form is how Vue wraps a piece of code before it is parsed. The wrapping is
// played as tokens that take no room.
type form uint8

const (
	expressionForm form = iota // (code)
	parametersForm             // (code)=>{}
	filtersForm                // (code), with Vue 2's filters
	bareForm                   // code, as one expression
	statementsForm             // code
	handlerForm                // code, as the body of Vue 2's listener
)

func (f form) wrapped() bool { return f < bareForm }

type token struct {
	kind    js.Kind
	newline bool // comes before it
	at      Range
	text    string // decoded; so only a word without escapes equals a keyword
}

// cursor is a place in the tokens.
type cursor struct {
	token
	fault
	index   int   // of the token in the buffer
	lastEnd int32 // of the token before it
	rescans int   // so far
}

// tokens reads the scanner's output, and keeps it for a rewind.
type tokens struct {
	cursor
	code    source
	form    form
	scanner js.Scanner
	buffer  []js.Token
}

// open moves to the first token of t.code.
func (t *tokens) open(form form) {
	t.form, t.buffer = form, t.buffer[:0]
	t.index, t.lastEnd, t.newline, t.format = -1, t.code.Start, false, ""
	t.scanner.Reset(t.code.text)
	if form <= bareForm {
		t.scanner.Seek(0, js.StateCode)
	}
	if form.wrapped() {
		t.buffer = append(t.buffer, js.Token{Kind: js.LParen})
	}
	t.advance()
}

// fill adds at least one token to the buffer.
func (t *tokens) fill() {
	for had := len(t.buffer); len(t.buffer) == had && !t.scanner.Done(); {
		if room := max(had+2, 64); cap(t.buffer)-had < room {
			t.buffer = slices.Grow(t.buffer, room)
		}
		t.buffer = t.scanner.Scan(t.buffer)
	}
	if !t.scanner.Done() {
		return
	}
	end := len(t.code.text)
	add := func(kind js.Kind) { t.buffer = append(t.buffer, js.Token{Kind: kind, Start: end, End: end}) }
	if t.form.wrapped() && !t.endsInComment() {
		if add(js.RParen); t.form == parametersForm {
			add(js.Arrow)
			add(js.LBrace)
			add(js.RBrace)
		}
	}
	add(endOfCode)
}

// endsInComment reports whether a line comment would swallow the end of the wrapping.
func (t *tokens) endsInComment() bool {
	last := len(t.buffer) - 1
	if last >= 0 && t.buffer[last].Kind == endOfCode {
		last--
	}
	return last >= 0 && t.buffer[last].Kind == js.LineComment
}

// next moves to the next token. It stays at the end, and at a fault.
func (t *tokens) next() {
	if t.kind != endOfCode {
		t.lastEnd, t.newline = t.at.End, false
		t.advance()
	}
}

func (t *tokens) advance() {
	for {
		if t.index++; t.index == len(t.buffer) {
			t.fill()
		}
		raw := &t.buffer[t.index]
		if raw.Kind == js.LineBreak {
			t.newline = true
		} else if raw.Kind != js.LineComment {
			t.kind, t.text, t.at = raw.Kind, t.code.text[raw.Start:raw.End], t.code.span(raw.Start, raw.End)
			return
		}
	}
}

func (t *tokens) peek() token { return t.ahead(1) }

func (t *tokens) peekSecond() token { return t.ahead(2) }

func (t *tokens) ahead(n int) token {
	here, index, lastEnd := t.token, t.index, t.lastEnd
	for range n {
		t.next()
	}
	found := t.token
	t.token, t.index, t.lastEnd = here, index, lastEnd
	return found
}

// rescan reads the current token again, in a state of the scanner.
func (t *tokens) rescan(state js.State) {
	if !t.failed() {
		t.dropFrom(t.index, t.buffer[t.index].Start, state)
		t.index--
		t.advance()
	}
}

// split reads the first byte of the current token, and scans on from there.
func (t *tokens) split() {
	raw := &t.buffer[t.index]
	raw.End = raw.Start + 1
	t.at = t.code.span(raw.Start, raw.End)
	t.dropFrom(t.index+1, raw.End, js.StateCode)
	t.next()
}

func (t *tokens) dropFrom(index, offset int, state js.State) {
	t.rescans++
	t.buffer = t.buffer[:index]
	t.scanner.Seek(offset, state)
}

// moveBack returns to an earlier place, and forgets how the tokens since then were rescanned.
func (t *tokens) moveBack(to cursor) {
	if to.rescans != t.rescans {
		raw := &t.buffer[to.index]
		raw.Kind, raw.End = to.kind, raw.Start+len(to.text)
		t.dropFrom(to.index+1, raw.End, js.StateCode)
		to.rescans = t.rescans
	}
	t.cursor = to
}

// since returns the range from an offset through the last token that was read.
func (t *tokens) since(start int32) Range { return Range{Start: start, End: max(start, t.lastEnd)} }

func (t *tokens) eat(kind js.Kind) bool {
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

func (t *tokens) expect(kind js.Kind, wanted string) {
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
func (t *tokens) more(closer js.Kind) bool {
	if t.kind == endOfCode {
		t.unexpected(closerText(closer))
		return false
	}
	return !t.eat(closer)
}

// separator reads the comma after an item, which the last may lack, and reports whether it is there.
func (t *tokens) separator(closer js.Kind) bool {
	if t.eat(js.Comma) {
		return true
	}
	if t.kind != closer {
		t.unexpected(commaOrCloserText(closer))
	}
	return false
}
