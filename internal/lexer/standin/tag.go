package standin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/entity"
)

const whitespace = " \t\n\f\r"

// finishTag checks the tag at the end of buf, and gives it the shape that the built-in scanner would.
func (s *Scanner) finishTag(mirror *vue3.Scanner, buf []vue3.Token, complete bool) []vue3.Token {
	tag := buf[s.tag:]
	if tag[0].Kind == vue3.EndTag {
		s.finishEndTag(tag)
		return buf
	}
	s.seenTags = true
	tag = s.withoutAsides(tag, complete)
	s.checkStartTag(mirror, tag, complete)
	return append(buf[:s.tag], s.withReferences(tag)...)
}

// withReferences gives each character reference in a value a token, since the tree decodes a value only if it has one.
func (s *Scanner) withReferences(tag []vue3.Token) []vue3.Token {
	s.split = s.split[:0]
	for _, t := range tag {
		for t.Kind == vue3.Value {
			at := entity.Index(s.text(t), entity.InAttribute)
			if at < 0 {
				break
			}
			ref := vue3.Token{Kind: vue3.CharRef, Start: t.Start + at}
			ref.End = ref.Start + entity.Match(s.text(t)[at:], entity.InAttribute).Len
			if at > 0 {
				s.split = append(s.split, vue3.Token{Kind: vue3.Value, Start: t.Start, End: ref.Start})
			}
			s.split, t.Start = append(s.split, ref), ref.End
		}
		if t.Start < t.End {
			s.split = append(s.split, t)
		}
	}
	return s.split
}

// finishEndTag has all but whitespace and the ">" skipped.
func (s *Scanner) finishEndTag(tag []vue3.Token) {
	// Raw text also ends at control characters that resemble "</".
	text := s.text(tag[0])
	if len(text) <= len("</") || strings.Trim(text[2:], whitespace) == "" || text[0] != '<' && !s.seenTags {
		s.refuse(tag[0], `is not "</" and a name`)
	}
	for i, t := range tag[1:] {
		if !s.isSpace(t) && (t.Kind != vue3.TagClose || s.text(t) != ">") {
			tag[1+i].Kind = vue3.Dropped
		}
	}
}

func (s *Scanner) isSpace(t vue3.Token) bool {
	return t.Kind == vue3.Space && strings.Trim(s.text(t), whitespace) == ""
}

func isValue(kind vue3.Kind) bool { return kind == vue3.Value || kind == vue3.CharRef }

// quoting follows the quotes of attribute values, token by token.
type quoting struct {
	open   byte // the quote that has yet to be closed, or 0
	closed bool // the latest token has closed one
}

func (q *quoting) read(before, kind vue3.Kind, text string) {
	q.closed = false
	if kind != vue3.Value {
		return
	}
	if !isValue(before) && (text[0] == '"' || text[0] == '\'') {
		q.open, text = text[0], text[1:]
	}
	if q.open != 0 && text != "" && text[len(text)-1] == q.open {
		q.open, q.closed = 0, true
	}
}

// withoutAsides turns the skipped tokens of a start tag into Space or, between
// quotes, into a part of the value. It joins neighbours of those two kinds.
func (s *Scanner) withoutAsides(tag []vue3.Token, complete bool) []vue3.Token {
	var quotes quoting
	kept := tag[:1]
	for i, t := range tag[1:] {
		last := &kept[len(kept)-1]
		switch isEnd := !complete && i == len(tag)-2; {
		case isEnd && (t.Kind == vue3.Dropped || t.Kind == vue3.Argument):
			t.Kind = vue3.Dropped // which in a start tag means that the input ends here
		case t.Kind == vue3.Dropped && quotes.open != 0:
			t.Kind = vue3.Value
		case t.Kind == vue3.Dropped, t.Kind == vue3.Space && !s.isSpace(t):
			s.Asides, t.Kind = append(s.Asides, t), vue3.Space
		}
		quotes.read(last.Kind, t.Kind, s.text(t))
		if t.Kind == last.Kind && (t.Kind == vue3.Space || t.Kind == vue3.Value) {
			last.End = t.End
		} else {
			kept = append(kept, t)
		}
	}
	for i := len(kept) - 1; !complete && quotes.open != 0 && (kept[i].Kind == vue3.Value || kept[i].Kind == vue3.Dropped); i-- {
		kept[i].Kind = vue3.Dropped // the tree takes a Value at the end for one with its closing quote
	}
	if len(s.Asides) > 0 { // the printer takes a slash on trust only where a tag has nothing else between its attributes
		for _, t := range kept {
			if t.Kind == vue3.Slash {
				s.Asides = append(s.Asides, t)
			}
		}
	}
	return kept
}

