package vue2

import (
	"slices"
	"strings"

	machine "github.com/vuelex/vuelex/generated/vue2"
	"github.com/vuelex/vuelex/internal/markup/tagstack"
	"github.com/vuelex/vuelex/internal/text/jstext"
	"github.com/vuelex/vuelex/internal/text/message"
	"github.com/vuelex/vuelex/tree"
)

// EventKind is what an Event tells of.
type EventKind uint8

// The kinds of event.
const (
	StartEvent   EventKind = iota + 1 // an element starts
	EndEvent                          // an element ends, with an empty range if it has no end tag
	TextEvent                         // text, not decoded
	CommentEvent                      // a comment, whatever Options.Comments says
	SkipEvent                         // source that Vue passes over, such as a doctype or a stray end tag
)

// Event is one step of the HTML pass.
type Event struct {
	Kind EventKind
	Range
	Tag   string      // as in the start tag
	Attrs []Attribute // of a StartEvent
	Text  string      // of a text, or inside a comment

	Empty bool // the element is void or self-closing, and no EndEvent follows
	Stray bool // the element is what Vue makes of a stray </p> or </br>

	traits   traits
	oddNames bool  // an attribute has brackets in its name
	unplaced bool  // Vue gives the text no range
	vueEnd   int32 // where Vue says that the element ends
}

// Scan runs Vue's HTML pass, and calls visit for each event until that returns
// false. The events' ranges tile the source. Each element that is not Empty gets
// its EndEvent, innermost first. The error lists what is wrong with the markup,
// as far as it was read.
func Scan(src string, opts Options, visit func(Event) bool) error {
	r := &reporter{limits: opts.Limits.WithDefaults()}
	template, _, err := locateTemplate(src, opts, r)
	if err != nil {
		return err
	}
	if err := new(scanner).scan(src, template, inTemplate, r, visit); err != nil {
		return err
	}
	return r.err()
}

// scanMode is what is being read.
type scanMode uint8

const (
	inTemplate     scanMode = iota
	inComponent             // Vue knows no void tags and no implied end tags here
	aroundTemplate          // a component, whose blocks' content is not reported on
)

// scanner gathers the machine's tokens into events, and keeps the open elements.
type scanner struct {
	*reporter
	src     string
	mode    scanMode
	visit   func(Event) bool
	stopped bool
	refusal error

	machine   machine.Scanner
	open      tagstack.Stack[Range] // with their start tags
	tag       tag
	reached   int32 // where Vue stops reading
	attrsStep int   // the size of the next block of attributes
}

// tag is the tag or comment whose tokens are arriving.
type tag struct {
	opener   machine.Kind
	start    int32
	name     string
	attrs    []Attribute
	oddNames bool
}

// scan reads one part of src, and passes over the rest. It returns an error only for a refusal.
func (s *scanner) scan(src string, part Range, mode scanMode, r *reporter, visit func(Event) bool) error {
	s.src, s.mode, s.reporter, s.visit = src, mode, r, visit
	s.reached, s.attrsStep = part.End, 8
	if mode == inTemplate {
		s.attrsStep = min(2+strings.Count(part.In(src), `"`)/2, 1<<12)
	}
	s.machine.Reset(src[:part.End])
	s.machine.Seek(int(part.Start), machine.StateContent)

	s.skip(Range{End: part.Start})
	var batch [256]machine.Token
	for tokens := batch[:0]; !s.machine.Done() && !s.stopped; {
		tokens = s.machine.Scan(tokens[:0])
		s.read(tokens)
	}
	for s.open.Len() > 0 && !s.stopped {
		s.reportUnclosed(Range{})
		s.pop(emptyAt(part.End), s.reached)
	}
	s.skip(Range{Start: part.End, End: int32(len(src))})
	return s.refusal
}

func emptyAt(offset int32) Range { return Range{Start: offset, End: offset} }

