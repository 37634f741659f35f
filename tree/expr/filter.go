package expr

import "github.com/vuelex/vuelex/generated/js"

// filtered reads an expression and its filters, inside Vue's parentheses.
func (p *parser) filtered() Expr {
	p.next()
	start := p.at.Start
	x := p.expression(noPipe)
	for p.eat(js.Pipe) {
		filter := &Filter{X: x, Name: p.filterName()}
		if p.kind == js.LParen {
			filter.Args = p.arguments(0)
		}
		filter.Range, x = p.since(start), filter
	}
	if p.kind != js.RParen {
		p.unexpected(commaOrCloserText(js.RParen))
	}
	p.next()
	return x
}

// filterName reads a name that may have hyphens and dots, as Vue puts it in quotes.
func (p *parser) filterName() *Ident {
	from := p.buffer[p.index].Start
	name := p.word("the name of a filter")
	for p.at.Start == name.End && (p.atWord() || p.kind == js.Number || p.kind == js.Dot || p.text == "-") {
		name.End, name.Name = p.at.End, p.code.text[from:p.buffer[p.index].End]
		p.next()
	}
	return name
}