// follows reports whether a token of a start tag may come after another, with or without Space between them.
func follows(kind, before vue3.Kind, spaced bool) bool {
	inName := before == vue3.DirectiveName || before == vue3.Colon || before == vue3.Argument || before == vue3.Dot || before == vue3.Modifier
	switch kind {
	case vue3.AttrName, vue3.DirectiveName, vue3.Slash, vue3.SelfClose:
		return before != vue3.Equals
	case vue3.Colon:
		return before == vue3.DirectiveName && !spaced
	case vue3.Argument:
		return (before == vue3.DirectiveName || before == vue3.Colon) && !spaced
	case vue3.Dot:
		return inName && !spaced
	case vue3.Modifier:
		return before == vue3.Dot && !spaced
	case vue3.Equals:
		return inName || before == vue3.AttrName
	case vue3.Value, vue3.CharRef:
		return before == vue3.Equals || isValue(before) && !spaced
	default:
		return kind == vue3.TagClose || kind == vue3.Space || kind == vue3.Dropped
	}
}

func (s *Scanner) checkStartTag(mirror *vue3.Scanner, tag []vue3.Token, complete bool) {
	var quotes quoting
	before := tag[0].Kind // the latest but for Space
	for i, t := range tag {
		if why := s.misspelt(mirror, t); why != "" {
			s.refuse(t, why)
		}
		if i == 0 {
			continue
		}
		switch previous := tag[i-1].Kind; {
		case previous == vue3.TagClose || previous == vue3.SelfClose:
			s.refuse(tag[i-1], "ends a tag, so its rule must Yield")
		case quotes.open != 0 && !isValue(t.Kind) && t.Kind != vue3.Dropped, quotes.closed && isValue(t.Kind):
			s.refuse(tag[i-1], "is in a value that does not end with its quote")
		case !follows(t.Kind, before, previous == vue3.Space):
			s.refuse(t, fmt.Sprintf("cannot follow %v in a start tag", previous))
		}
		quotes.read(tag[i-1].Kind, t.Kind, s.text(t))
		if t.Kind != vue3.Space {
			before = t.Kind
		}
	}
	// Vue also ends a tag where "</" follows an attribute.
	last := tag[len(tag)-1]
	cutShort := last.End < len(s.src) && before != vue3.Equals && (quotes.closed || last.Kind == vue3.Space || last.Kind == vue3.Slash)
	if complete && !cutShort && !slices.Contains([]vue3.Kind{vue3.TagClose, vue3.SelfClose}, last.Kind) {
		s.refuse(last, "does not end a tag, so its rule must not Yield")
	}
}

// misspelt ends a sentence about a token whose text the tree cannot take for one of its kind. It also starts v-pre.
func (s *Scanner) misspelt(mirror *vue3.Scanner, t vue3.Token) string {
	text, fixed := s.text(t), ""
	switch t.Kind {
	case vue3.StartTag:
		if len(text) <= len("<") || text[0] != '<' {
			return `is not "<" and a name`
		}
	case vue3.DirectiveName:
		switch name := s.tokenizer.Directive(text); {
		case name == "v-pre":
			mirror.Flags |= vue3.FlagVPre
		case !strings.HasPrefix(name, "v-") && (len(name) > 1 || !strings.ContainsAny(name, ":@#.")):
			return "names no directive; say which it stands for in Syntax.Directives"
		}
	case vue3.Argument:
		if strings.LastIndexByte(text, '[') > strings.LastIndexByte(text, ']') && len(mirror.Errors)+mirror.Omitted == 0 {
			return "lacks its closing bracket, and no rule has reported that"
		}
	case vue3.SelfClose:
		if len(text) < len("/>") || text[0] != '/' || strings.TrimLeft(text[1:], whitespace) != ">" {
			return `is not "/>"`
		}
	case vue3.Equals:
		fixed = "="
	case vue3.Slash:
		fixed = "/"
	case vue3.TagClose:
		fixed = ">"
	}
	if fixed != "" && text != fixed {
		return fmt.Sprintf("is not %q", fixed)
	}
	return ""
}
