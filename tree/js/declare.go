package js

// declarations is what the parser knows of the names around it, in order to
// reject those that clash. What a name refers to is for Resolve to say.
type declarations struct {
	scopes     []scope
	scopeCount int32            // scopes are numbered in the order in which they open
	lexical    nameTable[known] // by the scope that has them
	vars       nameTable[known] // by the scope that they rise to
	names      []*Ident         // of the patterns that are being checked

	labels     []label
	firstLabel int // of this function

	classes     []int32 // the numbers of the open classes, as scopes
	privates    nameTable[known]
	privateUses []*Ident // that the classes closed so far do not declare

	imported, exported nameTable[known]
	exportedLocals     []*Ident // that nothing had declared when they were exported
}

type scope struct {
	number int32
	home   int32 // the number of the scope that a "var" here rises to
	kind   scopeKind
}

type scopeKind uint8

const (
	blockScope scopeKind = iota
	switchScope
	namespaceScope // from here on, a scope stops "var" from rising further
	moduleScope
	functionScope // from here on, functions are declared as "var" is
	programScope
)

// known is what is known of one name in one scope.
type known struct {
	how    declaredAs
	latest int32 // for a "var", the highest number of a scope where it is written
}

// declaredAs is a set of ways to declare a name.
type declaredAs uint16

const (
	varDeclared declaredAs = 1 << iota
	letDeclared
	functionDeclared
	catchDeclared // a catch clause's parameter that is a plain name
	typeDeclared
	mergingDeclared // a class or an interface
	enumDeclared
	constEnumDeclared
	onlyExportable // it clashes with nothing, as a namespace or an overload does

	// Private members.
	getterDeclared
	setterDeclared
	staticDeclared
)

type label struct {
	name string
	body int32 // the offset of the statement, past any further labels
	loop bool
}

func (d *declarations) reset(top scopeKind) {
	d.scopeCount, d.privateUses, d.exportedLocals = 0, d.privateUses[:0], d.exportedLocals[:0]
	d.scopes = append(d.scopes[:0], scope{kind: top})
	d.lexical.leave(0)
	d.vars.leave(0)
	d.imported.leave(0)
	d.exported.leave(0)
}

func (d *declarations) innermost() scope { return d.scopes[len(d.scopes)-1] }

func (d *declarations) scopeKind() scopeKind { return d.innermost().kind }

func (d *declarations) openScope(kind scopeKind) {
	d.scopeCount++
	s := scope{d.scopeCount, d.scopeCount, kind}
	if kind < namespaceScope {
		s.home = d.innermost().home
	}
	d.scopes = append(d.scopes, s)
}

func (d *declarations) closeScope() {
	number := d.innermost().number
	d.lexical.leave(number)
	d.vars.leave(number)
	d.imported.leave(number)
	d.scopes = d.scopes[:len(d.scopes)-1]
}

func (p *parser) declare(name *Ident, how declaredAs) {
	here := p.innermost()
	if how == varDeclared {
		p.declareVar(name, here)
		return
	}
	entry := p.lexical.enter(name.Name, here.number)
	before := entry.how
	entry.how |= how
	// All scopes that were opened since this one are inside it, so such a "var" has risen through it.
	if v := p.vars.in(name.Name, here.home); v != nil && v.latest >= here.number {
		before |= varDeclared
	}
	if before != 0 && how != onlyExportable && clash(before, how, here.kind >= functionScope) {
		p.earlyError(name.Range, declaredTwice, name.Name)
	}
}

func (p *parser) declareVar(name *Ident, here scope) {
	entry := p.vars.enter(name.Name, here.home)
	entry.latest = max(entry.latest, here.number)
	for e := p.lexical.find(name.Name); e != nil && e.scope >= here.home && !p.spend(1); e = p.lexical.hiddenBy(e) {
		// Only a block is ever inside a namespace's own scope, so a home that has names is a function or the top.
		if clash(e.value.how, varDeclared, e.scope == here.home) {
			p.earlyError(name.Range, declaredTwice, name.Name)
		}
	}
}

// canExport reports whether "export { name }" has something to refer to. Babel
// finds types, imports and signatures in a namespace, but variables only at the top.
func (p *parser) canExport(name string) bool {
	for e := p.lexical.find(name); e != nil; e = p.lexical.hiddenBy(e) {
		if e.scope == 0 || e.value.how&(typeDeclared|onlyExportable) != 0 {
			return true
		}
	}
	return p.vars.in(name, 0) != nil || p.imported.find(name) != nil
}

func clash(old, next declaredAs, functionsAreVars bool) bool {
	switch {
	case old&enumDeclared != 0:
		return next&enumDeclared == 0 || (old^next)&constEnumDeclared != 0
	case old&next&mergingDeclared != 0:
		return old&next&letDeclared != 0
	case old&next&typeDeclared != 0:
		return true
	case next&letDeclared != 0:
		return old&(varDeclared|letDeclared|functionDeclared) != 0
	case next&functionDeclared != 0:
		return old&letDeclared != 0 || !functionsAreVars && old&varDeclared != 0
	case next&varDeclared != 0:
		return old&(letDeclared|catchDeclared) == letDeclared || !functionsAreVars && old&functionDeclared != 0
	}
	return false
}
