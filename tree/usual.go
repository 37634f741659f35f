package tree

import "github.com/vuelex/vuelex/generated/vue3"

// readUsual only buys speed. From tokens[at] and attrs[count] on, it gives what readAttribute
// would for as long as the attributes have one of the shapes that nine in ten have, each after whitespace:
//
//	name="value"    :name="value"    @name="value"    #name="value"    v-name="value"
//
// It returns at and count for the attribute after them.
func (p *Parser) readUsual(tokens []vue3.Token, at int, attrs []Attribute, count int, seen *nameSet) (int, int) {
	if p.vPre > 0 || p.opts.Tokenizer != nil || len(p.tracker.Scanner.Errors) > 0 {
		return at, count
	}
	for ; at >= 0 && at < len(tokens)-4 && tokens[at].Kind == vue3.Space; count++ {
		head := &tokens[at+1]
		next := at + 4 // the token after the value
		if tokens[at+2].Kind == vue3.Argument {
			next++
		}
		if next >= len(tokens) {
			break
		}
		rest := (*[3]vue3.Token)(tokens[next-2:])
		if rest[0].Kind != vue3.Equals || rest[1].Kind != vue3.Value || rest[2].Kind == vue3.CharRef {
			break
		}
		start, equals, end := head.Start, rest[0].Start, rest[1].End
		name, quoted := p.src[start:equals], p.src[equals:end]
		if len(quoted) < len(`=""`) || quoted[1] != '"' || len(name) == 0 || seen.mayHave(name) {
			break
		}
		a := &attrs[count]
		a.Name, a.Value = name, quoted[len(`="`):len(quoted)-1]
		a.Range, a.Quote = Range{Start: int32(start), End: int32(end)}, DoubleQuoted
		a.ValueRange = Range{Start: int32(equals + len(`="`)), End: int32(end - 1)}
		if head.Kind == vue3.AttrName {
			if at = next; name == "class" {
				a.Value = p.condenseClass(a.Value)
			}
			continue
		}

		directive, arg := shorthands[name[0]], name[1:]
		if name[0] == 'v' {
			directive, arg = name[len("v-"):], ""
		}
		if directive == "" || directive == "pre" || arg != "" && arg[0] == '[' || p.directives.Room() == 0 {
			*a = Attribute{}
			break
		}
		d := p.directives.Next()
		d.Name, d.Arg.Content, a.Directive = directive, arg, d
		d.Arg.Range = Range{Start: int32(equals - len(arg)), End: int32(equals)}
		if at = next; p.opts.CheckExpression != nil || directive == "for" {
			p.interpretValue(a)
		}
	}
	return at, count
}

// shorthands has the directives that a sign stands for. A "." is left out, since it brings a modifier.
var shorthands = [256]string{':': "bind", '@': "on", '#': "slot"}
