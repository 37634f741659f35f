package lookup

import (
	"cmp"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// Resolvers are the functions of a library that tell where a name comes from. They run as
// written, and their answers are remembered.
type Resolvers struct {
	list    []resolver
	answers sync.Map // from question to a func that returns the answer
}

type resolver struct {
	resolve     *engine.Func
	isDirective bool
}

type question struct {
	name        string
	isDirective bool
}

// ReadResolvers returns those of the option "resolvers".
func ReadResolvers(o *option.Set) *Resolvers {
	r := new(Resolvers)
	for _, item := range engine.List(o.Get("resolvers")) {
		object, _ := item.(*engine.Object)
		f, _ := item.(*engine.Func)
		if f = cmp.Or(f, object.Func("resolve")); f != nil {
			r.list = append(r.list, resolver{f, object.Text("type") == "directive"})
		} else if engine.Truthy(item) {
			o.Refuse("resolvers", "each must be a function, or an object with resolve")
		}
	}
	return r
}

// Find returns the first answer, or nil. A resolver that gives only a path means its export of the name whole.
func (r *Resolvers) Find(name string, isDirective bool, whole string) (*plugin.Binding, error) {
	if len(r.list) == 0 {
		return nil, nil
	}
	answer, _ := r.answers.LoadOrStore(question{name, isDirective}, sync.OnceValues(func() (*plugin.Binding, error) {
		for _, candidate := range r.list {
			if candidate.isDirective != isDirective {
				continue
			}
			if found, err := candidate.resolve.Call(name); err != nil || engine.Truthy(found) {
				return bindingOf(found, whole), err
			}
		}
		return nil, nil
	}))
	return answer.(func() (*plugin.Binding, error))()
}

func bindingOf(found any, whole string) *plugin.Binding {
	if from, ok := found.(string); ok {
		return &plugin.Binding{From: from, Name: whole}
	}
	info, _ := found.(*engine.Object)
	b := &plugin.Binding{From: info.Text("from"), Name: cmp.Or(info.Text("name"), "default")}
	if b.From == "" { // the former names
		b.From, b.Name = info.Text("path"), cmp.Or(info.Text("importName"), "default")
	}
	for _, other := range engine.List(info.Get("sideEffects")) {
		b.SideEffects = append(b.SideEffects, bindingOf(other, "").From)
	}
	return b
}
