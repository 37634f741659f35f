// Package tree parses Vue 3 templates and components into what Vue's own
// compiler sees, with true ranges, and prints them back without loss.
//
// Syntax errors come with the best tree there is, as an *ErrorList. An input
// that passes one of the Limits gives no tree, and an error that wraps ErrLimit.
package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/entity"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/internal/lexer/track"
)

// Parse parses src. The tree is the caller's to keep. Parse may be called from many goroutines.
func Parse(src string, opts Options) (*Root, error) {
	p := spare.Borrow()
	root, err := p.parse(src, &opts, new(parsedRoot))
	p.memory = memory{}
	spare.Return(p, len(src))
	return root, err
}

var spare slab.Pool[Parser]

// Parser parses one input after another, and allocates nothing once it has seen
// a few. The zero Parser is ready. It serves one goroutine at a time.
type Parser struct {
	root  *parsedRoot
	meter budget.Meter

	// What lasts for one parse.
	src      string
	opts     Options
	tracker  track.Tracker
	errors   ErrorList
	reported int   // how many of the scanner's errors are in errors
	unclosed Range // the start of the latest construct that the end of input may cut off
	refusal  error
	parent   *Element // the innermost open element
	depth    int      // how many are open
	first    int      // of the children of parent in children; parent itself is just before
	preDepth int      // how many open elements keep their whitespace
	vPre     int      // the depth of the open element with v-pre, from 1; or 0

	// Scratch memory.
	tokens   []vue3.Token
	children []child // those of all open elements, outermost first
	decoded  []byte  // the content of pending texts that differ from their source
	scratch  []byte
	offsets  entity.Offsets
	names    nameSet

	// What counts the memory that is not in slabs.
	tokenGauge   budget.Gauge[heldToken]
	childGauge   budget.Gauge[child]
	skippedGauge budget.Gauge[Range]
	textGauge    budget.Gauge[byte]

	memory
}

// memory holds a tree.
type memory struct {
	skipped        []Range
	elements       slab.Slab[Element]
	attributes     slab.Slab[Attribute]
	directives     slab.Slab[Directive]
	loops          slab.Slab[For]
	pieces         slab.Slab[Piece]
	texts          slab.Slab[Text]
	interpolations slab.Slab[Interpolation]
	comments       slab.Slab[Comment]
	nodes          slab.Slab[Node]
	bytes          slab.Slab[byte]
}

// Parse parses src. The tree, and the strings in it, are valid until the
// parser's next call: clone what must last longer. The error may be kept.
func (p *Parser) Parse(src string, opts Options) (*Root, error) {
	if p.root == nil {
		p.root = new(parsedRoot)
	}
	return p.parse(src, &opts, p.root)
}

func (p *Parser) parse(src string, opts *Options, root *parsedRoot) (_ *Root, err error) {
	stage := p.meter.Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	if err := p.start(src, opts, stage.Account); err != nil {
		return nil, err
	}
	if root != p.root {
		p.expect(src)
	}
	p.run()
	return p.finish(root)
}

// heldToken is what a token in a tag may cost, as the buffer doubles for it.
type heldToken [2]vue3.Token

// parsedRoot lets a Root and its index share one allocation.
type parsedRoot struct {
	Root
	memory index
}

// batchTokens is the first size of the token buffer, which grows to hold the longest tag.
const batchTokens = 128

func (p *Parser) start(src string, opts *Options, account *budget.Account) error {
	p.opts = *opts
	p.opts.Limits = opts.Limits.WithDefaults()
	if most := p.opts.Limits.InputBytes; len(src) > most {
		return message.TooLarge(ErrLimit, len(src), most)
	}
	p.src, p.errors, p.refusal, p.reported, p.unclosed = src, ErrorList{}, nil, 0, Range{}
	p.parent, p.depth, p.first, p.preDepth, p.vPre = nil, 0, 0, 0, 0
	p.children, p.decoded, p.skipped = p.children[:0], p.decoded[:0], p.skipped[:0]
	p.tracker.Scanner.MaxErrors = p.opts.Limits.Diagnostics
	config := track.Config{Mode: opts.Mode, Namespace: opts.Namespace, Delimiters: opts.Delimiters, IsVoidTag: opts.IsVoidTag}
	config.Tokenizer = p.tokenizer()
	p.tracker.Reset(src, &config)
	p.tokenGauge.Start(account)
	p.tracker.Scanner.MaxTokens = p.tokenGauge.Unaffordable()
	p.childGauge.Start(account)
	p.skippedGauge.Start(account)
	p.textGauge.Start(account)
	p.elements.Start(account, 0)
	p.attributes.Start(account, 0)
	p.directives.Start(account, 0)
	p.nodes.Start(account, 0)
	p.texts.Start(account, 0)
	p.interpolations.Start(account, 0)
	p.loops.Start(account, 0)
	p.pieces.Start(account, 0)
	p.comments.Start(account, 0)
	p.bytes.Start(account, 0)
	return nil
}

// expect sizes the slabs of a tree that is not reused. The ratios are those of real templates;
// in a component most bytes are script and style, and nothing is cheap to count.
func (p *Parser) expect(src string) {
	elements, attributes := len(src)/600, len(src)/250
	if p.opts.Mode != SFC {
		elements, attributes = (strings.Count(src, "<")*4+6)/7, strings.Count(src, `"`)/2+1
	}
	p.elements.Reset(elements)
	p.nodes.Reset(elements + elements/4 + 2)
	p.attributes.Reset(attributes)
	p.directives.Reset(attributes * 4 / 5)
	p.bytes.Reset(32)
}

