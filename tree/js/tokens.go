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
const batch = 192

// open moves to the first token of p.code.
func (p *parser) open(state lex.State) {
	p.buffer, p.comments, p.verbatim, p.wasted = p.buffer[:0], p.comments[:0], p.code.IsVerbatim(), 0
	p.lastEnd, p.newline, p.Format = p.code.Start, false, ""
	p.scanner.Reset(p.code.Text)
	if p.module {
		p.scanner.Flags = lex.FlagModule
	}
	p.scanner.Seek(0, state)
	if p.frame != nil {
		p.play(p.frame.Before, 0)
	}
	p.moveTo(0)
}

func (p *parser) play(kinds []lex.Kind, offset int) {
	for _, kind := range kinds {
		p.buffer = append(p.buffer, lex.Token{Kind: kind, Start: offset, End: offset})
	}
}

// fill makes p.index, which is just past the buffer, the index of the next token.
func (p *parser) fill() {
	last := endOfCode
	if p.index >= batch/4 {
		p.weigh()
	}
	if p.index > 0 {
		last = p.buffer[p.index-1].Kind
		if p.frame == nil && !p.peeking && p.index >= batch/4 {
			p.buffer, p.index = p.buffer[:0], 0
			p.edition++
		}
	}
	for len(p.buffer) == p.index && !p.scanner.Done() {
		if cap(p.buffer) < 2*p.index+16 {
			p.buffer = slices.Grow(p.buffer, p.index+min(len(p.code.Text)+16, batch))
		}
		p.buffer = p.scanner.Scan(p.buffer)
	}
	if !p.scanner.Done() {
		return
	}
	if len(p.buffer) > p.index {
		last = p.buffer[len(p.buffer)-1].Kind
	}
	end := len(p.code.Text)
	if p.frame != nil && last != lex.LineComment { // which swallows the rest of the frame
		p.play(p.frame.After, end)
	}
	p.buffer = append(p.buffer, lex.Token{Kind: endOfCode, Start: end, End: end})
}

var isTrivia = [256]bool{lex.LineBreak: true, lex.LineComment: true, lex.BlockComment: true}

// next moves to the next token. It stays at the end, and at a fault.
func (p *parser) next() {
	if p.kind == endOfCode {
		return
	}
	p.lastEnd, p.newline = p.at.End, false
	for i := p.index + 1; ; i++ {
		if uint(i) >= uint(len(p.buffer)) {
			p.index = i
			p.fill()
			i = p.index
		}
		raw := &p.buffer[i]
		kind, start, end := raw.Kind, raw.Start, raw.End
		if !isTrivia[kind] {
			p.index, p.kind, p.text = i, kind, p.code.Text[start:end]
			p.at = (Range{Start: p.code.Start + int32(start), End: p.code.Start + int32(end)})
			if !p.verbatim {
				p.at = p.code.Locate(start, end)
			}
			return
		}
		if kind == lex.LineBreak {
			p.newline = true
			if p.code.Text[start] != '/' {
				continue
			}
		}
		if p.module {
			p.keepComment(raw)
		}
	}
}

// moveTo makes the token at an index the current one, as if that came after the last that was read.
func (p *parser) moveTo(index int) {
	newline := p.newline
	p.index, p.kind, p.at.End = index-1, lex.Stray, p.lastEnd
	p.next()
	p.newline = p.newline || newline
}

// keepComment records a comment, unless looking ahead has met it before.
func (p *parser) keepComment(raw *lex.Token) {
	at := p.code.Locate(raw.Start, raw.End)
	if n := len(p.comments); n == 0 || p.comments[n-1].Start < at.Start {
		p.comments = append(p.comments, Comment{at, p.code.Text[raw.Start:raw.End]})
	}
}

func (p *parser) peek() token { return p.ahead(1) }

func (p *parser) peekSecond() token { return p.ahead(2) }

func (p *parser) ahead(n int) token {
	here, index, lastEnd := p.token, p.index, p.lastEnd
	p.peeking = true
	for range n {
		p.next()
	}
	found := p.token
	p.token, p.index, p.lastEnd, p.peeking = here, index, lastEnd, false
	return found
}

// rescan reads the current token again, in a state of the scanner.
func (p *parser) rescan(state lex.State) {
	if !p.Failed() {
		p.dropFrom(p.index, p.buffer[p.index].Start, state)
		p.moveTo(p.index)
	}
}

// nextIn reads the first byte of the current token, and scans on from there in a state.
func (p *parser) nextIn(state lex.State) {
	if p.kind == endOfCode {
		return
	}
	raw := p.buffer[p.index]
	p.at = p.code.Locate(raw.Start, raw.Start+1)
	p.dropFrom(p.index+1, raw.Start+1, state)
	p.buffer[p.index].End = raw.Start + 1
	p.next()
}

func (p *parser) dropFrom(index, offset int, state lex.State) {
	p.wasted += max(p.buffer[len(p.buffer)-1].End-offset, 0)
	p.edition++
	p.buffer = p.buffer[:index]
	p.scanner.Seek(offset, state)
	for n := len(p.comments); n > 0 && int(p.comments[n-1].Start-p.code.Start) >= offset; n-- {
		p.comments = p.comments[:n-1]
	}
}

// moveBack returns to an earlier place in code, where the scanner gave raw.
func (p *parser) moveBack(to cursor, raw lex.Token) {
	if to.edition != p.edition {
		if p.frame == nil {
			to.index = 0
		}
		p.dropFrom(to.index, raw.End, lex.StateCode)
		p.buffer, to.edition = append(p.buffer, raw), p.edition
	}
	p.cursor = to
}

// since returns the range from an offset through the last token that was read.
func (p *parser) since(start int32) Range { return Range{Start: start, End: max(start, p.lastEnd)} }

func (p *parser) eat(kind lex.Kind) bool {
	if p.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) eatText(text string) bool {
	if p.text != text {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind lex.Kind, wanted string) {
	if !p.eat(kind) {
		p.unexpected(wanted)
	}
}

func (p *parser) expectWord(word, wanted string) {
	if !p.eatText(word) {
		p.unexpected(wanted)
	}
}

// more reports whether a list goes on, or else reads its closer.
func (p *parser) more(closer lex.Kind) bool {
	if p.kind == endOfCode {
		p.unexpected(closerText(closer))
		return false
	}
	return !p.eat(closer)
}

// separator reads the comma after an item, which the last may lack, and reports whether it is there.
func (p *parser) separator(closer lex.Kind) bool {
	if p.eat(lex.Comma) {
		return true
	}
	if p.kind != closer {
		p.unexpected(commaOrCloserText(closer))
	}
	return false
}
