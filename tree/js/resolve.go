package js

import (
	"cmp"
	"slices"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/lexer/source"
)

// A Resolver reuses its memory from one call to the next, so each result is valid
// only until the next call. The zero value is ready. It is not safe for concurrent use.
type Resolver struct {
	// Limits.MemoryBytes bounds the trees and their scopes together.
	Limits source.Limits

	meter   budget.Meter
	result  Scopes
	scratch budget.Gauge[Ref] // counts the lists that grow by append
	prepaid int               // refs that were paid for at once

	// A name may be used before it is declared, so one walk only collects both, and link joins them.
	opened []*openScope // in order
	here   *openScope
	inType bool
	stack  nodes // the parts that wait for their turn
	named  nameTable[*Symbol]

	scopes      slab.Slab[openScope]
	symbols     slab.Slab[Symbol]
	symbolLists slab.Slab[*Symbol]
	useLists    slab.Slab[*Ref]
}

// openScope is a Scope with what the walk knows of it.
type openScope struct {
	Scope
	outer       *openScope
	home        *openScope // which a "var" rises to
	inferring   *openScope // which an "infer" declares its name in, or nil
	inFunction  bool       // that is no arrow, so there is an "arguments"
	firstRef    int
	first, last int32 // its definitions, which form a chain
	count       int32
}

// Resolve is like the function Resolve.
func (r *Resolver) Resolve(modules ...*Module) (_ *Scopes, err error) {
	limits := r.Limits
	alone := budget.In(&limits).Account() == nil
	stage := r.meter.Begin(budget.In(&limits), limits.MemoryBytes)
	defer stage.End(&err)
	account := stage.Account
	modules = slices.DeleteFunc(slices.Clone(modules), func(m *Module) bool { return m == nil })
	slices.SortFunc(modules, func(a, b *Module) int { return cmp.Compare(a.Start, b.Start) })
	size, names := 0, 0
	for _, m := range modules {
		size, names = size+m.Len(), names+m.names
		if alone { // a caller's own account has paid for the trees
			account.Spend(m.bytes)
		}
	}
	budget.SpendOn[Ref](account, names) // a list that grew step by step would need several times the room
	r.prepaid = names
	r.scratch.Start(account)
	r.named.leave(0)
	r.stack, r.inType = r.stack[:0], false
	r.scopes.Start(account, size/100)
	r.symbols.Start(account, size/60)
	r.symbolLists.Start(account, size/60)
	r.useLists.Start(account, size/25)
	s := &r.result
	s.Refs, s.declared, r.opened, r.here = slices.Grow(s.Refs[:0], names), s.declared[:0], r.opened[:0], nil
	r.openHome(nil)
	s.Top = &r.here.Scope
	for _, m := range modules {
		s.Top.Node = cmp.Or(s.Top.Node, Node(m))
		r.statements(m.Body)
	}
	r.link()
	return s, nil
}

func (r *Resolver) open(n Node) {
	s := r.scopes.New()
	s.Node, s.firstRef = n, len(r.result.Refs)
	if outer := r.here; outer != nil {
		s.Parent, s.depth = &outer.Scope, outer.depth+1
		s.outer, s.home, s.inferring, s.inFunction = outer, outer.home, outer.inferring, outer.inFunction
	}
	r.here, r.opened = s, append(r.opened, s)
	r.weigh()
}

func (r *Resolver) openHome(n Node) {
	r.open(n)
	r.here.home = r.here
}

func (r *Resolver) close() { r.here = r.here.outer }

var meanings = [...]Meaning{
	VarSymbol: ValueMeaning, LetSymbol: ValueMeaning, ConstSymbol: ValueMeaning, FunctionSymbol: ValueMeaning, ParamSymbol: ValueMeaning,
	ClassSymbol: ValueMeaning | TypeMeaning, ImportSymbol: anyMeaning, EnumSymbol: anyMeaning, EnumMemberSymbol: ValueMeaning,
	NamespaceSymbol: ValueMeaning | NamespaceMeaning, TypeSymbol: TypeMeaning, TypeParamSymbol: TypeMeaning,
}

const anyMeaning = ValueMeaning | TypeMeaning | NamespaceMeaning

func (r *Resolver) declare(name *Ident, kind SymbolKind, by Node) {
	if kind == VarSymbol {
		r.declareIn(r.here.home, name, kind, by)
	} else {
		r.declareIn(r.here, name, kind, by)
	}
}

