package vue2

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// Explain arranges the diagnostics of a compiled template for a person. One typing
// mistake makes Vue 2 report elements far from it, and often not the mistake at all.
//
// It takes what Compile gave with the same options, and any other errors of the
// template, such as those of expr.Parser.AnalyzeCompiled. It returns the warnings, and
// one *tree.ErrorList without repeats: the likely cause, and then the rest from top to
// bottom. A warning that is the cause becomes an error. A refusal is returned as it is.
//
// It adds two errors that Vue lacks: MissingQuote, in place of all that follows from
// that mistake, and NoTemplateOrScript.
func Explain(result *Result, opts Options, found ...error) (_ tree.WarningList, err error) {
	e := explainer{opts: opts}
	stage := new(budget.Meter).Begin(budget.In(&e.opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	e.account = stage.Account
	if refusal := e.gather(found); refusal != nil {
		return tree.WarningList{}, refusal
	}
	if result != nil && result.Root != nil {
		e.root, e.WarningList = result.Root, result.WarningList
		e.Warnings = slices.Clone(e.Warnings)
		if refusal := e.explain(); refusal != nil {
			return tree.WarningList{}, refusal
		}
	}
	list := tree.ErrorList{Omitted: e.errors.Omitted}
	for _, d := range e.errors.Diagnostics {
		list.Add(d, opts.Limits)
	}
	return e.WarningList, list.Err()
}

// explainer is the state of one call of Explain.
type explainer struct {
	root    *Root
	opts    Options
	account *budget.Account
	errors  tree.ErrorList
	tree.WarningList
}

// gather joins lists of errors, and returns the first error that is no such list.
func (e *explainer) gather(found []error) error {
	type subject struct {
		Range
		code tree.Code
	}
	seen := map[subject]bool{} // Vue repeats an error for each copy of an element
	for _, err := range found {
		if err == nil {
			continue
		}
		list, ok := errors.AsType[*tree.ErrorList](err)
		if !ok {
			return err
		}
		e.errors.Omitted += list.Omitted
		for _, d := range list.Diagnostics {
			key := subject{d.Range, d.Code}
			if d.Code == EmptyBinding { // which is an error in code too
				key.code = tree.InvalidExpression
			}
			if !seen[key] {
				seen[key] = true
				e.errors.Diagnostics = append(e.errors.Diagnostics, d)
			}
		}
	}
	return nil
}

// losesMarkup reports whether a diagnostic marks the place where markup is dropped or taken for text.
func losesMarkup(d tree.Diagnostic) bool {
	return d.Code == UnfinishedStartTag || d.Code == UnclosedRawText || d.Code == MalformedTail
}

// mayBeConsequence reports whether an error is one that lost markup can bring about.
func mayBeConsequence(d tree.Diagnostic) bool {
	switch d.Code {
	case MissingEndTag, MultipleRoots, TextOutsideRoot, NoRootElement, MalformedTail,
		ElseWithoutIf, TextBetweenBranches, MisplacedSlot, InvalidDynamicArgument,
		ForbiddenTag, InvalidRootTag, LoopOnRoot, AmbiguousDefaultSlot, OnceInUnkeyedLoop, InvalidInlineTemplate:
		return true
	}
	return false
}

func byStart(a, b tree.Diagnostic) int { return cmp.Compare(a.Start, b.Start) }

// explain sorts the errors, with the likely causes before the others.
func (e *explainer) explain() (refusal error) {
	causes, refusal := e.nameMissingQuotes()
	if len(causes) == 0 {
		if cause, found := e.takeCause(); found {
			causes = append(causes, cause)
		}
		if isNoComponent(e.root.Descriptor) {
			causes = append(causes, noTemplate(e.root.Descriptor))
		}
	}
	slices.SortStableFunc(e.errors.Diagnostics, byStart)
	e.errors.Diagnostics = append(causes, e.errors.Diagnostics...)
	return refusal
}

// isNoComponent reports whether a file has neither a template nor a script, as
// when it is a bare template. Vue 2 allows a file of styles alone.
func isNoComponent(d *Descriptor) bool {
	return d != nil && d.Template == nil && d.Script == nil && d.ScriptSetup == nil && (len(d.Styles) == 0 || len(d.Styles) < len(d.Blocks))
}

func noTemplate(d *Descriptor) tree.Diagnostic {
	found := tree.Diagnostic{Code: NoTemplateOrScript, Message: "this component has no <template> block and no <script>; put its markup inside <template>"}
	if len(d.CustomBlocks) > 0 {
		found.Range = d.CustomBlocks[0].StartTag
	}
	return found
}

// takeCause removes the likely cause from the warnings or the errors.
func (e *explainer) takeCause() (cause tree.Diagnostic, found bool) {
	if slices.ContainsFunc(e.errors.Diagnostics, mayBeConsequence) {
		if cause, found = takeFirst(&e.Warnings, losesMarkup); found {
			return cause, true
		}
	}
	if cause, found = takeFirst(&e.errors.Diagnostics, losesMarkup); found {
		return cause, true
	}
	// Vue finds the innermost unclosed element first, and a second root only after what ended the first.
	if cause, found = takeFirst(&e.errors.Diagnostics, func(d tree.Diagnostic) bool { return d.Code == MissingEndTag }); found {
		return e.byIndentation(cause), true
	}
	return cause, false
}

func takeFirst(list *[]tree.Diagnostic, matches func(tree.Diagnostic) bool) (d tree.Diagnostic, found bool) {
	i := slices.IndexFunc(*list, matches)
	if i < 0 {
		return d, false
	}
	d = (*list)[i]
	*list = slices.Delete(*list, i, i+1)
	return d, true
}

// byIndentation moves the blame for a missing end tag inward. Of nested elements
// of one name Vue blames the outermost, as each inner one takes the next end tag.
// The first that takes an end tag with less indentation than its own lacks one.
func (e *explainer) byIndentation(d tree.Diagnostic) tree.Diagnostic {
	type start struct {
		Range
		indent int
	}
	var (
		open      []start
		name      string // of the element that Vue blames, while that is open
		indent    int    // of the line
		lineStart int32  // where that indentation ends
	)
	_ = Scan(e.root.Source, e.opts, func(event Event) bool { // its errors are known
		switch {
		case event.Kind == TextEvent:
			if i := strings.LastIndexByte(event.Text, '\n'); i >= 0 {
				line := event.Text[i+1:]
				indent = len(line) - len(strings.TrimLeft(line, " \t"))
				lineStart = event.Start + int32(i+1+indent)
			}
		case event.Kind == StartEvent && event.Start == d.Start:
			name = event.Tag
		case name == "" || event.Tag != name || event.Empty:
		case event.Kind == StartEvent:
			open = append(open, start{event.Range, indent})
		case len(open) == 0:
			return false
		case event.Len() > 0 && event.Start == lineStart && indent < open[len(open)-1].indent:
			tag := message.Clip(name)
			d.Range, d.Related = open[len(open)-1].Range, event.Range
			d.Message = fmt.Sprintf("<%s> is never closed, if the indentation is right; add </%s>, as it now takes that of an outer <%s>", tag, tag, tag)
			return false
		default:
			open = open[:len(open)-1]
		}
		return true
	})
	return d
}
