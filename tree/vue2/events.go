package vue2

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
}

// Scan runs Vue's HTML pass, and calls visit for each event until that returns
// false. The events' ranges tile the source. Each element that is not Empty gets
// its EndEvent, innermost first. The error lists what is wrong with the markup,
// as far as it was read.
func Scan(src string, opts Options, visit func(Event) bool) (err error) {
	c := spare.Borrow()
	defer c.giveBack(len(src))
	defer c.begin(opts.Limits).End(&err)
	s := &c.builder.scanner
	if s.admits(src) {
		template, _ := s.locateTemplate(src, opts.Mode)
		s.scan(src, template, inTemplate, &eventListener{scanner: s, visit: visit})
	}
	return s.err()
}

// eventListener is the listener that gives events to the caller of Scan.
type eventListener struct {
	scanner *scanner
	visit   func(Event) bool
	stray   bool // the latest start tag is made up
}

func (a *eventListener) emit(e Event) {
	if s := a.scanner; !s.stopped() {
		s.cancelled = !a.visit(e)
	}
}

func (*eventListener) expect(tokenCounts) {}

func (a *eventListener) start(t *startTag) {
	a.stray = t.stray && !t.empty
	a.emit(Event{Kind: StartEvent, Range: t.Range, Tag: t.name, Attrs: t.attrs, Empty: t.empty, Stray: t.stray})
}

func (a *eventListener) end(r Range, _ int32) {
	a.emit(Event{Kind: EndEvent, Range: r, Tag: a.scanner.open.Top().Name, Stray: a.stray})
	a.stray = false
}

func (a *eventListener) text(r Range, _ bool) {
	a.emit(Event{Kind: TextEvent, Range: r, Text: r.In(a.scanner.src)})
}

func (a *eventListener) comment(r Range, text string) {
	a.emit(Event{Kind: CommentEvent, Range: r, Text: text})
}

func (a *eventListener) skip(r Range) {
	if r.Len() > 0 {
		a.emit(Event{Kind: SkipEvent, Range: r})
	}
}