// run reads the input.
//
// It waits more than it computes: each token's end depends on the one before, and the next kind cannot be
// predicted. Having the scanner call it in place gains a seventh at most, for a second scanner of each tokenizer.
func (p *Parser) run() {
	if p.tokens == nil {
		p.tokens, p.children = make([]vue3.Token, 0, batchTokens), make([]child, 0, batchTokens/4)
	}
	scanner, blocksOnly := &p.tracker.Scanner, p.opts.BlocksOnly && p.opts.Mode == SFC
	for !scanner.Done() && p.refusal == nil {
		if blocksOnly && p.depth > 0 {
			p.tokens = p.skim(p.tokens)
		} else {
			batch := p.tracker.Next(p.tokens[:0])
			if scanner.Yielded() {
				p.keepBuffer(batch)
				held := scanner.Held()
				indent := p.contentBefore(batch, held)
				if batch[held].Kind == vue3.StartTag {
					p.startTag(batch[held:], indent)
				} else {
					p.endTag(batch[held:])
				}
			} else {
				p.keepBuffer(batch)
				p.content(batch)
			}
		}
		if p.tracker.StandIn != nil {
			p.readStandIn()
		}
		p.childGauge.Reach(len(p.children))
	}
}

// keepBuffer takes over the memory of a batch for which the scanner needed more.
func (p *Parser) keepBuffer(batch []vue3.Token) {
	if cap(batch) > cap(p.tokens) {
		p.tokens = batch
	}
}

func (p *Parser) finish(root *parsedRoot) (*Root, error) {
	if p.refusal != nil {
		return nil, p.refusal
	}
	p.closeAll()
	root.Range, root.Source = Range{End: int32(len(p.src))}, p.src
	root.Children = p.finishChildren(false)
	root.Skipped = p.finishSkipped()
	root.memory = index{}
	root.opts, root.index = p.opts, &root.memory
	root.opts.CheckExpression = nil
	budget.In(&root.opts.Limits).Drop()
	faults := p.errors.Err()
	if faults != nil && p.opts.Recover {
		return recovered(&root.Root, faults, p.opts)
	}
	return &root.Root, faults
}

// contentBefore adds the tokens that come before a complete tag, but for an indent
// that the tag lets go, which it returns. That is most texts, and they need no entry in p.children.
func (p *Parser) contentBefore(batch []vue3.Token, tag int) (indent Range) {
	if tag == 0 {
		return Range{}
	}
	if last := &batch[0]; tag == 1 && last.Kind == vue3.Text && isIndent(p.src, last.Start, last.End) && p.dropsIndent(batch[1].Kind) {
		return span(*last)
	}
	p.content(batch[:tag])
	return Range{}
}

// content adds tokens to the innermost element. If they end in a tag, the end of input has cut that off.
func (p *Parser) content(tokens []vue3.Token) {
	for i := 0; i < len(tokens); i++ {
		switch r := span(tokens[i]); tokens[i].Kind {
		case vue3.Text:
			p.addText(r)
		case vue3.CharRef:
			p.addCharRef(r)
		case vue3.StartTag, vue3.EndTag:
			p.cutOff(tokens[i:])
			return
		case vue3.OpenDelimiter:
			whole, inside, n := enclosed(tokens[i:], vue3.Expression, vue3.CloseDelimiter)
			p.addInterpolation(whole, inside)
			i += n
		case vue3.CommentOpen:
			whole, inside, n := enclosed(tokens[i:], vue3.CommentText, vue3.CommentClose)
			p.unclosed = r
			p.addComment(whole, inside)
			i += n
		case vue3.CDATAOpen:
			whole, inside, n := enclosed(tokens[i:], vue3.CDATAText, vue3.CDATAClose)
			p.unclosed = r
			p.addCDATA(whole, inside)
			i += n
		case vue3.Instruction:
			if p.namespace() == NamespaceHTML {
				p.report(r.End, instructionInHTML(r))
			}
			p.skip(r)
		default:
			p.unclosed = r
			p.skip(r)
		}
	}
}

func span(t vue3.Token) Range { return Range{Start: int32(t.Start), End: int32(t.End)} }

// enclosed reads an opening token, and the inside and the closing token if they
// are there. It returns how many tokens it took after the first.
func enclosed(tokens []vue3.Token, insideKind, closeKind vue3.Kind) (whole, inside Range, n int) {
	inside = emptyAt(int32(tokens[0].End))
	if len(tokens) > 1 && tokens[1].Kind == insideKind {
		inside, n = span(tokens[1]), 1
	}
	if len(tokens) > n+1 && tokens[n+1].Kind == closeKind {
		n++
	}
	return Range{Start: int32(tokens[0].Start), End: int32(tokens[n].End)}, inside, n
}

// spanAll returns the range of some tokens, which are not none.
func spanAll(tokens []vue3.Token) Range {
	return Range{Start: int32(tokens[0].Start), End: int32(tokens[len(tokens)-1].End)}
}

func emptyAt(offset int32) Range { return Range{Start: offset, End: offset} }

// skip lists source that belongs to no node.
func (p *Parser) skip(r Range) {
	if r.Len() > 0 {
		p.skipped = append(p.skipped, r)
		p.skippedGauge.Reach(len(p.skipped))
	}
}

// finishSkipped puts the skipped ranges in order. A text is dropped only when
// its element closes, and can then swallow ranges that were listed before.
func (p *Parser) finishSkipped() []Range {
	if len(p.skipped) == 0 {
		return nil
	}
	slices.SortFunc(p.skipped, func(a, b Range) int { return cmp.Compare(a.Start, b.Start) })
	merged := p.skipped[:1]
	for _, r := range p.skipped[1:] {
		if last := &merged[len(merged)-1]; r.Start < last.End {
			last.End = max(last.End, r.End)
		} else {
			merged = append(merged, r)
		}
	}
	return slices.Clip(merged)
}