func (s *scanner) read(tokens []machine.Token) {
	t := &s.tag
	for _, token := range tokens {
		r := Range{Start: int32(token.Start), End: int32(token.End)}
		switch token.Kind {
		case machine.StartTag:
			t.opener, t.start, t.name, t.oddNames = token.Kind, r.Start, s.src[r.Start+1:r.End], false
		case machine.EndTag, machine.RawEndTag, machine.CommentOpen:
			t.opener, t.start, t.name = token.Kind, r.Start, s.src[r.Start+2:r.End]
		case machine.BracketedName:
			t.oddNames = true
			fallthrough
		case machine.AttrName:
			s.addAttr(r)
		case machine.Value:
			a := &t.attrs[len(t.attrs)-1]
			a.End, a.Value = r.End, decodeValue(unquote(r.In(s.src)))
		case machine.TagClose, machine.SelfClose:
			if r.Start = t.start; t.opener == machine.StartTag {
				s.startTag(r, token.Kind == machine.SelfClose)
			} else {
				s.endTag(r)
			}
		case machine.Text, machine.RawText:
			s.emit(&Event{Kind: TextEvent, Range: r, Text: r.In(s.src), unplaced: token.Kind == machine.RawText})
		case machine.Space, machine.Equals, machine.CommentText, machine.Junk:
		default:
			s.readRare(token.Kind, r)
		}
		if s.stopped {
			return
		}
	}
}

func (s *scanner) addAttr(name Range) {
	t, n := &s.tag, len(s.tag.attrs)
	if n == cap(t.attrs) {
		t.attrs = append(make([]Attribute, 0, max(2*n, s.attrsStep)), t.attrs...)
		s.attrsStep = min(8+int(name.Start)/256, 1<<12) // the first block was meant to serve for all
	}
	follows := t.start + 1 + int32(len(t.name))
	if n > 0 {
		follows = t.attrs[n-1].End
	}
	t.attrs = t.attrs[:n+1]
	a := &t.attrs[n]
	a.Range, a.Name, a.follows = name, name.In(s.src), follows
}

func (s *scanner) readRare(kind machine.Kind, r Range) {
	switch kind {
	case machine.CommentClose:
		// In "<!-->" the ends of the content cross, and Vue takes what lies between them.
		r.Start = s.tag.start
		from, to := r.Start+int32(len("<!--")), r.End-int32(len("-->"))
		s.emit(&Event{Kind: CommentEvent, Range: r, Text: s.src[min(from, to):max(from, to)]})
	case machine.UnclosedRaw:
		s.tip(UnclosedRawText, s.open.Top().Data, "<%s> has no end tag, so all after it is text", s.open.Top().Name)
		s.pop(emptyAt(r.Start), r.Start)
		s.tail(r)
	case machine.Tail:
		s.tail(r)
	case machine.Unfinished:
		s.tip(UnfinishedStartTag, r, `"%s" is dropped, as the tag does not end; look for a missing ">" or quote`, r.In(s.src))
		s.skip(r)
	default:
		s.skip(r)
	}
}

func (s *scanner) emit(e *Event) {
	s.stopped = s.stopped || !s.visit(*e)
}

func (s *scanner) skip(r Range) {
	if r.Len() > 0 {
		s.emit(&Event{Kind: SkipEvent, Range: r})
	}
}

// tail takes the rest of the input for text, as Vue does when it can read no further.
func (s *scanner) tail(r Range) {
	s.reached = r.Start
	s.emit(&Event{Kind: TextEvent, Range: r, Text: r.In(s.src), unplaced: true})
	if s.open.Len() == 0 {
		s.report(MalformedTail, place{at: r, vue: startingAt(r.End)},
			`the input ends inside a tag, a comment or raw text, at "%s"`, r.In(s.src))
	}
}

