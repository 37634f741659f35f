package vue2

import (
	"strings"

	machine "github.com/vuelex/vuelex/generated/vue2"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/lexer/tagstack"
	"github.com/vuelex/vuelex/tree"
)

// scanMode is what is being read.
type scanMode uint8

const (
	inTemplate     scanMode = iota
	inComponent             // Vue knows no void tags and no implied end tags here
	aroundTemplate          // a component, whose blocks' content is not reported on
)

// listener hears what the HTML pass finds, in source order.
type listener interface {
	expect(coming tokenCounts) // before each batch
	start(t *startTag)
	end(r Range, vueEnd int32)   // of the innermost element; vueEnd is where Vue says that it ends
	text(r Range, unplaced bool) // unplaced if Vue gives it no range
	comment(r Range, text string)
	skip(r Range) // may be empty
}

// tokenCounts is what a batch of tokens holds, so that memory for it can be taken at its exact size.
type tokenCounts struct{ tags, attrs, texts int }

func countTokens(tokens []machine.Token) tokenCounts {
	var counts [32]int32
	for i := range tokens {
		counts[tokens[i].Kind%32]++ // the remainder spares a check of the index
	}
	return tokenCounts{
		tags:  int(counts[machine.StartTag]),
		attrs: int(counts[machine.AttrName] + counts[machine.BracketedName]),
		texts: int(counts[machine.Text]),
	}
}

// startTag is a whole start tag. While tokens arrive, it serves any tag or comment.
type startTag struct {
	Range
	name  string
	attrs []Attribute // they last only in a template

	traits   traits
	empty    bool // void or self-closing
	stray    bool // made of a </p> or a </br>
	oddNames bool // an attribute has brackets in its name
}

// scanner gathers the machine's tokens into tags, and keeps the open elements.
type scanner struct {
	*reporter
	src       string
	mode      scanMode
	to        listener
	cancelled bool // the listener wants no more

	open      tagstack.Stack[Range]                  // with their start tags
	depth     budget.Gauge[[2]tagstack.Entry[Range]] // with their index, and the copies that growing leaves
	opener    machine.Kind                           // the first token of tag
	tag       startTag
	attrs     slab.Slab[Attribute]
	reached   int32 // where Vue stops reading
	ampersand int   // the next "&" from the latest value or text on

	machine machine.Scanner
	batch   [2048]machine.Token // most templates fit in one
}

func (s *scanner) stopped() bool { return s.cancelled || s.refusal != nil }

// scan reads one part of src, and passes over the rest.
func (s *scanner) scan(src string, part Range, mode scanMode, to listener) {
	s.src, s.mode, s.to, s.reached = src, mode, to, part.End
	s.open.Reset()
	s.attrs.Start(s.account, 0)
	s.ampersand, s.cancelled = -1, false
	s.depth.Start(s.account)
	s.machine.Reset(src[:part.End])
	s.machine.Seek(int(part.Start), machine.StateContent)

	to.skip(Range{End: part.Start})
	for tokens := s.batch[:0]; !s.machine.Done() && !s.stopped(); {
		tokens = s.nextTokens(tokens[:0])
		coming := countTokens(tokens)
		to.expect(coming)
		s.read(tokens, s.attrsFor(coming.attrs))
	}
	for s.open.Len() > 0 && !s.stopped() {
		s.reportUnclosed(Range{})
		s.pop(emptyAt(part.End), s.reached)
	}
	to.skip(Range{Start: part.End, End: int32(len(src))})
}

// nextTokens fills a buffer. A tag's tokens come together, however many they
// are, so the machine leaves it to this method to grow the buffer and count it.
func (s *scanner) nextTokens(tokens []machine.Token) []machine.Token {
	s.machine.MaxTokens = 1
	for tokens = s.machine.Scan(tokens); len(tokens) > cap(tokens)/4*3 && !s.machine.Done(); {
		budget.SpendOn[machine.Token](s.account, 2*cap(tokens))
		tokens = s.machine.Scan(append(make([]machine.Token, 0, 2*cap(tokens)), tokens...))
	}
	return tokens
}

func emptyAt(offset int32) Range { return Range{Start: offset, End: offset} }

// attrsFor returns room for a batch's attributes. Only those in a template have to last.
func (s *scanner) attrsFor(n int) []Attribute {
	if s.mode == inTemplate {
		return s.attrs.Make(n)
	}
	s.attrs.Reserve(n)
	return s.attrs.Spare()
}

// read takes a batch, in which every tag is whole, and room for its attributes.
func (s *scanner) read(tokens []machine.Token, attrs []Attribute) {
	t, src := &s.tag, s.src
	count := 0 // of the tag's attributes so far, which are the first in attrs
	for i := range tokens {
		token := &tokens[i]
		r := Range{Start: int32(token.Start), End: int32(token.End)}
		switch token.Kind {
		case machine.Space, machine.Equals, machine.CommentText, machine.Junk:
			continue
		case machine.StartTag:
			s.opener, count = token.Kind, 0
			t.Range, t.name, t.oddNames = r, src[r.Start+1:r.End], false
			continue
		case machine.EndTag, machine.RawEndTag, machine.CommentOpen:
			s.opener, t.Range, t.name = token.Kind, r, src[r.Start+2:r.End]
			continue
		case machine.BracketedName:
			t.oddNames = true
			fallthrough
		case machine.AttrName:
			attrs[count] = Attribute{Range: r, Name: r.In(src), follows: t.End}
			count, t.End = count+1, r.End
			continue
		case machine.Value:
			a := &attrs[count-1]
			a.End, a.Value, t.End = r.End, unquote(r.In(src)), r.End
			if s.mayHaveReference(r) {
				a.Value = decodeValue(a.Value)
			}
			continue
		case machine.TagClose, machine.SelfClose:
			t.End = r.End
			if s.opener == machine.StartTag {
				attrs = s.startTag(attrs, count, token.Kind == machine.SelfClose)
			} else {
				s.endTag(t.Range)
			}
		case machine.Text, machine.RawText:
			s.to.text(r, token.Kind == machine.RawText)
		default:
			s.readRare(token.Kind, r)
		}
		if s.stopped() {
			return
		}
	}
}

