package tree

import "github.com/vuelex/vuelex/generated/vue3"

// skim passes over a batch of tokens inside a block, and notes only where its content ends.
func (p *Parser) skim(tokens []vue3.Token) []vue3.Token {
	scanner, block := &p.tracker.Scanner, p.parent
	kept, omitted := len(scanner.Errors), scanner.Omitted
	tokens = p.tracker.Next(tokens[:0])
	scanner.Errors, scanner.Omitted = scanner.Errors[:kept], omitted
batch:
	for i, t := range tokens {
		switch t.Kind {
		case vue3.Text, vue3.CharRef, vue3.CloseDelimiter:
			block.Block.End = int32(t.End)
		case vue3.CommentText, vue3.CommentClose:
			if p.opts.Comments != DropComments {
				block.Block.End = int32(t.End)
			}
		case vue3.StartTag, vue3.EndTag:
			p.tokenGauge.Reach(len(tokens) - i)
			if scanner.Yielded() {
				p.skimTag(block, tokens[i:])
			}
			break batch
		}
	}
	if scanner.Done() && p.depth > 0 {
		p.skip(Range{Start: block.StartTag.End, End: int32(len(p.src))})
	}
	return tokens
}

func (p *Parser) skimTag(block *Element, tokens []vue3.Token) {
	tag, whole, depth := p.tracker.Tag, spanAll(tokens), p.tracker.Depth()
	switch {
	case depth == 0:
		if tag.Closed > 1 {
			block.Block.End = whole.Start
		}
		p.skip(Range{Start: block.StartTag.End, End: whole.Start})
		p.pop(whole, p.endName(tokens), true)
		p.skipEndTagFaults(tokens)
	case depth > p.opts.Limits.ElementDepth:
		p.refuseDepth(whole)
	case tokens[0].Kind == vue3.StartTag || tag.Closed > 0:
		block.Block.End = whole.End
	}
}
