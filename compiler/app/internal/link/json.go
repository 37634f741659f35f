package link

import (
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// A script that reads the version from package.json must not publish the rest, and esbuild keeps a default export whole.

// findData notes the variables that hold the objects of JSON modules.
func (b *bundle) findData() {
	b.data, b.keys = map[string]*js.Assign{}, map[*js.Ident]string{}
	for _, p := range b.pieces {
		if !p.node.JSON {
			continue
		}
		for _, stmt := range p.stmts {
			if d, ok := stmt.(*js.Declaration); ok {
				if a, ok := d.List[len(d.List)-1].(*js.Assign); ok {
					b.data[a.Target.Span().In(b.Code)] = a
				}
			}
		}
	}
}

// scanMember notes the key, if a name like that of such a variable comes before it.
func (b *bundle) scanMember(m *js.Member) {
	if name, ok := m.X.(*js.Ident); ok && len(b.data) > 0 && b.data[name.Name] != nil {
		if key, ok := m.Property.(*js.Ident); ok && !m.Computed {
			b.keys[name] = key.Name
		} else if key, ok := m.Property.(*js.Literal); ok && key.Kind == js.String {
			b.keys[name] = key.Value()
		}
	}
}

// dropUnread takes out the properties of an object that nothing names, if the code reaches it only by its own keys.
func (b *bundle) dropUnread(variable *js.Assign) {
	name, _ := variable.Target.(*js.Ident)
	object, isObject := variable.Value.(*js.Object)
	symbol := b.scopes.SymbolOf(name)
	if !isObject || symbol == nil {
		return
	}
	read := map[string]bool{}
	for _, use := range symbol.Uses {
		key, ok := b.keys[use.Ident]
		if !ok {
			return
		}
		read[key] = true
	}
	var unread []span
	for i, member := range object.Properties {
		property, ok := member.(*js.Property)
		if !ok {
			return
		}
		key, _ := property.Name()
		if !read[key] {
			end := object.End - 1
			if i+1 < len(object.Properties) {
				end = object.Properties[i+1].Span().Start
			}
			unread = append(unread, span{Range: tree.Range{Start: property.Start, End: end}, kind: replacement})
		}
	}
	if len(object.Properties)-len(unread) == len(read) {
		b.spans = append(b.spans, unread...)
	}
}