// mayHaveReference reports whether a range has an "&". Ranges must come in order, so that one search serves many.
func (s *scanner) mayHaveReference(r Range) bool {
	if s.ampersand < int(r.Start) {
		s.findAmpersand(int(r.Start))
	}
	return s.ampersand < int(r.End)
}

func (s *scanner) findAmpersand(from int) {
	s.ampersand = len(s.src)
	if i := strings.IndexByte(s.src[from:], '&'); i >= 0 {
		s.ampersand = from + i
	}
}

func (s *scanner) readRare(kind machine.Kind, r Range) {
	switch kind {
	case machine.CommentClose:
		// In "<!-->" the ends of the content cross, and Vue takes what lies between them.
		r.Start = s.tag.Start
		from, to := r.Start+int32(len("<!--")), r.End-int32(len("-->"))
		s.to.comment(r, s.src[min(from, to):max(from, to)])
	case machine.UnclosedRaw:
		s.warn(UnclosedRawText, s.open.Top().Data, "<%s> has no end tag, so all after it is text", s.open.Top().Name)
		s.pop(emptyAt(r.Start), r.Start)
		s.tail(r)
	case machine.Tail:
		if s.open.Len() > 0 { // Vue then reports only the open elements
			opener := Range{Start: r.Start, End: r.Start + 1}
			if strings.HasPrefix(r.In(s.src), "<!--") {
				opener.End = r.Start + int32(len("<!--"))
			}
			s.warn(MalformedTail, opener, `this "%s" starts a tag or a comment that never ends, so all after it is text`, opener.In(s.src))
		}
		s.tail(r)
	case machine.Unfinished:
		s.warn(UnfinishedStartTag, r, `"%s" is dropped, as the tag does not end; look for a missing ">" or quote`, r.In(s.src))
		s.to.skip(r)
	default:
		s.to.skip(r)
	}
}

// tail takes the rest of the input for text, as Vue does when it can read no further.
func (s *scanner) tail(r Range) {
	s.reached = r.Start
	s.to.text(r, true)
	if s.open.Len() == 0 {
		s.report(MalformedTail, place{at: r, vue: startingAt(r.End)},
			`the input ends inside a tag, a comment or raw text, at "%s"`, r.In(s.src))
	}
}

// startTag ends a tag that has the first count of the spare attributes, and returns those that are still spare.
func (s *scanner) startTag(spare []Attribute, count int, selfClosing bool) []Attribute {
	t := &s.tag
	t.traits, t.attrs, t.stray = 0, nil, false
	if s.mode == inTemplate {
		t.traits = traitsOf(t.name)
		if t.traits&closesP != 0 && s.isOpen("p") {
			s.pop(emptyAt(t.Start), t.End)
		}
		if t.traits&closesItsOwn != 0 && s.isOpen(t.name) {
			s.pop(emptyAt(t.Start), t.End)
		}
		if most := s.limits.ElementDepth; s.open.Len() >= most {
			s.refuse(message.TooDeep(tree.ErrLimit, "elements", t.Start, most))
			return spare
		}
	}
	if count > 0 {
		t.attrs = spare[:count:count]
	}
	if t.empty = selfClosing || t.traits&voidTag != 0; !t.empty {
		s.open.Push(t.name, t.Range)
		s.depth.Reach(s.open.Len())
	}
	s.to.start(t)
	if s.mode != inTemplate {
		return spare
	}
	return spare[count:]
}

// isOpen reports whether the innermost element has exactly this name.
func (s *scanner) isOpen(name string) bool { return s.open.Len() > 0 && s.open.Top().Name == name }

func (s *scanner) endTag(r Range) {
	depth := s.open.Len() - 1
	if s.opener != machine.RawEndTag {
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
		s.to.skip(r)
		return
	}
	s.tag = startTag{Range: r, name: name, traits: traitsOf(name), empty: isBreak, stray: true}
	s.to.start(&s.tag)
	if !isBreak {
		s.open.Push(name, r)
		s.pop(emptyAt(r.End), r.End)
	}
}

// reportUnclosed reports the innermost element, which ends at an outer end tag or, if that is empty, with the input.
func (s *scanner) reportUnclosed(closer Range) {
	top := s.open.Top()
	switch p := (place{top.Data, closer, vueRange{Range: top.Data}}); {
	case s.stopped() || s.mode == aroundTemplate && s.open.Len() > 1:
	case traitsOf(top.Name)&voidTag != 0: // only a component's splitter opens one
		s.report(MissingEndTag, p, "Vue 2 takes <%s> for unclosed when it splits a component; end it with />", top.Name)
	case closer.Len() > 0:
		s.report(MissingEndTag, p, "<%s> is never closed; add </%s> before </%s>", top.Name, top.Name, s.tag.name)
	default:
		s.report(MissingEndTag, p, "<%s> is never closed; add </%s>", top.Name, top.Name)
	}
}

func (s *scanner) pop(r Range, vueEnd int32) {
	s.to.end(r, vueEnd)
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
	if entity.Index(value, entity.InVue2Attribute) < 0 {
		return value
	}
	return string(entity.Append(nil, value, entity.InVue2Attribute))
}
