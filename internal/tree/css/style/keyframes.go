package style

import (
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/tree"
)

// animationWord may name keyframes, which the sheet may define after it.
type animationWord struct {
	tree.Range
	first bool // of its animation, between commas
}

// withoutVendor drops a prefix such as "-webkit-".
func withoutVendor(name string) string {
	if rest, ok := strings.CutPrefix(name, "-"); ok {
		if vendor, plain, ok := strings.Cut(rest, "-"); ok && vendor != "" {
			return plain
		}
	}
	return name
}

func (r *reader) defineKeyframes(tokens []css.Token) {
	if !r.scoping() || len(tokens) == 0 {
		return
	}
	at := rangeOf(tokens[0], tokens[len(tokens)-1])
	if name := at.In(r.Source); !strings.HasSuffix(name, "-"+r.opts.ID) {
		if r.keyframes == nil {
			r.keyframes = map[string]struct{}{}
		}
		budget.SpendOn[string](r.account, 2)
		r.keyframes[name] = struct{}{}
		r.rename(at)
	}
}

func (r *reader) rename(at tree.Range) {
	r.edit(at, at.In(r.Source)+"-"+EscapeName(r.opts.ID))
}

// noteAnimations keeps the words of a value that could be the names of keyframes.
func (r *reader) noteAnimations(property string, value []css.Token) {
	property = withoutVendor(strings.TrimLeft(property, "*_")) // the hacks for old browsers
	isShorthand := property == "animation"
	if !isShorthand && property != "animation-name" {
		return
	}
	if bang := slices.IndexFunc(value, func(t css.Token) bool { return r.scanner.Text(t) == "!" }); bang >= 0 {
		if rest := trimBlanks(value[bang+1:]); len(rest) == 1 && strings.EqualFold(r.scanner.Text(rest[0]), "important") {
			value = value[:bang]
		}
	}
	first, from := true, 0
	for i := 0; i <= len(value); i++ {
		endsAnimation := i == len(value) || value[i].Kind == css.Comma
		if !endsAnimation && (!isShorthand || !isBlank(value[i].Kind)) {
			continue
		}
		if word := trimBlanks(value[from:i]); len(word) > 0 {
			budget.SpendOn[animationWord](r.account, 1)
			r.animations = append(r.animations, animationWord{rangeOf(word[0], word[len(word)-1]), first})
			first = false
		}
		first, from = first || endsAnimation, i+1
	}
}

// renameAnimations renames, in each animation, the first word that names keyframes of the sheet.
func (r *reader) renameAnimations() {
	renamed := false
	for _, word := range r.animations {
		renamed = renamed && !word.first
		if _, defined := r.keyframes[word.In(r.Source)]; defined && !renamed {
			r.rename(word.Range)
			renamed = true
		}
	}
}