func (s *scanner) startTag(r Range, selfClosing bool) {
	name, known := s.tag.name, traits(0)
	if s.mode == inTemplate {
		known = traitsOf(name)
		if known&closesP != 0 && s.isOpen("p") {
			s.pop(emptyAt(r.Start), r.End)
		}
		if known&closesItsOwn != 0 && s.isOpen(name) {
			s.pop(emptyAt(r.Start), r.End)
		}
		if most := s.limits.ElementDepth; s.open.Len() >= most {
			s.refusal, s.stopped = message.TooDeep(tree.ErrLimit, "elements", r.Start, most), true
		}
	}
	empty := selfClosing || known&voidTag != 0
	if !empty {
		s.open.Push(name, r)
	}
	e := Event{Kind: StartEvent, Range: r, Tag: name, Empty: empty, traits: known, oddNames: s.tag.oddNames}
	if attrs := s.tag.attrs; len(attrs) > 0 && s.mode == inTemplate {
		e.Attrs, s.tag.attrs = slices.Clip(attrs), attrs[len(attrs):] // the event keeps them
	} else if len(attrs) > 0 {
		e.Attrs, s.tag.attrs = attrs, attrs[:0]
	}
	s.emit(&e)
	if s.mode != inTemplate {
		clear(e.Attrs)
	}
}

// isOpen reports whether the innermost element has exactly this name.
func (s *scanner) isOpen(name string) bool { return s.open.Len() > 0 && s.open.Top().Name == name }

func (s *scanner) endTag(r Range) {
	depth := s.open.Len() - 1
	if s.tag.opener != machine.RawEndTag {
		depth = s.open.Find(s.tag.name)
	}
	if depth < 0 {
		s.strayEndTag(r)
		return
	}
	for s.open.Len() > depth+1 {
		s.reportUnclosed(r)
		s.pop(emptyAt(r.Start), r.End)
	}
	s.pop(r, r.End)
}

// strayEndTag makes elements of </p> and </br>, as browsers do.
func (s *scanner) strayEndTag(r Range) {
	name := s.tag.name
	isBreak := jstext.EqualLower(name, "br")
	if !isBreak && !jstext.EqualLower(name, "p") {
		s.skip(r)
		return
	}
	s.emit(&Event{Kind: StartEvent, Range: r, Tag: name, Empty: isBreak, Stray: true, traits: traitsOf(name)})
	if !isBreak {
		s.emit(&Event{Kind: EndEvent, Range: emptyAt(r.End), Tag: name, Stray: true, vueEnd: r.End})
	}
}

// reportUnclosed reports the innermost element, which ends at an outer end tag or, if that is empty, with the input.
func (s *scanner) reportUnclosed(closer Range) {
	top := s.open.Top()
	switch p := (place{top.Data, closer, vueRange{Range: top.Data}}); {
	case s.stopped || s.mode == aroundTemplate && s.open.Len() > 1:
	case traitsOf(top.Name)&voidTag != 0: // only a component's splitter opens one
		s.report(MissingEndTag, p, "Vue 2 takes <%s> for unclosed when it splits a component; end it with />", top.Name)
	case closer.Len() > 0:
		s.report(MissingEndTag, p, "<%s> is never closed; add </%s> before </%s>", top.Name, top.Name, s.tag.name)
	default:
		s.report(MissingEndTag, p, "<%s> is never closed; add </%s>", top.Name, top.Name)
	}
}

func (s *scanner) pop(r Range, vueEnd int32) {
	s.emit(&Event{Kind: EndEvent, Range: r, Tag: s.open.Top().Name, vueEnd: vueEnd})
	s.open.Pop()
}

// unquote takes off a value's opening quote, and all its closing ones.
func unquote(value string) string {
	quote := value[0]
	if quote != '"' && quote != '\'' {
		return value
	}
	end := len(value) - 1
	for end > 1 && value[end-1] == quote {
		end--
	}
	return value[1:end]
}

// decodeValue decodes the five references that Vue 2 knows in a value.
func decodeValue(value string) string {
	amp := strings.IndexByte(value, '&')
	if amp < 0 || strings.IndexByte(value[amp:], ';') < 0 {
		return value
	}
	decoded := make([]byte, 0, len(value))
	for {
		before, after, found := strings.Cut(value, "&")
		if decoded = append(decoded, before...); !found {
			return string(decoded)
		}
		char := byte('&')
		for i, name := range [...]string{"lt;", "gt;", "quot;", "amp;", "#39;"} {
			if strings.HasPrefix(after, name) {
				char, after = `<>"&'`[i], after[len(name):]
				break
			}
		}
		decoded, value = append(decoded, char), after
	}
}
