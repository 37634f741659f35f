package style

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
)

// reader cuts a sheet into statements: declarations, and the heads of rules.
type reader struct {
	outline
	opts    Options
	writing bool // the outline will be written, and not only checked
	binds   bool // the sheet has v-bind somewhere

	scanner css.Scanner
	window  []css.Token // from the statement in hand onwards
	at      int         // in window
	blocks  []block     // the open ones
	closers []closer    // of the brackets that are open in the statement
	groups  []group     // see selectors

	errs    *tree.ErrorList
	faulty  bool
	stopped bool // an error leaves nothing more to read
	refusal error

	account     *budget.Account
	windowGauge budget.Gauge[css.Token]
	tokenGauge  budget.Gauge[token]
	ruleGauge   budget.Gauge[rule]
}

type block struct {
	rule
	index  int // in the outline's rules, if it keeps them
	ending ending
}

type closer struct {
	kind   css.Kind
	opener int32 // its offset
}

// end stands for the token after the last.
const end css.Kind = 0

func (r *reader) read(sheet Sheet, opts Options, writing bool, account *budget.Account, errs *tree.ErrorList) {
	if strings.HasPrefix(sheet.In(sheet.Source), "\uFEFF") {
		sheet.Start += int32(len("\uFEFF"))
	}
	clear(r.keyframes)
	r.outline = outline{sheet, r.rules[:0], r.tokens[:0], r.edits[:0], r.keyframes, r.animations[:0], otherEnding}
	opts.Limits = opts.Limits.WithDefaults()
	r.opts, r.writing, r.binds = opts, writing, writing && strings.Contains(sheet.In(sheet.Source), "v-bind")
	r.errs, r.faulty, r.stopped, r.refusal = errs, false, false, nil
	r.account = account
	r.windowGauge.Start(account)
	r.tokenGauge.Start(account)
	r.ruleGauge.Start(account)

	r.scanner.Reset(sheet.Source[:sheet.End])
	r.scanner.Seek(int(sheet.Start), css.StateSheet)
	r.scanner.Flags = css.FlagLongStrings
	r.window, r.at = r.window[:0], 0
	r.blocks = append(r.blocks[:0], block{}) // the sheet itself
	r.statements()
	if writing {
		r.renameAnimations()
		r.escapeMarkup()
		output.Sort(r.edits)
	}
}

func (r *reader) statements() {
	for !r.stopped && (r.at < len(r.window) || r.refill()) {
		switch t := r.window[r.at]; t.Kind {
		case css.Whitespace, css.Semicolon:
			r.at++
		case css.Comment:
			r.innermost().declares, r.innermost().ending = true, otherEnding
			r.at++
		case css.RBrace:
			r.close(t)
			r.at++
		default:
			r.statement()
		}
	}
	if !r.stopped && len(r.blocks) > 1 {
		open := r.innermost()
		r.report(tree.Range{Start: open.Start, End: open.body}, `this block is never closed: add a "}"`)
	}
}

// refill scans more tokens, and reports whether there were any. The window then starts at r.at.
func (r *reader) refill() bool {
	const batch = 256
	r.window, r.at = slices.Delete(r.window, 0, r.at), 0
	kept := len(r.window)
	r.windowGauge.Reach(2 * (kept + batch))
	r.window = r.scanner.Scan(slices.Grow(r.window, kept+2*batch)) // Scan fills half
	return len(r.window) > kept
}

func (r *reader) innermost() *block { return &r.blocks[len(r.blocks)-1] }

func (r *reader) statement() {
	first := r.window[r.at]
	isAt := r.Source[first.Start] == '@'
	isCustom := strings.HasPrefix(r.Source[first.Start:first.End], "--")
	tokens, stop, colons := r.cut(isCustom)
	switch {
	case r.stopped:
	case len(r.closers) > 0 && (!isAt || len(r.blocks) > 1):
		opener := r.closers[0].opener
		r.fail(tree.Range{Start: opener, End: opener + 1}, fmt.Sprintf("this %q is never closed", r.Source[opener:opener+1]))
	case isAt:
		r.innermost().ending = otherEnding
		r.atRule(tokens, stop)
	case stop.Kind == css.LBrace:
		r.styleRule(tokens, stop)
	default:
		b := r.innermost()
		b.declares, b.ending, b.semicolon = true, bareDeclaration, 0
		if stop.Kind == css.Semicolon {
			b.ending, b.semicolon = terminatedDeclaration, int32(stop.Start)
		}
		r.declaration(tokens, colons, isCustom)
	}
}

// cut takes the tokens up to the next ";", "{" or "}" outside brackets, and passes that
// stop unless it is a "}". In a custom property's value, braces are brackets too.
func (r *reader) cut(isCustom bool) (tokens []css.Token, stop css.Token, colons colonCount) {
	r.closers = r.closers[:0]
	lastParen := -1 // how many brackets were open before the latest "(", until a ")" follows
	for n := 0; ; n++ {
		if r.at+n == len(r.window) && !r.refill() {
			r.at = len(r.window)
			return r.window, css.Token{Kind: end, Start: int(r.End), End: int(r.End)}, colons
		}
		t := &r.window[r.at+n]
		depth := len(r.closers)
		switch t.Kind {
		case css.Colon:
			if n > 0 && r.window[r.at+n-1].Kind == css.AtKeyword {
				break // to Vue it is part of the name
			}
			colons.all++
			if depth == 0 {
				colons.outer++
			}
		case css.Function, css.LParen:
			lastParen = depth
			r.expect(css.RParen, t)
		case css.LBracket:
			r.expect(css.RBracket, t)
		case css.RParen:
			if lastParen >= 0 && depth > lastParen+1 && r.isPlain(r.closers[lastParen].opener, t) {
				r.closers = r.closers[:lastParen+1]
			}
			lastParen = -1
			r.closes(t)
		case css.RBracket:
			r.closes(t)
		case css.LBrace, css.RBrace, css.Semicolon:
			switch {
			case t.Kind == css.LBrace && (isCustom && colons.outer > 0 || depth > 0 && r.Source[r.window[r.at].Start] == '@'):
				r.expect(css.RBrace, t)
			case depth > 0:
				r.closes(t)
			default:
				tokens = r.window[r.at : r.at+n]
				r.at += n
				if t.Kind != css.RBrace {
					r.at++
				}
				return tokens, *t, colons
			}
		case css.OpenComment, css.OpenString, css.OpenURL:
			r.unclosed(*t)
			return nil, *t, colons
		}
	}
}

