package code

import (
	"math"

	"github.com/vuelex/vuelex/tree/script"
)

// Bindings is what a component's scripts offer to its template.
type Bindings struct {
	Kinds   map[string]script.BindingKind // nil if the scripts are not known
	Aliases map[string]string             // the prop behind each name of the kind BindingPropsAliased
	Setup   bool                          // tags and directives may name these bindings too
	Inline  bool                          // the render function stands inside setup(), and sees its variables
}

// Reach is the outermost of the template's own names that some code mentions,
// as its place among the names in scope. Such code cannot be kept from one
// iteration of that name's v-for or v-slot to the next.
type Reach int32

// Nowhere is the reach of code that mentions none.
const Nowhere Reach = math.MaxInt32

// Scope is the names that v-for and v-slot have declared at some point of a template.
type Scope struct {
	*Bindings
	names     []string
	outermost map[string]Reach // of the names past the first few
}

// fewNames is how many names are compared one by one, before a map pays.
const fewNames = 12

// Reset empties the scope.
func (s *Scope) Reset(bindings *Bindings) {
	s.Leave(0)
	s.Bindings = bindings
}

// Depth returns the number of names in scope, for Leave and to compare with a Reach.
func (s *Scope) Depth() Reach { return Reach(len(s.names)) }

// reachOf returns the place of the outermost declaration of a name.
func (s *Scope) reachOf(name string) (reach Reach, found bool) {
	for i, known := range s.names[:min(len(s.names), fewNames)] {
		if known == name {
			return Reach(i), true
		}
	}
	if len(s.names) > fewNames {
		reach, found = s.outermost[name]
	}
	return reach, found
}

// Declare brings the names of a parameter list into scope. It takes nil.
func (s *Scope) Declare(params *Expr) {
	if params == nil {
		return
	}
	for i := range params.Names {
		if n := &params.Names[i]; n.Role == Declared {
			if len(s.names) >= fewNames {
				s.index(n.Text)
			}
			s.names = append(s.names, n.Text)
		}
	}
}

func (s *Scope) index(name string) {
	if s.outermost == nil {
		s.outermost = map[string]Reach{}
	}
	if _, shadows := s.outermost[name]; !shadows {
		s.outermost[name] = s.Depth()
	}
}

// Leave forgets the names that were declared since the scope had some depth.
func (s *Scope) Leave(depth Reach) {
	for i := max(depth, fewNames); i < s.Depth(); i++ {
		if s.outermost[s.names[i]] == i {
			delete(s.outermost, s.names[i])
		}
	}
	s.names = s.names[:depth]
}

// Resolve decides where each name of e lives, and sets e's Const and Reach.
// If hasEvent, the code will be the body of a function that declares $event.
func (s *Scope) Resolve(e *Expr, hasEvent bool) {
	e.Const, e.Reach = Foldable, Nowhere
	if e.varies || e.Text == "" {
		e.Const = Varying
	}
	for i := range e.Names {
		n := &e.Names[i]
		n.home, n.kind = asWritten, 0
		// Vue goes by spelling here, so even the b of a.b counts.
		if len(s.names) > 0 {
			if reach, found := s.reachOf(n.Text); found {
				e.Reach = min(e.Reach, reach)
				if e.Word {
					e.Const = Varying
				}
				continue
			}
		}
		if n.Role == Free && (!hasEvent || n.Text != "$event") {
			n.home = inComponent
			if s.Kinds != nil {
				n.kind = s.Kinds[n.Text]
			}
		}
	}
	if e.Word && len(e.Names) == 1 && e.Reach == Nowhere {
		s.resolveWord(e, &e.Names[0])
	}
}

// resolveWord applies what Vue knows only of a name that stands alone.
func (s *Scope) resolveWord(e *Expr, n *Name) {
	if n.Role == Global {
		e.Const, n.kind = Shared, s.Kinds[n.Text]
		if n.kind != 0 {
			e.Const, n.home = Varying, inComponent
		}
	}
	if n.kind == script.BindingSetupConst || n.kind == script.BindingLiteralConst {
		e.Const = Stable
	}
}

// StaysAsWritten reports whether resolved code is simple, and is written out unchanged.
func (s *Scope) StaysAsWritten(e *Expr) bool {
	if len(e.Names) == 0 {
		return true
	}
	n := &e.Names[0]
	return e.Word && (n.home == asWritten || s.Inline && isPlainConstant(n.kind))
}

// isPlainConstant reports whether a binding of that kind never holds a ref.
func isPlainConstant(kind script.BindingKind) bool {
	return kind == script.BindingSetupConst || kind == script.BindingSetupReactiveConst || kind == script.BindingLiteralConst
}

// MayBeRef reports whether a binding of that kind may hold a ref.
func MayBeRef(kind script.BindingKind) bool {
	return kind == script.BindingSetupLet || kind == script.BindingSetupRef || kind == script.BindingSetupMaybeRef
}

// InSetup reports whether a binding of that kind is a variable of <script setup>.
func InSetup(kind script.BindingKind) bool { return isPlainConstant(kind) || MayBeRef(kind) }
