package tree

import (
	"strings"

	"github.com/vuelex/vuelex/internal/text/entity"
	"github.com/vuelex/vuelex/tree/internal/vfor"
)

// readFor splits the value of v-for, which was complete at offset now. It returns nil if that has no "in" or "of".
func (p *Parser) readFor(value Piece, now int32) *For {
	parts, ok := vfor.Split(value.Content)
	if !ok {
		return nil
	}
	piece := func(part vfor.Part) Piece {
		return Piece{
			Range:   Range{Start: p.sourceOffset(value, part.Start), End: p.sourceOffset(value, part.End)},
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

// sourceOffset returns where byte n of a decoded value is written.
func (p *Parser) sourceOffset(value Piece, n int) int32 {
	raw, at := value.In(p.src), 0
	for {
		plain := strings.IndexByte(raw[at:], '&')
		if plain < 0 || plain >= n {
			return value.Start + int32(at+n)
		}
		at, n = at+plain, n-plain
		if ref := entity.Match(raw[at:], entity.InAttribute); ref.Len > 0 {
			var text [8]byte
			at, n = at+ref.Len, max(0, n-len(ref.Append(text[:0])))
		} else {
			at, n = at+1, n-1
		}
	}
}
