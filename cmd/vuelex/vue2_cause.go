package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/vue2"
)

// One slip in the markup makes Vue 2 report elements far above it, and often not
// the slip at all. This file finds the slip, so that check can show it first.

// isSlip reports whether a diagnostic marks the place where markup is cut off or swallowed.
func isSlip(d tree.Diagnostic) bool {
	return d.Code == vue2.UnfinishedStartTag || d.Code == vue2.UnclosedRawText || d.Code == vue2.MalformedTail
}

// mayFollowSlip reports whether an error is one that tags out of step bring about.
func mayFollowSlip(d tree.Diagnostic) bool {
	switch d.Code {
	case vue2.MissingEndTag, vue2.MultipleRoots, vue2.TextOutsideRoot, vue2.NoRootElement, vue2.MalformedTail,
		vue2.ElseWithoutIf, vue2.TextBetweenBranches, vue2.MisplacedSlot, vue2.InvalidDynamicArgument:
		return true
	}
	return false
}

func byStart(a, b tree.Diagnostic) int { return cmp.Compare(a.Start, b.Start) }

// causeFirst returns the errors with the likely cause of the others first, or else the
// topmost. The cause may be one of the file's warnings, which then becomes an error.
func (j *job) causeFirst(errors []tree.Diagnostic) []tree.Diagnostic {
	if len(errors) == 0 {
		return nil
	}
	warnings := j.warnings.Diagnostics
	if i := slices.IndexFunc(warnings, isSlip); i >= 0 && slices.ContainsFunc(errors, mayFollowSlip) {
		errors = slices.Insert(errors, 0, warnings[i])
		j.warnings.Diagnostics = slices.Delete(warnings, i, i+1)
		return errors
	}

	// Vue finds the innermost unclosed element first, and a second root only after what ended the first.
	first := slices.IndexFunc(errors, isSlip)
	if first < 0 {
		first = slices.IndexFunc(errors, func(d tree.Diagnostic) bool { return d.Code == vue2.MissingEndTag })
	}
	if first < 0 {
		first = slices.Index(errors, slices.MinFunc(errors, byStart))
	}
	cause := errors[first]
	if cause.Code == vue2.MissingEndTag {
		cause = j.byIndentation(cause)
	}
	return slices.Insert(slices.Delete(errors, first, first+1), 0, cause)
}

// byIndentation moves the blame for a missing end tag inward. Of nested elements
// of one name Vue blames the outermost, as each inner one takes the next end tag.
// The first that takes an end tag with less indentation than its own lacks one.
func (j *job) byIndentation(d tree.Diagnostic) tree.Diagnostic {
	type start struct {
		tree.Range
		indent int
	}
	var (
		open      []start
		name      string // of the element that Vue blames, while that is open
		indent    int    // of the line
		lineStart int32  // where that indentation ends
	)
	_ = vue2.Scan(j.source, j.vue2Options(), func(e vue2.Event) bool { // its errors are known
		switch {
		case e.Kind == vue2.TextEvent:
			if i := strings.LastIndexByte(e.Text, '\n'); i >= 0 {
				line := e.Text[i+1:]
				indent = len(line) - len(strings.TrimLeft(line, " \t"))
				lineStart = e.Start + int32(i+1+indent)
			}
		case e.Kind == vue2.StartEvent && e.Start == d.Start:
			name = e.Tag
		case name == "" || e.Tag != name || e.Empty:
		case e.Kind == vue2.StartEvent:
			open = append(open, start{e.Range, indent})
		case len(open) == 0:
			return false
		case e.Len() > 0 && e.Start == lineStart && indent < open[len(open)-1].indent:
			tag := message.Clip(name)
			d.Range, d.Related = open[len(open)-1].Range, e.Range
			d.Message = fmt.Sprintf("<%s> is never closed, if the indentation is right; add </%s>, as it now takes that of an outer <%s>", tag, tag, tag)
			return false
		default:
			open = open[:len(open)-1]
		}
		return true
	})
	return d
}
