package fuzz

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/lexer"
	cssspec "github.com/vuelex/vuelex/spec/css"
	"github.com/vuelex/vuelex/tree"
)

const scoping invariant = "scoping"

var cssMachine = compiled(cssspec.New)

// styleID is unlikely to stand in an input.
const styleID = "z9q7x5j3"

// CheckStyles compiles the source as a component. A compiled style differs from
// its block only in selectors, animation names and v-bind(), and has nothing that
// was not asked for. A check finds the same errors, a reused compiler gives the
// same result, and the generated machine does what the interpreter does.
func CheckStyles(in Input) error {
	if in.Dialect == lexer.Vue2 || !strings.Contains(in.Source, "<style") {
		return nil
	}
	j := newJudge(in.Source)
	opts := compiler.Options{ID: styleID, Limits: in.Options.Limits}
	result, err := compiler.Component(in.Source, opts)
	if _, ok := j.outcome(result != nil, err, opts.Limits); !ok {
		return j.err
	}
	for _, s := range result.Styles {
		j.styleMachine(s.Block.Content)
		if s.Compiled && !strings.Contains(j.src, styleID) {
			j.style(&s)
		}
	}

	var c compiler.Compiler
	_, _ = c.Component("<template/><style scoped>@keyframes a{} :is(:deep(b),c) d{animation:a;e:v-bind(f);g{h:(</style>", opts)
	again, errAgain := c.Component(in.Source, opts)
	if j.claim(again != nil, reuse, "a reused compiler gives no result") {
		j.same(result.Styles, again.Styles, err, errAgain)
	}
	opts.CheckOnly = true
	_, checked := c.Component(in.Source, opts)
	j.claim(slices.Equal(styleErrors(err), styleErrors(checked)), stages, "compiling finds %v, and checking %v", err, checked)
	return j.err
}

func styleErrors(err error) []tree.Diagnostic {
	list := new(tree.ErrorList)
	errors.As(err, &list)
	if list.Omitted > 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(list.Diagnostics), func(d tree.Diagnostic) bool { return d.Code != compiler.InvalidStyle })
}

func (j *judge) styleMachine(sheet string) {
	for _, state := range entries(cssMachine()) {
		for _, flags := range []css.Flags{0, css.FlagLongStrings} {
			s, run := css.NewScanner(sheet), cssMachine().Start(sheet)
			s.Seek(0, css.State(state))
			s.Flags, run.Flags, run.State = flags, uint32(flags), state
			fired(nil).run(run.Step)
			j.interprets(run, collect(s.All(), func(t css.Token) machine.Token { return token(t.Kind, t.Start, t.End) }))
		}
	}
}

var (
	scopeMark    = regexp.MustCompile(`\[data-v-` + styleID + `(-s)?\]|-` + styleID)
	boundValue   = regexp.MustCompile(`(?s)(v-bind|var\(--` + styleID + `).*`)
	vueSelector  = regexp.MustCompile(`(?i)deep|slotted|global|>>>|\*`)
	escapedAngle = strings.NewReplacer(`\3c `, "<")
)

func (j *judge) style(s *compiler.Style) {
	written, compiled := strings.TrimPrefix(s.Block.Content, "\uFEFF"), escapedAngle.Replace(s.Code)
	if strings.Contains(written, `\3c`) {
		return // it could not be told from an escape that was added
	}
	if !s.Scoped && !strings.Contains(written, "v-bind") {
		j.claim(compiled == written, scoping, "a style with nothing to change has become %q", s.Code)
	}
	before, isPlain := outlineOf(written)
	if !isPlain {
		return
	}
	after, _ := outlineOf(compiled)
	j.claim(slices.Equal(before.statements, after.statements), scoping, "the statements %q have become %q", before.statements, after.statements)

	// Only a rule "&" may be added. Any other has the selector that it had, or with one of Vue's own forms at least no new character.
	rest, kept := before.selectors, 0
	for _, now := range after.selectors {
		if now == "&" {
			continue
		}
		i := slices.IndexFunc(rest, func(was string) bool {
			isNew := func(c rune) bool { return !strings.ContainsRune(was, c) }
			return was == now || s.Scoped && vueSelector.MatchString(was) && !strings.ContainsFunc(now, isNew)
		})
		if !j.claim(i >= 0, scoping, "the selector %q comes from none of %v", now, rest) {
			return
		}
		rest, kept = rest[i+1:], kept+1
	}
	needed := slices.DeleteFunc(before.selectors, func(was string) bool { return strings.Contains(was, "&") })
	j.claim(kept >= len(needed), scoping, "%d rules are left of %d", kept, len(needed))
}

// sheetOutline is a sheet without its blanks, and without the marks of scoping.
type sheetOutline struct {
	statements []string // the declarations and at-rules, each after the at-rules around it; sorted
	selectors  []string
}

// outlineOf reports whether the sheet is plain: its brackets match, and each v-bind() is a function in a value.
func outlineOf(sheet string) (o sheetOutline, isPlain bool) {
	closerOf := map[css.Kind]css.Kind{css.Function: css.RParen, css.LParen: css.RParen, css.LBracket: css.RBracket, css.LBrace: css.RBrace}
	var (
		around    = []string{""}
		closers   []css.Kind
		text      string
		hasColon  bool
		unmarked  = func() string { return scopeMark.ReplaceAllString(boundValue.ReplaceAllString(text, ""), "") }
		statement = func() {
			if text != "" {
				o.statements = append(o.statements, around[len(around)-1]+unmarked())
			}
		}
	)
	scanner := css.NewScanner(sheet)
	scanner.Flags = css.FlagLongStrings
	for t := range scanner.All() {
		word := scanner.Text(t)
		isCustom := strings.HasPrefix(text, "--") && hasColon
		switch {
		case t.Kind == css.Whitespace || t.Kind == css.Comment:
			continue
		case word != "v-bind(" && strings.Contains(word, "bind"), strings.HasSuffix(word, `\`), t.Kind == css.AtKeyword && text != "":
			return o, false
		case len(closers) == 0 && t.Kind == css.LBrace && !isCustom:
			inside := around[len(around)-1]
			if strings.HasPrefix(text, "@") {
				statement()
				inside += unmarked() + "{"
			} else {
				o.selectors = append(o.selectors, scopeMark.ReplaceAllString(text, ""))
			}
			around = append(around, inside)
		case len(closers) == 0 && (t.Kind == css.RBrace || t.Kind == css.Semicolon):
			statement()
			if t.Kind == css.RBrace && len(around) > 1 {
				around = around[:len(around)-1]
			}
		default:
			if t.Kind == css.LBrace && !isCustom {
				return o, false
			} else if closer, opens := closerOf[t.Kind]; opens {
				closers = append(closers, closer)
			} else if t.Kind == css.RParen || t.Kind == css.RBracket || t.Kind == css.RBrace {
				if len(closers) == 0 || closers[len(closers)-1] != t.Kind {
					return o, false
				}
				closers = closers[:len(closers)-1]
			}
			text, hasColon = text+word, hasColon || t.Kind == css.Colon && len(closers) == 0
			continue
		}
		text, hasColon = "", false
	}
	statement()
	slices.Sort(o.statements)
	return o, len(closers) == 0
}
