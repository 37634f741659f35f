package tree

import "github.com/vuelex/vuelex/generated/vue3"

// This file only buys speed. It gives what readAttribute would for the shapes
// that nine attributes in ten have, each after whitespace:
//
//	name="value"    :name="value"    @name="value"    #name="value"    v-name="value"

// usualTokens holds the longest of those shapes and the token after it. That
// one may lie past the end of the tag: it can only make readUsual decline.
type usualTokens [6]vue3.Token

// usualEnd returns the index before which readUsual may start in the tokens of a tag.
func (p *Parser) usualEnd(tokens []vue3.Token) int {
	if p.vPre > 0 || p.opts.Tokenizer != nil || len(p.tracker.Scanner.Errors) > 0 {
		return 0
	}
	return min(len(tokens)+1, cap(tokens)) - len(usualTokens{}) + 1
}

// readUsual reads an attribute and returns its number of tokens, or leaves a as it was and returns 0.
func (p *Parser) readUsual(t *usualTokens, a *Attribute) int {
	n, rest := 4, (*[3]vue3.Token)(t[2:])
	if t[2].Kind == vue3.Argument {
		n, rest = 5, (*[3]vue3.Token)(t[3:])
	}
	if t[0].Kind != vue3.Space || rest[0].Kind != vue3.Equals || rest[1].Kind != vue3.Value || rest[2].Kind == vue3.CharRef {
		return 0
	}
	start, equals, end := t[1].Start, rest[0].Start, rest[1].End
	name := p.src[start:equals]
	if len(name) < 2 || p.src[equals+1] != '"' {
		return 0
	}
	shape := shapeOf(name)
	if p.names.mayHave(shape) {
		return 0
	}
	if t[1].Kind == vue3.DirectiveName {
		if p.directives.Room() == 0 {
			return 0
		}
		directive, arg := shorthands[name[0]], name[1:]
		if n == 4 {
			directive, arg = name[len("v-"):], ""
			if directive == "pre" {
				return 0
			}
		}
		if directive == "" || name[1] == '[' {
			return 0
		}
		d := p.directives.Next()
		d.Name, d.Arg.Content, a.Directive = directive, arg, d
		d.Arg.Range = Range{Start: int32(equals - len(arg)), End: int32(equals)}
	}
	p.names.add(shape)
	a.Range, a.Quote = Range{Start: int32(start), End: int32(end)}, DoubleQuoted
	a.ValueRange = Range{Start: int32(equals + len(`="`)), End: int32(end - 1)}
	a.Name, a.Value = name, p.src[equals+len(`="`):end-1]
	if name == "class" || name == "v-for" || p.opts.CheckExpression != nil {
		p.interpretValue(a)
	}
	return n
}

// shorthands has the directives that a sign stands for. A "." is left out, since it brings a modifier.
var shorthands = [256]string{':': "bind", '@': "on", '#': "slot"}
