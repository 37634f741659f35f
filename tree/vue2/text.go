package vue2

import (
	"strings"

	"github.com/vuelex/vuelex/internal/text/entity"
	"github.com/vuelex/vuelex/tree"
)

func (b *builder) text(e *Event) {
	parent := b.parent()
	if parent == nil {
		b.strayText(e)
		return
	}
	content := b.content(e.Text, parent)
	if content == "" {
		return
	}
	if content == " " {
		if siblings := b.siblings(); len(siblings) > 0 && isOneSpace(siblings[len(siblings)-1]) {
			return
		}
	} else if !b.inVPre {
		if open, closer := b.delimiters.next(content); open >= 0 {
			t := b.dynamicTexts.New()
			*t = DynamicText{Range: e.Range, Content: content, Parent: parent, unplaced: e.unplaced}
			b.interpolate(t, open, closer)
			b.pending = append(b.pending, t)
			return
		}
	}
	t := b.texts.New()
	t.Range, t.Content, t.Parent, t.unplaced = e.Range, content, parent, e.unplaced
	b.pending = append(b.pending, t)
}

// strayText reports text at the top level.
func (b *builder) strayText(e *Event) {
	if isBlank(e.Text) {
		return
	}
	p := place{at: trimmed(b.src, e.Range), vue: startingAt(e.Start)}
	if e.unplaced {
		p.vue = nowhere
	}
	if e.Range == b.template {
		b.blameRoot(NoRootElement, p, "the template is only text; wrap it in an element")
	} else {
		b.blameRoot(TextOutsideRoot, p, `"%s" is dropped, as it is outside the root element`, trim(e.Text))
	}
}

// content decodes text and applies the whitespace option.
func (b *builder) content(text string, parent *Element) string {
	condense := b.opts.Whitespace == tree.Condense && !b.inPre
	if !b.inPre && isBlank(text) {
		if len(b.siblings()) == 0 || condense && strings.ContainsAny(text, "\r\n") {
			return ""
		}
		return " "
	}
	if strings.IndexByte(text, '&') >= 0 && parent.Tag != "script" && parent.Tag != "style" &&
		entity.Index(text, entity.InText) >= 0 {
		b.scratch = entity.Append(b.scratch[:0], text, entity.InText)
		text = b.keep(b.scratch)
	}
	if condense {
		return b.condense(text)
	}
	return text
}

// condense turns each run of HTML whitespace into one space.
func (b *builder) condense(text string) string {
	out := b.scratch[:0]
	for i := range len(text) {
		if c := text[i]; c != ' ' && c != '\n' && c != '\t' && c != '\r' && c != '\f' {
			out = append(out, c)
		} else if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	if b.scratch = out; string(out) == text {
		return text
	}
	return b.keep(out)
}

// interpolate fills in t, whose first interpolation opens and closes at the given offsets.
func (b *builder) interpolate(t *DynamicText, open, closer int) {
	tokens, rest := make([]Token, 0, 8), t.Content
	for ; open >= 0; open, closer = b.delimiters.next(rest) {
		if open > 0 {
			tokens = append(tokens, Token{Text: rest[:open]})
		}
		tokens = append(tokens, Token{Text: b.expression(trim(rest[open+len(b.delimiters.open) : closer])), Binding: true})
		rest = rest[closer+len(b.delimiters.close):]
	}
	if rest != "" {
		tokens = append(tokens, Token{Text: rest})
	}
	out := b.fresh()
	for _, token := range tokens {
		if token.Binding {
			out.join("_s(", token.Text, ")")
		} else {
			out.quote(token.Text)
		}
		out.add("+")
	}
	t.Tokens, t.Expression = store(&b.tokens, tokens), b.keep(b.scratch[:len(b.scratch)-1])
}

// fresh empties the scratch buffer.
func (b *builder) fresh() *code {
	b.scratch = b.scratch[:0]
	return &b.scratch
}

// expression returns exp trimmed, with its filters turned into calls.
func (b *builder) expression(exp string) string {
	pipe := firstPipe(exp)
	if pipe < 0 {
		return trim(exp)
	}
	b.fresh().filtered(exp, pipe)
	return b.keep(b.scratch)
}

// literal returns a's value as a string literal. Most often the source has that very text.
func (b *builder) literal(a *Attribute) string {
	if n := len(a.Value); a.Len() > n+2 {
		written := b.src[int(a.End)-n-2 : a.End]
		if written[0] == '"' && written[n+1] == '"' && written[1:n+1] == a.Value && indexEscape(a.Value) == n {
			return written
		}
	}
	return b.quoted(a.Value)
}

func (b *builder) quoted(s string) string {
	b.fresh().quote(s)
	return b.keep(b.scratch)
}

func (b *builder) joined(parts ...string) string {
	b.fresh().join(parts...)
	return b.keep(b.scratch)
}
