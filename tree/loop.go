package tree

import (
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/tree/internal/vfor"
)

// readFor splits the value of v-for, which was complete at offset now. It returns nil if that has no "in" or "of".
func (p *Parser) readFor(value Piece, now int32) *For {
	parts, ok := vfor.Split(value.Content)
	if !ok {
		return nil
	}
	p.offsets.Set(value.In(p.src), entity.InAttribute)
	piece := func(part vfor.Part) Piece {
		return Piece{
			Range:   Range{Start: value.Start + p.offsets.Start(int32(part.Start)), End: value.Start + p.offsets.End(int32(part.End))},
			Content: value.Content[part.Start:part.End],
		}
	}
	loop := p.loops.New()
	*loop = For{Value: piece(parts.Value), Key: piece(parts.Key), Index: piece(parts.Index), Source: piece(parts.Source)}
	p.checkExpression(now, loop.Source, InValue)
	p.checkExpression(now, loop.Key, InParameters)
	p.checkExpression(now, loop.Index, InParameters)
	p.checkExpression(now, loop.Value, InParameters)
	return loop
}