func (r *Resolver) declareIn(s *openScope, name *Ident, kind SymbolKind, by Node) {
	if name == nil || name.Name == "" || name.Name == "this" {
		return
	}
	symbol := r.symbols.Put(Symbol{Name: name.Name, Ident: name, Declaration: by, Scope: &s.Scope, Kind: kind, Meaning: meanings[kind]})
	index := int32(len(r.result.declared))
	r.result.declared = append(r.result.declared, definition{name: name, symbol: symbol})
	s.count++
	if s.count == 1 {
		s.first = index
	} else {
		r.result.declared[s.last].next = index
	}
	s.last = index
	r.weigh()
}

func (r *Resolver) weigh() {
	r.scratch.Reach(max(len(r.result.Refs)-r.prepaid, 0) + len(r.result.declared) + 2*len(r.named.entries) + len(r.stack)/2 + len(r.opened)/4)
}

// refer records a use. The ref says how the name is used, and is completed here.
func (r *Resolver) refer(name *Ident, ref Ref) {
	if name.Name == "" || name.Name == "this" || name.Name == "arguments" && r.here.inFunction || isPrivate(name) {
		return
	}
	ref.Ident, ref.Scope, ref.InType, ref.meaning = name, &r.here.Scope, r.inType, cmp.Or(ref.meaning, ValueMeaning)
	r.result.Refs = append(r.result.Refs, ref)
	r.weigh()
}

// link goes through the scopes and the uses once more, in the order of the walk.
func (r *Resolver) link() {
	refs, done := r.result.Refs, 0
	for _, s := range r.opened {
		r.lookUp(refs[done:s.firstRef])
		r.enter(s)
		done = s.firstRef
	}
	r.lookUp(refs[done:])
	for i := range refs {
		if symbol := refs[i].Symbol; symbol != nil {
			if symbol.Uses == nil {
				symbol.Uses = r.useLists.Make(int(symbol.useCount))[:0]
			}
			symbol.Uses = append(symbol.Uses, &refs[i])
		}
	}
}

// enter makes the names of s visible, and merges those that are one thing.
func (r *Resolver) enter(s *openScope) {
	r.named.leave(s.depth)
	if s.count > 0 {
		s.Symbols = r.symbolLists.Make(int(s.count))[:0]
	}
	for i, left := s.first, s.count; left > 0; i, left = r.result.declared[i].next, left-1 {
		d := &r.result.declared[i]
		if same := r.sameAs(d.symbol); same != nil {
			same.Meaning |= d.symbol.Meaning
			d.symbol = same
			continue
		}
		r.weigh()
		r.named.reserve()
		*r.named.add(d.symbol.Name, r.named.hash(d.symbol.Name), s.depth) = d.symbol
		s.Symbols = append(s.Symbols, d.symbol)
	}
}

// sameAs returns the earlier symbol that a declaration adds to, or nil.
func (r *Resolver) sameAs(symbol *Symbol) *Symbol {
	for e := r.named.find(symbol.Name); e != nil; e = r.named.hiddenBy(e) {
		earlier := e.value
		if earlier.Scope != symbol.Scope {
			if symbol.Kind == VarSymbol && earlier.Kind == ParamSymbol && earlier.Scope == symbol.Scope.Parent {
				return earlier
			}
			return nil
		}
		// A local value may share its name with an imported type, and the reverse.
		if earlier.Meaning&symbol.Meaning != 0 && (earlier.Kind == ImportSymbol) == (symbol.Kind == ImportSymbol) {
			return earlier
		}
	}
	return nil
}

func (r *Resolver) lookUp(refs []Ref) {
	for i := range refs {
		ref := &refs[i]
		r.named.leave(ref.Scope.depth + 1)
		for e := r.named.find(ref.Ident.Name); e != nil; e = r.named.hiddenBy(e) {
			if e.value.Meaning&ref.meaning == 0 {
				continue
			}
			if ref.Symbol != nil && ref.Symbol.Scope != e.value.Scope {
				break
			}
			// What exports a name that is both a value and a type leads to the value.
			ref.Symbol = e.value
			if ref.meaning != anyMeaning || e.value.Meaning&ValueMeaning != 0 {
				break
			}
		}
		if ref.Symbol != nil {
			ref.Symbol.useCount++
		}
	}
}
