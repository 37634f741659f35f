package js

import (
	lex "github.com/vuelex/vuelex/generated/js"
	"github.com/vuelex/vuelex/tree/internal/embedded"
)

type fault = embedded.Fault

// The faults of tokens that are cut off.
const (
	openString   = "this string is not closed on its line"
	openTemplate = "this template literal is never closed"
	openRegexp   = "this regular expression is not closed on its line"
	openComment  = "this comment is never closed"
)

// report keeps f unless there is an earlier fault, and ends the input.
func (p *parser) report(f fault) {
	if !p.Failed() {
		p.Fault = f
	}
	p.kind, p.text = endOfCode, ""
}

func (p *parser) fail(culprit Range, format, detail string) {
	p.report(fault{Culprit: culprit, Format: format, Detail: detail})
}

// earlyError is fail for a fault that does a tree no harm, such as a name that is declared twice.
func (p *parser) earlyError(culprit Range, format, name string) {
	if !p.lenient {
		p.fail(culprit, format, name)
	}
}

func (p *parser) unexpected(wanted string) { p.unexpectedToken(p.token, wanted) }

func (p *parser) unexpectedToken(found token, wanted string) {
	f := fault{Culprit: found.at, Format: `expected %w, found "%s"`, Detail: found.text, Wanted: wanted}
	switch found.kind {
	case lex.Stray:
		f.Format = `JavaScript has no use for the character "%s" here`
	case lex.BadNumber:
		f.Format = `"%s" is not a number`
	case lex.OpenString:
		f.Format = openString
	case lex.OpenTemplate:
		f.Format = openTemplate
	case lex.OpenRegexp:
		f.Format = openRegexp
	case lex.OpenComment:
		f.Format = openComment
	case lex.String, lex.TemplateHead, lex.TemplateTail:
		f.Format = "expected %w, found %s"
	}
	if found.text == "" {
		f.Format = "expected %w, but the code ends"
	}
	p.report(f)
}

func closerText(closer lex.Kind) string {
	switch closer {
	case lex.RParen:
		return embedded.WantedParen
	case lex.RBracket:
		return `"]"`
	}
	return `"}"`
}

func commaOrCloserText(closer lex.Kind) string {
	switch closer {
	case lex.RParen:
		return embedded.WantedCommaOrParen
	case lex.RBracket:
		return `"," or "]"`
	}
	return `"," or "}"`
}
