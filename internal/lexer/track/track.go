// Package track gives Vue 3's tokenizer the feedback that it needs from the tree.
//
// Whether a tag holds raw text, and whether delimiters are text, depends on the
// open elements. The scanner yields after each tag; a Tracker then updates its
// stack and sets the scanner's flags. Packages lexer and tree both scan through
// a Tracker, so they see the same tokens.
package track

import (
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/internal/lexer/standin"
	"github.com/vuelex/vuelex/internal/lexer/tagstack"
	"github.com/vuelex/vuelex/lexer/source"
)

// Config is the options that bear on tokens.
type Config struct {
	Mode      source.Mode
	Namespace source.Namespace
	source.Delimiters
	IsVoidTag  func(string) bool
	TokensOnly bool // the caller uses Fill, and not Next

	Tokenizer *standin.Tokenizer // nil for the built-in one
}

// Tag is what the latest complete tag did to the stack. The fields of the other kind of tag mean nothing.
type Tag struct {
	Name string
	Void bool // as an end tag, it is ignored

	// Of a start tag.
	Traits    htmltag.Traits
	Namespace source.Namespace
	Pushed    bool

	// Of an end tag.
	InRaw  bool // the text before it keeps its whitespace
	Closed int  // how many elements it closed
}

// element is what an open element means for its children.
type element struct {
	namespace source.Namespace
	traits    htmltag.Traits // with HTMLInMath for an annotation that holds HTML
}

// Tracker is a scanner with its stack of open elements. Reset makes it ready.
type Tracker struct {
	Scanner vue3.Scanner
	StandIn *standin.Scanner // if not nil, it does the work, and Scanner mirrors it
	Tag     Tag

	config Config
	src    string
	stack  tagstack.Stack[element]
	vPre   int  // the depth of the open element with v-pre, from 1; or 0
	idle   bool // Fill has not needed the stack yet

	foreign bool // some element so far may be in another namespace than HTML's
}

// Reset starts on src.
func (t *Tracker) Reset(src string, config *Config) {
	t.src, t.config, t.vPre = src, *config, 0
	t.stack.Reset()
	s := &t.Scanner
	s.Reset(src)
	if config.Tokenizer.IsBuiltIn() {
		t.StandIn = nil
	} else {
		t.StandIn = config.Tokenizer.Start(t.StandIn, s, src)
	}
	if config.Open != "" {
		s.RegOpen = config.Open
	}
	if config.Close != "" {
		s.RegClose = config.Close
	}
	if config.Mode == source.Base {
		s.Flags |= vue3.FlagBaseMode
	}
	if config.Mode == source.SFC {
		s.Flags |= vue3.FlagSFCRoot
	}
	if t.foreign = config.Namespace != source.NamespaceHTML; t.foreign {
		s.Flags |= vue3.FlagXML
	}
	if t.idle = config.TokensOnly && t.StandIn == nil && config.Mode != source.SFC && config.Namespace == source.NamespaceHTML; t.idle {
		s.Flags |= vue3.FlagUntracked
	}
}

// Depth returns the number of open elements.
func (t *Tracker) Depth() int { return t.stack.Len() }

// Name returns the tag of the open element at a depth, from 0.
func (t *Tracker) Name(depth int) string { return t.stack.At(depth).Name }

// Next appends the next batch of tokens to buf. A tag is always the
// end of its batch, from Scanner.Held on; if Scanner.Yielded it is complete,
// and t.Tag describes it.
func (t *Tracker) Next(buf []vue3.Token) []vue3.Token {
	if t.StandIn == nil {
		buf = t.Scanner.Scan(buf)
	} else {
		buf = t.StandIn.Scan(&t.Scanner, buf)
	}
	if !t.Scanner.Yielded() {
		return buf
	}
	if first := &buf[t.Scanner.Held()]; first.Kind == vue3.StartTag {
		t.startTag(t.src[first.Start+len("<"):], first.End-first.Start-len("<"), buf)
	} else {
		t.endTag(t.src[first.Start+len("</") : first.End])
	}
	return buf
}

// Fill appends whole batches to buf until it has n tokens or the scan ends.
//
// In a template, no flag changes before the first v-pre, <svg> or <math>, and
// most have none. So Fill keeps no stack until it meets one, and then builds the
// stack by scanning up to there once more.
//
// It gives up if one tag has more than most tokens, or more elements than that are open.
func (t *Tracker) Fill(buf []vue3.Token, n, most int) (_ []vue3.Token, ok bool) {
	s := &t.Scanner
	s.MaxTokens = most
	for len(buf) < n && !s.Done() && t.Depth() <= most {
		if !t.idle {
			buf = t.Next(buf)
			continue
		}
		buf = s.Scan(buf)
		if s.Yielded() && s.Flags&vue3.FlagUntracked == 0 {
			t.catchUp(buf[len(buf)-1].End, most)
		}
	}
	return buf, len(buf) < most && t.Depth() <= most
}

// catchUp starts over, and tracks the tags up to the one that ends at an offset.
func (t *Tracker) catchUp(end, most int) {
	t.config.TokensOnly = false
	t.Reset(t.src, &t.config)
	t.Scanner.MaxTokens = 0 // these tags have fitted once
	var memory [128]vue3.Token
	for buf := memory[:0]; (len(buf) == 0 || buf[len(buf)-1].End < end) && t.Depth() <= most; {
		buf = t.Next(buf[:0])
	}
	t.Scanner.MaxTokens = most
}

func (t *Tracker) isVoid(name string, traits htmltag.Traits) bool {
	if t.config.IsVoidTag != nil {
		return t.config.IsVoidTag(name)
	}
	return traits&htmltag.Void != 0 && t.config.Mode != source.Base
}

