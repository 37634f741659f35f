package script

import (
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/types"
)

// entry is a name in a list or an object that declares something.
type entry struct {
	Entry
	property *js.Property // nil in a list
	start    int32        // of the whole item, for its doc comment
	seen     bool         // by Vue's compiler, which reads only what is written in place
}

// eachEntry calls f for the strings of a list or the properties of an object.
// It follows casts, spreads and constants, and notes a gap in the option where it cannot.
func (r *Reader) eachEntry(x js.Expr, option string, seen bool, f func(entry)) {
	value := js.Unparen(x)
	if !r.c.runtimeOnly {
		followed := r.follow(value)
		value, seen = followed, seen && followed == value
	}
	var parts []js.Expr
	switch value := value.(type) {
	case *js.Array:
		parts = value.Elements
	case *js.Object:
		parts = value.Properties
	default:
		r.gap(x, option)
	}
	for _, part := range parts {
		r.count()
		switch part := js.Unparen(part).(type) {
		case nil:
		case *js.Spread:
			if r.spend(part.X) {
				r.eachEntry(part.X, option, false, f)
			} else {
				r.gap(part, option)
			}
		case *js.Property:
			name, known := part.Name()
			_, plain := keyOf(part)
			if known {
				f(entry{Entry{part.Key.Span(), name, part.Value}, part, part.Start, seen && plain})
			} else {
				r.gap(part.Key, option)
			}
		default:
			_, quoted := part.(*js.Literal)
			if name, known := stringOf(part); known {
				f(entry{Entry{Range: part.Span(), Name: name}, nil, part.Span().Start, seen && quoted})
			} else {
				r.gap(part, option)
			}
		}
	}
}

// mostSpreads bounds the spreads that are followed in one component, since constants can spread each other without end.
const mostSpreads = 64

// spend reports whether a spread of x is to be followed.
func (r *Reader) spend(x js.Expr) bool {
	if r.c.runtimeOnly || r.spreads == mostSpreads {
		return false
	}
	switch r.follow(x).(type) {
	case *js.Array, *js.Object:
		r.spreads++
		return true
	}
	return false
}

// follow returns the value of x as far as the source shows it: without casts,
// and with a top-level constant replaced by its initial value.
func (r *Reader) follow(x js.Expr) js.Expr {
	x = js.Unwrap(x)
	if name, ok := x.(*js.Ident); ok {
		if value := r.constants()[name.Name]; value != nil {
			return js.Unwrap(value)
		}
	}
	return x
}

func (r *Reader) constants() map[string]js.Expr {
	if r.constantValues != nil {
		return r.constantValues
	}
	r.constantValues = map[string]js.Expr{}
	for _, module := range r.c.scripts() {
		for _, statement := range module.Body {
			if export, ok := statement.(*js.Export); ok {
				statement = export.Declaration
			}
			if d, ok := statement.(*js.Declaration); ok && d.Keyword == "const" {
				for _, declarator := range d.List {
					target, value := splitDefault(declarator)
					if name, ok := target.(*js.Ident); ok {
						r.constantValues[name.Name] = value
					}
				}
			}
		}
	}
	return r.constantValues
}

func (r *Reader) addEntries(list *[]Entry, x js.Expr, option string) {
	r.eachEntry(x, option, false, func(e entry) { *list = append(*list, e.Entry) })
}

func (r *Reader) bindEntry(e entry, kind BindingKind, origin Origin, rank rank) {
	b := Binding{Range: e.Range, Name: e.Name, Kind: kind, Origin: origin, rank: rank}
	if kind == BindingProps {
		b.Prop = e.Name
	}
	if !e.seen {
		b.Dynamic, b.rank = true, dynamicRank
	}
	r.bind(b)
}

// docBefore returns the doc comment that ends just before an offset in one of the scripts.
func (r *Reader) docBefore(at int32) string {
	module := r.c.Script
	if setup := r.c.Setup; setup != nil && setup.Start <= at && at <= setup.End {
		module = setup
	}
	return types.Doc(module, at)
}
