package script

import (
	"strings"

	"github.com/vuelex/vuelex/internal/base/slab"
	"github.com/vuelex/vuelex/tree/js"
)

// vueNames has the local names of those of Vue's functions whose calls mean something to its compiler.
type vueNames struct {
	reactive, watch, toRef string
	refMakers              [5]string // the others that return a ref
}

func (v *vueNames) note(imported, local string) {
	switch imported {
	case "reactive":
		v.reactive = local
	case "watch":
		v.watch = local
	case "toRef":
		v.toRef = local
	case "ref":
		v.refMakers[0] = local
	case "computed":
		v.refMakers[1] = local
	case "shallowRef":
		v.refMakers[2] = local
	case "customRef":
		v.refMakers[3] = local
	case "useTemplateRef":
		v.refMakers[4] = local
	}
}

func (r *Reader) readImports() {
	c := &r.c
	r.imported = slab.Emptied(r.imported)
	if c.Script != nil {
		r.readImportsOf(c.Script)
	}
	if c.Setup != nil {
		r.readImportsOf(c.Setup)
	}
}

func (r *Reader) readImportsOf(module *js.Module) {
	for _, statement := range module.Body {
		declaration, ok := statement.(*js.Import)
		if !ok {
			continue
		}
		source := declaration.Source.Value()
		if len(declaration.Specifiers) == 0 {
			r.c.Imports = append(r.c.Imports, Import{
				Range: declaration.Source.Range, Source: source, TypeOnly: declaration.TypeOnly, Declaration: declaration,
			})
		}
		for _, s := range declaration.Specifiers {
			next := Import{
				Range: s.Local.Range, Local: s.Local.Name, Imported: s.Name(), Source: source,
				TypeOnly: declaration.TypeOnly || s.TypeOnly, Declaration: declaration, Specifier: s,
			}
			if module == r.c.Setup && r.isRedundant(&next) {
				continue
			}
			if source == "vue" {
				r.vue.note(next.Imported, next.Local)
			}
			r.imported[next.Local] = int32(len(r.c.Imports))
			r.c.Imports = append(r.c.Imports, next)
			r.count()
		}
	}
}

// isRedundant reports whether <script setup> imports a macro, or a name that is imported already.
// The first import may be its own: TypeScript's syntax allows `import a, { a }`, since one of them may be a type.
func (r *Reader) isRedundant(next *Import) bool {
	if next.Source == "vue" && isMacroName(next.Imported) {
		if next.Local == next.Imported {
			r.warn(NeedlessImport, next.Range, "%s is a macro, and needs no import: remove it", next.Imported)
		} else {
			r.fail(MacroMisuse, next.Specifier.Range, "%s is a macro, and works only under its own name: remove the import", next.Imported)
		}
		return true
	}
	i, found := r.imported[next.Local]
	if !found {
		return false
	}
	if first := &r.c.Imports[i]; first.Source != next.Source || first.Imported != next.Imported {
		r.failBeside(ImportConflict, next.Range, first.Range, "something else is already imported as %s: rename one of the two", next.Local)
	}
	return true
}

func (r *Reader) bindImports() {
	for i := range r.c.Imports {
		imported := &r.c.Imports[i]
		if imported.Specifier == nil || imported.TypeOnly {
			continue
		}
		if b := r.c.Binding(imported.Local); b != nil && b.Origin == FromScript {
			r.failBeside(ImportConflict, imported.Range, b.Range, "the other script declares %s, and the two become one module: rename one", b.Name)
		}
		kind := BindingSetupMaybeRef
		if imported.Imported == "*" || imported.Source == "vue" || imported.Imported == "default" && strings.HasSuffix(imported.Source, ".vue") {
			kind = BindingSetupConst
		}
		r.bind(Binding{
			Range: imported.Range, Name: imported.Local, Kind: kind, Origin: FromImport,
			Ident: imported.Specifier.Local, Import: imported, rank: importRank,
		})
	}
}