// startTag is given the source from the tag's name on.
func (t *Tracker) startTag(rest string, nameLen int, batch []vue3.Token) {
	s, tag := &t.Scanner, &t.Tag
	name, selfClosing := rest[:nameLen], batch[len(batch)-1].Kind == vue3.SelfClose
	e := element{traits: htmltag.OfStart(rest, nameLen)}
	if s.Flags&vue3.FlagVPre != 0 && t.vPre == 0 {
		t.vPre = t.stack.Len() + 1
	}
	if (t.foreign || e.traits&(htmltag.SVG|htmltag.Math) != 0) && t.config.Mode != source.Base {
		e.namespace, t.foreign = t.namespace(e.traits), true
	}
	void := t.isVoid(name, e.traits)
	tag.Name, tag.Void, tag.Traits, tag.Namespace, tag.Pushed = name, void, e.traits, e.namespace, !void && !selfClosing

	if (e.traits&htmltag.Annotation != 0 || s.Flags&vue3.FlagSFCRoot != 0 && e.traits&htmltag.Template != 0) && !selfClosing {
		t.readAttributes(&e, batch[s.Held():])
	}
	if e.namespace != source.NamespaceHTML && !void {
		s.Flags |= vue3.FlagXML
	}
	if tag.Pushed {
		t.stack.Push(name, e)
		s.Flags &^= vue3.FlagSFCRoot
	} else {
		t.closed()
	}
}

// readAttributes handles the two attributes that change how content is read.
func (t *Tracker) readAttributes(e *element, tokens []vue3.Token) {
	s := &t.Scanner
	if e.traits&htmltag.Annotation != 0 {
		if t.hasValue(tokens, "encoding", func(v string) bool { return v == "text/html" || v == "application/xhtml+xml" }) {
			e.traits |= htmltag.HTMLInMath
		}
	} else if t.hasValue(tokens, "lang", func(v string) bool { return v != "" && v != "html" }) {
		s.Flags = s.Flags&^(vue3.FlagTitle|vue3.FlagTextarea) | vue3.FlagRaw
		s.RegRawLess, s.RegRawSlash, s.RegRawName = "<", "/", "template"
	}
}

// hasValue reports whether a tag has an attribute of that name whose value is accepted.
func (t *Tracker) hasValue(tokens []vue3.Token, name string, accepts func(string) bool) bool {
	named := false
	for i, token := range tokens {
		switch token.Kind {
		case vue3.AttrName, vue3.DirectiveName:
			named = t.src[token.Start:token.End] == name
		case vue3.Value, vue3.CharRef:
			if !named {
				continue
			}
			named = false
			for i+1 < len(tokens) && (tokens[i+1].Kind == vue3.Value || tokens[i+1].Kind == vue3.CharRef) {
				i++
			}
			value := t.src[token.Start:tokens[i].End]
			if value[0] == '"' || value[0] == '\'' {
				value = value[1 : len(value)-1]
			}
			if entity.Index(value, entity.InAttribute) >= 0 {
				value = string(entity.Append(nil, value, entity.InAttribute))
			}
			if accepts(value) {
				return true
			}
		}
	}
	return false
}

// namespace returns that of a new child of the innermost element.
func (t *Tracker) namespace(child htmltag.Traits) source.Namespace {
	parent := t.innermost()
	switch {
	case parent.namespace == source.NamespaceSVG && parent.traits&htmltag.HTMLInSVG == 0:
		return source.NamespaceSVG
	case parent.namespace == source.NamespaceMathML && parent.traits&htmltag.Annotation != 0:
		if child&htmltag.SVG == 0 && parent.traits&htmltag.HTMLInMath == 0 {
			return source.NamespaceMathML
		}
	case parent.namespace == source.NamespaceMathML && (parent.traits&htmltag.HTMLInMath == 0 || child&htmltag.StaysMath != 0):
		return source.NamespaceMathML
	}
	switch {
	case child&htmltag.SVG != 0:
		return source.NamespaceSVG
	case child&htmltag.Math != 0:
		return source.NamespaceMathML
	}
	return source.NamespaceHTML
}

func (t *Tracker) innermost() element {
	if t.stack.Len() == 0 {
		return element{namespace: t.config.Namespace}
	}
	return t.stack.Top().Data
}

func (t *Tracker) endTag(name string) {
	if name[0] <= ' ' {
		name = strings.TrimLeft(name, " \t\n\f\r")
	}
	s := &t.Scanner
	t.Tag.Name, t.Tag.Void, t.Tag.Closed, t.Tag.InRaw = name, false, 0, s.Flags&(vue3.FlagRaw|vue3.FlagClosedRaw) != 0
	s.Flags &^= vue3.FlagClosedRaw
	depth := t.stack.Len() - 1
	// A name on the stack is not void, which spares most end tags the look-up.
	if depth < 0 || t.stack.Top().Name != name {
		if t.Tag.Void = t.isVoid(name, htmltag.Of(name)); t.Tag.Void {
			return
		}
		depth = t.stack.Find(name)
	}
	for depth >= 0 && t.stack.Len() > depth {
		t.stack.Pop()
		t.closed()
		t.Tag.Closed++
	}
}

// closed updates the flags when an element has ended.
func (t *Tracker) closed() {
	s := &t.Scanner
	if t.vPre > t.stack.Len() {
		t.vPre = 0
		s.Flags &^= vue3.FlagVPre
	}
	// Vue sets XML on opening and clears it on closing only, so it stays set at
	// the start of <foreignObject>'s HTML, and stays clear after it.
	if s.Flags&vue3.FlagXML != 0 && t.innermost().namespace == source.NamespaceHTML {
		s.Flags &^= vue3.FlagXML
	}
	if t.stack.Len() == 0 && t.config.Mode == source.SFC {
		s.Flags |= vue3.FlagSFCRoot
	}
}
