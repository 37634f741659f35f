package engine

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"strconv"

	"github.com/dop251/goja"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// A value comes out of the engine as a copy, which any goroutine may read. It is one of
// nil (for undefined and null), bool, float64, string, []any, *Object, *Func, *RegExp and *Import.

// Object is a copy of an object's own properties.
type Object struct {
	Keys   []string // in their order
	fields map[string]any
	ref    *goja.Object
	engine *Engine
}

// Engine returns the engine that the object lives in.
func (o *Object) Engine() *Engine { return o.engine }

// Get returns a property, or nil. The object may be nil.
func (o *Object) Get(key string) any {
	if o == nil {
		return nil
	}
	return o.fields[key]
}

// Text returns a property that is a string, or "".
func (o *Object) Text(key string) string {
	text, _ := o.Get(key).(string)
	return text
}

// Func returns a property that is a function, or nil.
func (o *Object) Func(key string) *Func {
	f, _ := o.Get(key).(*Func)
	return f
}

// Object returns a property that is an object, or nil.
func (o *Object) Object(key string) *Object {
	inner, _ := o.Get(key).(*Object)
	return inner
}

// Func is a function, bound to the object that it was a property of.
type Func struct {
	engine    *Engine
	ref, this *goja.Object
}

// Call calls the function and awaits its result. An argument is a value of this engine, or any Go value that goja takes.
func (f *Func) Call(args ...any) (any, error) { return f.CallContext(context.Background(), args...) }

// CallContext is like Call. If the context ends first, so does the engine.
func (f *Func) CallContext(ctx context.Context, args ...any) (any, error) {
	return f.engine.do(ctx, func() (goja.Value, error) {
		values := make([]goja.Value, len(args))
		for i, arg := range args {
			values[i] = f.engine.toValue(arg)
		}
		call, _ := goja.AssertFunction(f.ref)
		if f.this == nil {
			return call(goja.Undefined(), values...)
		}
		return call(f.this, values...)
	})
}

// Ask is like Call, for a caller that cannot fail. It returns nil for an error, which the engine keeps for TakeError.
func (f *Func) Ask(args ...any) any {
	result, err := f.Call(args...)
	if err != nil {
		f.engine.mu.Lock()
		defer f.engine.mu.Unlock()
		f.engine.kept = cmp.Or(f.engine.kept, err)
	}
	return result
}

// Test asks whether a function holds for a text.
func (f *Func) Test(text string) bool { return Truthy(f.Ask(text)) }

// TakeError returns the first error of Ask since the last call.
func (e *Engine) TakeError() (err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	err, e.kept = e.kept, nil
	return err
}

func (e *Engine) toValue(value any) goja.Value {
	switch v := value.(type) {
	case nil:
		return goja.Undefined()
	case *Object:
		if v == nil {
			return goja.Undefined()
		}
		return v.ref
	case *Func:
		return v.ref
	case *Import:
		return v.ref
	case []byte:
		return e.vm.ToValue(e.vm.NewArrayBuffer(v))
	case []string:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = item
		}
		return e.vm.NewArray(items...)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = e.toValue(item)
		}
		return e.vm.NewArray(items...)
	case map[string]any:
		object := e.vm.NewObject()
		for key, item := range v {
			_ = object.Set(key, e.toValue(item)) // a new object takes any
		}
		return object
	}
	return e.vm.ToValue(value)
}

// RegExp is a regular expression.
type RegExp struct{ test, replace *Func }

// Test reports whether the expression matches a text.
func (r *RegExp) Test(text string) bool { return r.test.Test(text) }

// Replace is String.prototype.replace.
func (r *RegExp) Replace(text, replacement string) string {
	text, _ = r.replace.Ask(text, replacement).(string)
	return text
}

// Import is something from a package that was not run, such as a plugin.
type Import struct {
	Package, Export string // Export is "default" for that
	Args            []any  // if it was called

	engine *Engine
	ref    *goja.Object
	stack  string
}

// Error returns an error at the place of the call.
func (i *Import) Error(text string) *plugin.Error { return i.engine.at(i.stack, text) }

// Truthy reports whether JavaScript takes a value for true.
func Truthy(value any) bool { return value != nil && value != false && value != "" && value != 0.0 }

// List returns the items of a list, with those of lists within it. Any other value but nil is its own list.
func List(value any) []any {
	items, ok := value.([]any)
	if !ok && value != nil {
		return []any{value}
	}
	var flat []any
	for _, item := range items {
		flat = append(flat, List(item)...)
	}
	return flat
}

// Text returns a string, a number or a Boolean as JavaScript prints it.
func Text(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

func isPromise(o *goja.Object) bool { return o.ExportType() == reflect.TypeFor[*goja.Promise]() }

type copier struct {
	engine *Engine
	seen   map[*goja.Object]any
	count  int
}

// copy throws, as goja does, if the value has no end.
func (c *copier) copy(value goja.Value, owner *goja.Object, depth int) any {
	const deepest, most = 100, 1 << 20
	c.count++
	if depth > deepest || c.count > most {
		panic(c.engine.vm.NewTypeError("a value is past the limit of %d levels or %d parts", deepest, most))
	}
	object, ok := value.(*goja.Object)
	switch {
	case value == nil || goja.IsUndefined(value) || goja.IsNull(value):
		return nil
	case goja.IsNumber(value):
		return value.ToFloat()
	case !ok:
		if b, ok := value.Export().(bool); ok {
			return b
		}
		return value.String()
	}
	if known, ok := c.seen[object]; ok {
		return known
	}
	if record, ok := object.Get("$import").(*goja.Object); ok {
		args, _ := c.copy(record.Get("args"), nil, depth+1).([]any)
		return &Import{record.Get("package").String(), record.Get("name").String(), args, c.engine, object, record.Get("stack").String()}
	}
	if _, ok := goja.AssertFunction(object); ok {
		return &Func{c.engine, object, owner}
	}
	switch object.ClassName() {
	case "RegExp":
		method := func(name string) *Func { return &Func{c.engine, c.engine.host.Get(name).ToObject(c.engine.vm), object} }
		return &RegExp{method("testRegExp"), method("replaceRegExp")}
	case "Array":
		items := []any{}
		for i := range object.Get("length").ToInteger() {
			items = append(items, c.copy(object.Get(strconv.FormatInt(i, 10)), nil, depth+1))
		}
		return items
	}
	copied := &Object{Keys: object.Keys(), fields: map[string]any{}, ref: object, engine: c.engine}
	c.seen[object] = copied
	for _, key := range copied.Keys {
		copied.fields[key] = c.copy(object.Get(key), object, depth+1)
	}
	return copied
}
