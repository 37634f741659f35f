package expr

import (
	"strings"

	"github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/internal/text/message"
)

// fault is a syntax error. Most are forgotten by a rewind, so the message is put together late.
type fault struct {
	culprit Range
	format  string // empty if there is no fault; "%s" stands for detail, and "%w" for wanted
	detail  string // from the source
	wanted  string
}

func (f *fault) failed() bool { return f.format != "" }

func (f *fault) message() string {
	return strings.Replace(strings.Replace(f.format, "%w", f.wanted, 1), "%s", message.Clip(f.detail), 1)
}

// report keeps f unless there is an earlier fault, and ends the input.
func (t *tokens) report(f fault) {
	if !t.failed() {
		t.fault = f
	}
	t.kind, t.text = endOfCode, ""
}

func (t *tokens) fail(culprit Range, format, detail string) {
	t.report(fault{culprit: culprit, format: format, detail: detail})
}

func (t *tokens) unexpected(wanted string) { t.unexpectedToken(t.token, wanted) }

func (t *tokens) unexpectedToken(found token, wanted string) {
	f := fault{found.at, `expected %w, found "%s"`, found.text, wanted}
	switch found.kind {
	case js.Stray:
		f.format = `JavaScript has no use for the character "%s" here`
	case js.BadNumber:
		f.format = `"%s" is not a number`
	case js.OpenString:
		f.format = "this string is not closed on its line"
	case js.OpenTemplate:
		f.format = "this template literal is never closed"
	case js.OpenRegexp:
		f.format = "this regular expression is not closed on its line"
	case js.OpenComment:
		f.format = "this comment is never closed"
	case js.String, js.TemplateHead, js.TemplateTail:
		f.format = "expected %w, found %s"
	}
	if found.text == "" {
		f.format = "expected %w, but the code ends"
	}
	t.report(f)
}

// explain rewords a final fault in which Vue's wrapping has a part, as the author knows nothing of that.
func (t *tokens) explain() {
	if !t.form.wrapped() {
		return
	}
	open, last := 0, js.Token{}
	var unmatched js.Token
	for _, raw := range t.buffer[1:] {
		if raw.Start == raw.End || t.code.span(raw.Start, raw.End).Start >= t.culprit.Start {
			break
		}
		if last = raw; raw.Kind == js.LParen {
			open++
		} else if raw.Kind == js.RParen {
			if open--; open < 0 && unmatched.Kind == endOfCode {
				unmatched = raw
			}
		}
	}
	atEnd := t.culprit.Len() == 0 && t.wanted != ""
	switch {
	case open < 0 && t.wanted != "":
		t.fault = fault{culprit: t.code.span(unmatched.Start, unmatched.End), format: `this ")" closes nothing`}
	case atEnd && last.Kind == js.LineComment:
		t.fault = fault{culprit: t.code.span(last.Start, last.End), format: `a line comment here hides the ")" that Vue adds; use "/* */"`}
	case t.wanted != commaOrCloserText(js.RParen):
	case atEnd:
		t.wanted = closerText(js.RParen)
	case open == 0 && t.form == parametersForm:
		t.wanted = `"," or the end of the parameters`
	case open == 0:
		t.wanted = "an operator or the end of the expression"
	}
}

func closerText(closer js.Kind) string {
	switch closer {
	case js.RParen:
		return `")"`
	case js.RBracket:
		return `"]"`
	}
	return `"}"`
}

func commaOrCloserText(closer js.Kind) string {
	switch closer {
	case js.RParen:
		return `"," or ")"`
	case js.RBracket:
		return `"," or "]"`
	}
	return `"," or "}"`
}
