package vue2

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/internal/syntax2"
)

func (b *builder) text(r Range, unplaced bool) {
	parent, content := b.top().el, r.In(b.src)
	switch {
	case parent == nil:
		b.strayText(r, unplaced)
		return
	case b.inPre || !isBlank(content):
		content = b.decoded(r, parent)
	case len(b.siblings()) == 0 || b.condense && strings.ContainsAny(content, "\r\n"):
		return
	default:
		content = " "
	}

	if content == " " {
		if siblings := b.siblings(); len(siblings) > 0 && isOneSpace(siblings[len(siblings)-1]) {
			return
		}
	} else if !parent.Verbatim {
		if found := b.syntax.Interpolations(content); len(found) > 0 {
			t := b.dynamicTexts.New()
			t.Range, t.Content, t.Parent, t.unplaced = r, content, parent, unplaced
			b.interpolate(t, found)
			b.pending = append(b.pending, t)
			return
		}
	}
	t := b.texts.New()
	t.Range, t.Content, t.Parent, t.unplaced = r, content, parent, unplaced
	b.pending = append(b.pending, t)
}

// strayText reports text at the top level.
func (b *builder) strayText(r Range, unplaced bool) {
	if isBlank(r.In(b.src)) || !b.mayBlameTop() {
		return
	}
	p := place{at: trimmed(b.src, r), vue: startingAt(r.Start)}
	if unplaced {
		p.vue = nowhere
	}
	if r == b.template {
		b.report(NoRootElement, p, "the template is only text; wrap it in an element")
	} else {
		b.report(TextOutsideRoot, p, `"%s" is dropped, as it is outside the root element`, p.at.In(b.src))
	}
}

// decoded returns a text with its character references decoded, and its whitespace condensed if the options ask.
func (b *builder) decoded(r Range, parent *Element) string {
	text := r.In(b.src)
	if b.scanner.mayHaveReference(r) && parent.Tag != "script" && parent.Tag != "style" &&
		entity.Index(text, entity.InText) >= 0 {
		text = b.keepCode(entity.Append(b.scratch[:0], text, entity.InText))
	}
	if b.condense && !b.inPre {
		if b.scratch = b.scratch[:0].condensed(text); string(b.scratch) != text {
			return b.keep(b.scratch)
		}
	}
	return text
}

// interpolate fills in t from the interpolations in its content.
func (b *builder) interpolate(t *DynamicText, found []syntax2.Part) {
	b.needScratch(2*len(found), scratchPerToken)
	tokens, at := b.lists.tokens[:0], 0
	for _, inside := range found {
		whole := b.syntax.Delimited(inside)
		if at < whole.Start {
			tokens = append(tokens, Token{Text: t.Content[at:whole.Start]})
		}
		tokens, at = append(tokens, Token{Text: b.expression(jstext.Trim(strings.Trim(inside.In(t.Content), " "))), Binding: true}), whole.End
	}
	if at < len(t.Content) {
		tokens = append(tokens, Token{Text: t.Content[at:]})
	}
	out := b.scratch[:0]
	for _, token := range tokens {
		if token.Binding {
			out = out.add("_s(").add(token.Text).add(")+")
		} else {
			out = out.quote(token.Text).add("+")
		}
	}
	b.lists.tokens, t.Tokens, t.Expression = tokens, store(&b.tokens, tokens), b.keepCode(out[:len(out)-1])
}

// keepCode returns a lasting copy of out, which was written in the scratch buffer and may have outgrown it.
func (b *builder) keepCode(out code) string {
	b.scratch = out
	b.needScratch(len(out), 1)
	return b.keep(out)
}

// expression returns exp trimmed, with its filters turned into calls.
func (b *builder) expression(exp string) string {
	if exp == "" {
		return ""
	}
	if stages := b.syntax.Pipeline(exp); stages != nil {
		return b.keepCode(b.scratch[:0].filtered(exp, stages))
	}
	return jstext.Trim(exp)
}

// literal returns a's value as a string literal. Most often the source has that very text.
func (b *builder) literal(a *Attribute) string {
	n := len(a.Value)
	if n == 0 {
		return `""`
	}
	if a.Len() > n+2 {
		written := b.src[int(a.End)-n-2 : a.End]
		if written[0] == '"' && written[n+1] == '"' && written[1:n+1] == a.Value && !needsEscape(a.Value) {
			return written
		}
	}
	return b.keepCode(b.scratch[:0].quote(a.Value))
}

func (b *builder) joined(parts ...string) string {
	out := b.scratch[:0]
	for _, part := range parts {
		out = out.add(part)
	}
	return b.keepCode(out)
}
