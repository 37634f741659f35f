package tree

import "github.com/vuelex/vuelex/generated/vue3"

// skim passes over a batch of tokens inside a block, and notes only where its content ends.
func (p *Parser) skim() {
	scanner, block := &p.tracker.Scanner, p.open[0].element
	kept, omitted := len(scanner.Errors), scanner.Omitted
	p.tokens = p.tracker.Next(p.tokens[:0])
	scanner.Errors, scanner.Omitted = scanner.Errors[:kept], omitted
batch:
	for i, t := range p.tokens {
		switch t.Kind {
		case vue3.Text, vue3.CharRef, vue3.CloseDelimiter:
			block.Block.End = int32(t.End)
		case vue3.CommentText, vue3.CommentClose:
			if !p.opts.DropComments {
				block.Block.End = int32(t.End)
			}
		case vue3.TagOpen, vue3.EndTagOpen:
			if scanner.Yielded() {
				p.skimTag(block, p.tokens[i:])
			}
			break batch
		}
	}
	if scanner.Done() && len(p.open) > 0 {
		p.skip(Range{Start: block.StartTag.End, End: int32(len(p.src))})
	}
}

func (p *Parser) skimTag(block *Element, tokens []vue3.Token) {
	tag, whole, depth := p.tracker.Tag, spanAll(tokens), p.tracker.Depth()
	switch {
	case depth == 0:
		if tag.Closed > 1 {
			block.Block.End = whole.Start
		}
		p.skip(Range{Start: block.StartTag.End, End: whole.Start})
		p.pop(whole, span(tokens[1]), true)
		p.skipEndTagFaults(tokens)
	case depth > p.opts.Limits.ElementDepth:
		p.refuseDepth(whole)
	case tokens[0].Kind == vue3.TagOpen || tag.Closed > 0:
		block.Block.End = whole.End
	}
}