func (r *reader) expect(kind css.Kind, opener *css.Token) {
	r.closers = append(r.closers, closer{kind, int32(opener.End - 1)})
}

func (r *reader) closes(t *css.Token) {
	if last := len(r.closers) - 1; last >= 0 && r.closers[last].kind == t.Kind {
		r.closers = r.closers[:last]
	}
}

// isPlain reports whether Vue takes a pair of parentheses whole, with no regard for the brackets between them.
func (r *reader) isPlain(opener int32, closer *css.Token) bool {
	return !strings.ContainsAny(r.Source[opener+1:closer.Start], "\r\n\"'(/\\")
}

func (r *reader) unclosed(t css.Token) {
	at := int32(t.Start)
	switch t.Kind {
	case css.OpenComment:
		r.fail(tree.Range{Start: at, End: at + int32(len("/*"))}, `this comment is never closed: add "*/"`)
	case css.OpenURL:
		r.fail(tree.Range{Start: at, End: at + int32(len("url("))}, `this URL is never closed: add a ")"`)
	default:
		r.fail(tree.Range{Start: at, End: at + 1}, "this string is never closed: add the quote that ends it")
	}
}

func (r *reader) styleRule(tokens []css.Token, brace css.Token) {
	parent, head := r.innermost(), rule{kind: styleRule}
	head.Start = int32(brace.Start)
	if len(tokens) > 0 {
		head.Start = int32(tokens[0].Start)
	}
	parent.nests = true
	if parent.kind == keyframesRule {
		head.kind = keyframeRule
	} else if r.opts.Scoped {
		head.selectors = r.selectors(trimBlanks(tokens), brace)
	}
	r.open(head, brace)
}

func (r *reader) atRule(tokens []css.Token, stop css.Token) {
	name, head := tokens[0], rule{kind: atRule}
	head.Start = int32(name.Start)
	if name.Kind != css.AtKeyword && (len(tokens) == 1 || endsAtKeyword(r.Source[tokens[1].Start])) {
		r.report(rangeOf(name, name), `"@" needs a name right after it, as in @media`)
	}
	if withoutVendor(r.scanner.Text(name)[1:]) == "keyframes" && (len(tokens) == 1 || endsAtKeyword(r.Source[name.End])) {
		head.kind = keyframesRule
		r.defineKeyframes(trimBlanks(tokens[1:]))
	}
	if stop.Kind == css.LBrace {
		r.open(head, stop)
		return
	}
	head.End = int32(stop.Start)
	if stop.Kind == css.Semicolon {
		head.End = int32(stop.End)
	}
	head.next = int32(len(r.rules)) + 1
	r.keep(head)
}

// endsAtKeyword is narrower than in CSS: to Vue, "@1" and "@a:b" are names.
func endsAtKeyword(next byte) bool { return strings.IndexByte(" \t\n\f\r\"#'()/[\\]", next) >= 0 }

func (r *reader) scoping() bool { return r.opts.Scoped && r.writing }

func (r *reader) keep(head rule) {
	if r.scoping() {
		r.ruleGauge.Reach(len(r.rules) + 1)
		r.rules = append(r.rules, head)
	}
}

func (r *reader) open(head rule, brace css.Token) {
	if most := r.opts.Limits.ElementDepth; len(r.blocks) > most {
		r.refuse("the blocks of a style", int32(brace.Start), most)
	}
	head.body = int32(brace.End)
	r.blocks = append(r.blocks, block{rule: head, index: len(r.rules)})
	r.keep(head)
}

func (r *reader) close(brace css.Token) {
	if len(r.blocks) == 1 {
		r.report(rangeOf(brace, brace), `this "}" closes no block: remove it, or add the "{" that it lacks`)
		return
	}
	b := r.innermost()
	if r.scoping() {
		b.End, b.next = int32(brace.End), int32(len(r.rules))
		r.rules[b.index] = b.rule
		if r.habit == otherEnding && !b.nests {
			r.habit = b.ending
		}
	}
	r.blocks = r.blocks[:len(r.blocks)-1]
}

func (r *reader) report(at tree.Range, text string) {
	r.faulty = true
	r.errs.Add(tree.Diagnostic{Code: Invalid, Range: at, Message: text}, r.opts.Limits)
}

// fail reports an error that takes in the rest of the sheet.
func (r *reader) fail(at tree.Range, text string) {
	r.report(at, text)
	r.stopped = true
}

func (r *reader) refuse(things string, at int32, most int) {
	r.refusal, r.stopped = message.TooDeep(tree.ErrLimit, things, at, most), true
}
