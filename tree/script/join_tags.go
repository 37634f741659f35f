package script

import (
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/lexer/htmltag"
	"github.com/vuelex/vuelex/internal/tree/tagname"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/exports"
)

// addMarkup adds the names that the template uses outside its code.
func (j *joiner) addMarkup() {
	c := j.Component
	if c.Blocks.Template == nil {
		return
	}
	j.components, j.directives = byName(c.Components), byName(c.Directives)
	tags, directives := j.Template.Components, j.Template.Directives
	for e := range tree.All[*tree.Element](c.Blocks.Template.Element) {
		for ; len(tags) > 0 && tags[0].Start < e.StartTag.End; tags = tags[1:] {
			j.add(j.tag(e, tags[0]))
		}
		for ; len(directives) > 0 && directives[0].Start < e.StartTag.End; directives = directives[1:] {
			use := Use{Range: directives[0].Range, Name: directives[0].Name, Role: AsDirective, Element: e}
			if binding := tagname.DirectiveBinding(use.Name, j.kindInSetup); binding != "" {
				use.Binding = c.Binding(binding)
			} else {
				use.Registration = registered(j.directives, use.Name)
			}
			j.add(use)
		}
		if ref := e.Attr("ref"); ref != nil && c.Blocks.ScriptSetup != nil {
			if b := c.Binding(ref.Value); b != nil && (b.Kind == BindingSetupLet || b.Kind == BindingSetupRef || b.Kind == BindingSetupMaybeRef) {
				j.add(Use{Range: ref.ValueRange, Name: ref.Value, Role: AsTemplateRef, Binding: b, Element: e})
			}
		}
	}
}

func (j *joiner) tag(e *tree.Element, name expr.Use) Use {
	use := Use{Range: name.Range, Name: name.Name, Role: AsTag, Element: e}
	// The name in <component is="…"> is looked up only when the code runs, and may be an element's.
	chosen := tagname.IsDynamic(e.Tag)
	if !chosen {
		if use.BuiltIn = isBuiltInTag(use.Name); use.BuiltIn {
			return use
		}
		if binding, _ := tagname.Binding(use.Name, j.kindInSetup); binding != "" {
			use.Binding = j.Component.Binding(binding)
			if use.Binding.Kind == BindingProps && use.Binding.Ident == nil { // a tag spells a prop in its own way
				j.Gaps = append(j.Gaps, Gap{use.Range, "props"})
			}
			return use
		}
	}
	c, spellings := j.Component, tagname.Spellings(use.Name)
	if use.Self = c.Name != "" && slices.Contains(spellings[:], c.Name); use.Self {
		return use
	}
	if use.Registration = registered(j.components, use.Name); use.Registration == nil {
		base := path.Base(strings.ReplaceAll(c.filename, `\`, "/"))
		use.Self = c.filename != "" && PascalCase(use.Name) == PascalCase(strings.TrimSuffix(base, path.Ext(base)))
		use.BuiltIn = chosen && !use.Self && htmltag.Of(use.Name)&htmltag.Native != 0
	}
	return use
}

func isBuiltInTag(name string) bool {
	kebab := casing.Kebab(name)
	return htmltag.Of(kebab)&(htmltag.CoreComponent|htmltag.DOMComponent) != 0 && (name == kebab || name == PascalCase(kebab))
}

// kindInSetup returns the kind of a binding that a tag or a directive can name: one that Vue's compiler sees in a <script setup>.
func (j *joiner) kindInSetup(name string) BindingKind {
	if b := j.Component.Binding(name); b != nil && !b.Dynamic && j.Component.Blocks.ScriptSetup != nil {
		return b.Kind
	}
	return 0
}

func byName(entries []Entry) map[string]*Entry {
	named := make(map[string]*Entry, len(entries))
	for i := range entries {
		named[entries[i].Name] = &entries[i]
	}
	return named
}

func registered(entries map[string]*Entry, name string) *Entry {
	for _, spelling := range tagname.Spellings(name) {
		if entry := entries[spelling]; entry != nil {
			return entry
		}
	}
	return nil
}

// origin follows a value to the module that it comes from, if it is imported, at once or lazily.
func (j *joiner) origin(value js.Expr) (imported *Import, source string) {
	value = js.Unwrap(value)
	if member, ok := value.(*js.Member); ok { // as in Form.Item
		value = member.X
	}
	name, isName := value.(*js.Ident)
	if !isName {
		return nil, exports.LazySource(value)
	}
	if name == nil {
		return nil, ""
	}
	if imported = j.importNamed(name.Name); imported != nil {
		return imported, imported.Source
	}
	return nil, j.lazy[name.Name]
}

// importNamed returns the import that declares a name, or nil.
func (j *joiner) importNamed(name string) *Import {
	if j.imports == nil {
		j.indexOrigins()
	}
	if name == "" {
		return nil
	}
	return j.imports[name]
}

func (j *joiner) indexOrigins() {
	c := j.Component
	j.imports, j.lazy = make(map[string]*Import, len(c.Imports)), map[string]string{}
	for i := range c.Imports {
		j.imports[c.Imports[i].Local] = &c.Imports[i]
	}
	for _, script := range c.scripts() {
		for _, statement := range script.Body {
			if declaration, ok := statement.(*js.Declaration); ok {
				for _, declarator := range declaration.List {
					target, value := splitDefault(declarator)
					if name, ok := target.(*js.Ident); ok && calleeName(js.Unwrap(value)) == "defineAsyncComponent" {
						j.lazy[name.Name] = exports.LazySource(js.Unwrap(value))
					}
				}
			}
		}
	}
}
