package standin

import (
	"errors"
	"fmt"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/message"
)

// ErrFull is the Err of a Scanner that has met a construct of more than the mirror's MaxTokens.
var ErrFull = errors.New("a tag has more tokens than the limit")

// Scanner is a changed scanner at work on one input.
type Scanner struct {
	// Asides are the skipped tokens inside the start tags of the latest batch, which has them as Space.
	Asides []vue3.Token
	// Err says which token was out of place. All input from its tag on has become one Dropped token.
	Err error

	tokenizer *Tokenizer
	plug      scan.Plug
	registers [5]*string

	src      string
	end      int       // of the latest token
	tag      int       // the index in the batch at which the open tag starts, or -1
	inside   vue3.Kind // that of the inside of the open comment, interpolation or CDATA section, or 0
	seenTags bool
	split    []vue3.Token // scratch memory
}

// Start returns a Scanner at the start of src, and gives the mirror the initial texts of its
// registers, such as other delimiters. It reuses an earlier Scanner, which may be nil, if it can.
func (t *Tokenizer) Start(earlier *Scanner, mirror *vue3.Scanner, src string) *Scanner {
	s := earlier
	if s == nil || s.tokenizer != t {
		s = &Scanner{tokenizer: t, plug: t.newPlug()}
		for i, name := range registerNames() {
			s.registers[i] = s.plug.Registers[name]
		}
	}
	s.plug.Reset(src)
	s.src, s.end, s.tag, s.inside, s.seenTags, s.Err = src, 0, -1, 0, false, nil
	s.store(mirror)
	return s
}

// Scan does what mirror.Scan would, and leaves the mirror as that would.
func (s *Scanner) Scan(mirror *vue3.Scanner, buf []vue3.Token) []vue3.Token {
	if mirror.Done() {
		mirror.Mirror(true, false, 0)
		return buf
	}
	s.Asides = s.Asides[:0]
	s.load(mirror)
	first := len(buf)
	buf, yielded := s.batch(mirror, buf)
	s.store(mirror)

	done, tag := s.plug.Done(), s.tag
	if done && !yielded { // the scan may have skipped the end of the input
		buf = s.add(buf, vue3.Token{Kind: vue3.Dropped, Start: s.end, End: len(s.src)})
	}
	if tag >= 0 && (yielded || done) && s.Err == nil {
		buf, s.tag = s.finishTag(mirror, buf, yielded), -1
	}
	if s.Err != nil {
		return s.abandon(mirror, buf, max(tag, first))
	}
	mirror.Mirror(done && s.end == len(s.src), yielded, max(tag, 0))
	return buf
}

// batch scans until a tag is complete, or else until no construct is open.
func (s *Scanner) batch(mirror *vue3.Scanner, buf []vue3.Token) (_ []vue3.Token, yielded bool) {
	for {
		*s.plug.MaxErrors = mirror.MaxErrors - len(mirror.Errors)
		tokens, faults := s.plug.Scan()
		for _, e := range faults {
			mirror.Errors = append(mirror.Errors, vue3.Error{Fault: s.tokenizer.faults[e.Number-1], Start: e.Start, End: e.End})
		}
		for _, t := range tokens {
			buf = s.add(buf, vue3.Token{Kind: vue3.Dropped, Start: s.end, End: t.Start}) // what a rule has skipped
			buf = s.add(buf, vue3.Token{Kind: s.tokenizer.kinds[t.Number-1], Start: t.Start, End: t.End})
		}
		yielded = s.tag >= 0 && s.plug.Yielded() // a yield elsewhere is no concern of the tree
		if yielded || s.Err != nil || s.plug.Done() || s.tag < 0 && s.inside == 0 {
			return buf, yielded
		}
		if mirror.MaxTokens > 0 && len(buf) >= mirror.MaxTokens {
			s.Err = ErrFull
			return buf, false
		}
	}
}

// load gives the changed scanner what the caller has set in the mirror.
func (s *Scanner) load(mirror *vue3.Scanner) {
	for _, flag := range s.tokenizer.flags {
		*s.plug.Flags &^= flag.changed
		if mirror.Flags&flag.builtIn != 0 {
			*s.plug.Flags |= flag.changed
		}
	}
	for i, register := range registersOf(mirror) {
		*s.registers[i] = *register
	}
	*s.plug.Omitted = 0
	if s.plug.MaxTokens != nil {
		*s.plug.MaxTokens = mirror.MaxTokens
	}
}

// store is the reverse of load.
func (s *Scanner) store(mirror *vue3.Scanner) {
	for _, flag := range s.tokenizer.flags {
		mirror.Flags &^= flag.builtIn
		if *s.plug.Flags&flag.changed != 0 {
			mirror.Flags |= flag.builtIn
		}
	}
	for i, register := range registersOf(mirror) {
		*register = *s.registers[i]
	}
	mirror.Omitted += *s.plug.Omitted
}

// add appends a token unless it is empty. A comment, an interpolation or a CDATA
// section has one token for its inside, which takes in what is skipped there.
func (s *Scanner) add(buf []vue3.Token, t vue3.Token) []vue3.Token {
	if t.Start >= t.End || s.Err != nil {
		return buf
	}
	s.end = t.End
	if s.inside != 0 && len(buf) > 0 && (t.Kind == s.inside || t.Kind == vue3.Dropped) {
		if last := &buf[len(buf)-1]; last.Kind == s.inside {
			last.End = t.End
			return buf
		}
		t.Kind = s.inside
		return append(buf, t)
	}
	s.inside = 0
	switch t.Kind {
	case vue3.OpenDelimiter:
		s.inside = vue3.Expression
	case vue3.CommentOpen:
		s.inside = vue3.CommentText
	case vue3.CDATAOpen:
		s.inside = vue3.CDATAText
	case vue3.StartTag, vue3.EndTag:
		if s.tag >= 0 {
			s.refuse(t, "starts before the rule that ends the tag before it has yielded")
			break
		}
		s.tag = len(buf)
	}
	return append(buf, t)
}

func (s *Scanner) text(t vue3.Token) string { return s.src[t.Start:t.End] }

func (s *Scanner) refuse(t vue3.Token, why string) {
	if s.Err == nil {
		s.Err = fmt.Errorf("byte %d: the tokenizer's %v token %q %s", t.Start, t.Kind, message.Clip(s.text(t)), why)
	}
}

// abandon ends the scan at a tag that the tree could not read.
func (s *Scanner) abandon(mirror *vue3.Scanner, buf []vue3.Token, tag int) []vue3.Token {
	mirror.Mirror(true, false, 0)
	buf[tag] = vue3.Token{Kind: vue3.Dropped, Start: buf[tag].Start, End: len(s.src)}
	return buf[:tag+1]
}
