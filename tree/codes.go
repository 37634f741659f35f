package tree

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/message"
)

// The codes of Vue 3's syntax errors.
const (
	CDATAInHTML             Code = "cdata-in-html"
	DuplicateAttribute      Code = "duplicate-attribute"
	EOFBeforeTagName        Code = "eof-before-tag-name"
	EOFInCDATA              Code = "eof-in-cdata"
	EOFInComment            Code = "eof-in-comment"
	EOFInTag                Code = "eof-in-tag"
	MissingAttributeValue   Code = "missing-attribute-value"
	MissingEndTagName       Code = "missing-end-tag-name"
	BadAttributeName        Code = "bad-attribute-name"
	BadUnquotedValue        Code = "bad-unquoted-value"
	StrayEquals             Code = "stray-equals"
	InstructionInHTML       Code = "instruction-in-html"
	StraySlash              Code = "stray-slash"
	StrayEndTag             Code = "stray-end-tag"
	MissingEndTag           Code = "missing-end-tag"
	MissingInterpolationEnd Code = "missing-interpolation-end"
	MissingDirectiveName    Code = "missing-directive-name"
	MissingArgumentEnd      Code = "missing-argument-end"
	InvalidExpression       Code = "invalid-expression" // from package expr
)

// The codes of the mistakes that Options.Recover names, where Vue reports what follows from them.
const (
	MissingQuote      Code = "missing-quote"
	MissingTagEnd     Code = "missing-tag-end"
	MissingCommentEnd Code = "missing-comment-end"
)

// report adds a diagnostic that Vue finds when its scan is at offset now.
func (p *Parser) report(now int32, d Diagnostic) {
	p.takeScannerErrors(now)
	p.errors.Add(d, p.opts.Limits)
}

// takeScannerErrors adds those that lie before an offset. The scanner runs a tag
// ahead of the parser, so this restores Vue's order.
func (p *Parser) takeScannerErrors(before int32) {
	for errs := p.tracker.Scanner.Errors; p.reported < len(errs) && errs[p.reported].Start < int(before); p.reported++ {
		p.errors.Add(p.describe(errs[p.reported]), p.opts.Limits)
	}
}

func (p *Parser) describe(e vue3.Error) Diagnostic {
	r := Range{Start: int32(e.Start), End: int32(e.End)}
	if own, ok := p.tokenizer().OwnFault(e.Fault); ok {
		return Diagnostic{Code: Code(own.Name), Range: r, Message: own.Message}
	}
	text, opening := message.Clip(r.In(p.src)), message.Clip(p.unclosed.In(p.src))
	switch e.Fault {
	case vue3.FaultEOFBeforeTagName:
		return Diagnostic{Code: EOFBeforeTagName, Range: r, Message: "the input ends before the name of a tag; finish the tag, or write < as &lt;"}
	case vue3.FaultEOFInCDATA:
		return Diagnostic{Code: EOFInCDATA, Range: r, Message: "the CDATA section never ends; close it with ]]>", Related: p.unclosed}
	case vue3.FaultEOFInComment:
		return Diagnostic{Code: EOFInComment, Range: r, Message: "the comment never ends; close it with -->", Related: p.unclosed}
	case vue3.FaultEOFInTag:
		return Diagnostic{Code: EOFInTag, Range: r, Message: fmt.Sprintf("the input ends inside the tag %s; look for a missing > or closing quote", opening), Related: p.unclosed}
	case vue3.FaultEOFInInterpolation:
		open, closing := p.tracker.Scanner.RegOpen, p.tracker.Scanner.RegClose
		r.End = r.Start + int32(len(open))
		return missingInterpolationEnd(r, open, closing)
	case vue3.FaultMissingEndTagName:
		return Diagnostic{Code: MissingEndTagName, Range: r, Message: "the end tag has no name; write the element's name after </"}
	case vue3.FaultMissingBracket:
		return Diagnostic{Code: MissingArgumentEnd, Range: r, Message: "the dynamic argument lacks its ]; it cannot hold spaces, =, / or >"}
	case vue3.FaultBadNameCharacter:
		return Diagnostic{Code: BadAttributeName, Range: r, Message: fmt.Sprintf("%s cannot be part of an attribute's name; look for a missing =, quote or > before it", text)}
	case vue3.FaultBadUnquotedCharacter:
		return Diagnostic{Code: BadUnquotedValue, Range: r, Message: fmt.Sprintf("%s cannot be part of a value without quotes; put the value in quotes", text)}
	case vue3.FaultEqualsBeforeAttribute:
		return Diagnostic{Code: StrayEquals, Range: r, Message: "= has no attribute name before it; add the name, or remove the ="}
	case vue3.FaultStraySlash:
	}
	return Diagnostic{Code: StraySlash, Range: r, Message: "/ inside a tag must come right before the >; remove it"}
}

func cdataInHTML(r Range) Diagnostic {
	return Diagnostic{Code: CDATAInHTML, Range: r, Message: "a CDATA section is dropped outside SVG and MathML; write its content as text"}
}

func instructionInHTML(r Range) Diagnostic {
	r.Start++ // Vue points at the question mark
	return Diagnostic{Code: InstructionInHTML, Range: r, Message: "<? starts no tag in HTML; remove it, or write < as &lt;"}
}

func duplicateAttribute(a, twin *Attribute) Diagnostic {
	return Diagnostic{Code: DuplicateAttribute, Range: a.NameRange(), Message: fmt.Sprintf("the attribute %s is given twice; keep one", message.Clip(a.Name)), Related: twin.NameRange()}
}

func missingValue(a *Attribute) Diagnostic {
	return Diagnostic{Code: MissingAttributeValue, Range: emptyAt(a.End), Message: fmt.Sprintf("%s= has no value; add one, or remove the =", message.Clip(a.Name)), Related: a.NameRange()}
}

func missingDirectiveName(r Range) Diagnostic {
	return Diagnostic{Code: MissingDirectiveName, Range: r, Message: "v- has no directive name after it; add one, as in v-if or v-bind"}
}

func missingInterpolationEnd(r Range, open, closing string) Diagnostic {
	return Diagnostic{Code: MissingInterpolationEnd, Range: r, Message: fmt.Sprintf("%s is never closed; end the expression with %s", message.Clip(open), message.Clip(closing))}
}

func unclosedElement(e *Element, closedAt Range) Diagnostic {
	return missingEndTag(Range{Start: e.Start, End: e.NameRange().End}, message.Clip(e.Tag), closedAt)
}

func missingEndTag(opening Range, tag string, closedAt Range) Diagnostic {
	return Diagnostic{Code: MissingEndTag, Range: opening, Message: fmt.Sprintf("<%s> is never closed; add </%s>", tag, tag), Related: closedAt}
}

func (p *Parser) strayEndTag(whole, name Range) Diagnostic {
	// Only an end tag of raw text can lack its "<", and Vue then points at the one before.
	whole.Start = int32(strings.LastIndexByte(p.src[:name.Start], '<'))
	return strayEndTag(whole, message.Clip(name.In(p.src)))
}

func strayEndTag(whole Range, tag string) Diagnostic {
	return Diagnostic{Code: StrayEndTag, Range: whole, Message: fmt.Sprintf("</%s> closes nothing; remove it, or add <%s> before it", tag, tag)}
}
