package scan

import (
	"slices"
	"strings"
)

// blockSize is how much of a document a block has: from half of it up to one and a half
// times as much. Where a cut would store more than it saves, as in a long token, the block grows.
const blockSize = 128

// rescan puts into d.scanned the blocks for text, which starts as block first does and
// stands for all before block next. It returns the first block that can stay as it is.
func (d *Document[K, T, F, E]) rescan(first int, text string, next int) int {
	m, in := &d.machine, d.machine.Input
	b := &block[T, E]{lead: d.blocks[first].lead, memory: d.blocks[first].memory}
	in.Reset("")
	m.Forget()
	d.scanned, d.tokens = d.scanned[:0], d.tokens[:0]
	d.restore(b.memory)

	for cut := b.lead; ; {
		step := max(blockSize, cut-b.lead)
		text, next = d.extend(text, next, cut+step/2)
		if cut += step; cut+step/2 > len(text) {
			cut = len(text)
		} else {
			cut = wholeChars(text[:cut])
		}
		in.Src, in.More = text[:cut], cut < len(text) || next < len(d.blocks)
		if in.More && wholeChars(in.Src) < cut {
			continue
		}
		for m.resume(); !in.Waiting && !in.Done; {
			d.tokens = m.Scan(slices.Grow(d.tokens, len(d.tokens)+queueTokens))
		}
		if !in.More {
			d.finish(b)
			return next
		}
		if in.Done || m.holding() || in.Start < b.lead {
			continue
		}
		memory := d.memory(b.memory)
		if len(memory) > cut-b.lead {
			continue
		}

		d.finish(b)
		text, cut = text[in.Start:], cut-in.Start
		if cut == len(text) && memory == d.blocks[next].memory && text == d.blocks[next].src[:d.blocks[next].lead] {
			return next
		}
		b = &block[T, E]{lead: cut, memory: memory}
		m.drop(in.Start)
		in.lines = lineCounter{}
	}
}

// extend adds blocks to text until it has a length, or there are no more.
func (d *Document[K, T, F, E]) extend(text string, next, length int) (string, int) {
	if len(text) >= length {
		return text, next
	}
	longer := []byte(text)
	for ; len(longer) < length && next < len(d.blocks); next++ {
		longer = append(longer, d.blocks[next].own()...)
	}
	return String(longer), next
}

// finish gives a block all that the machine has found since it began.
func (d *Document[K, T, F, E]) finish(b *block[T, E]) {
	b.src, b.tokens = d.machine.Input.Src, slices.Clone(d.tokens)
	b.errors, *d.errors = *d.errors, nil
	b.extent = extent{len(b.own()), len(b.tokens), strings.Count(b.own(), "\n")}
	d.scanned, d.tokens = append(d.scanned, b), d.tokens[:0]
}

// memory encodes the machine's. Most are like the one before, and share its string.
func (d *Document[K, T, F, E]) memory(before string) string {
	d.codec = Codec{data: d.scratch[:0]}
	section := d.machine.Input.Pos - d.machine.Input.Start
	Int(&d.codec, &section)
	d.machine.Memory(&d.codec)
	d.scratch = d.codec.data
	if string(d.scratch) == before {
		return before
	}
	return string(d.scratch)
}

func (d *Document[K, T, F, E]) restore(memory string) {
	d.codec = decoder(memory)
	Int(&d.codec, &d.machine.Input.Pos)
	d.machine.Memory(&d.codec)
}

// replace puts d.scanned in the place of the blocks from first up to next.
func (d *Document[K, T, F, E]) replace(first, next int) {
	if len(d.scanned) == next-first {
		for i, b := range d.scanned {
			change := b.extent.minus(d.blocks[first+i].extent)
			d.sums.add(first+i, change)
			d.blocks[first+i], d.total = b, d.total.plus(change)
		}
		return
	}
	d.blocks = slices.Replace(d.blocks, first, next, d.scanned...)
	d.sums, d.total = d.sums[:0], extent{}
	for _, b := range d.blocks {
		d.sums, d.total = append(d.sums, b.extent), d.total.plus(b.extent)
	}
	d.sums.build()
}
