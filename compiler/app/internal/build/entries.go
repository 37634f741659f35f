package build

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/forms"
	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/page"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
)

// An entry is a page, a script or a style sheet that the build starts from.
// As in Vite, the modules and the style sheets of a page make one entry.
type entry struct {
	file      string
	name      string   // the [name] that Vite would give it
	imports   []string // specifiers, from the root
	script    string   // the file of the first that is a script, or ""
	hasScript bool
	isPlaced  bool // it is a sheet that a page names, and has no name of its own

	page    *page.Page
	bundled []*page.Ref
	placed  map[*page.Ref]*entry

	root *link.Root
}

func stem(file string) string { return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)) }

func (r *run) readEntries(context.Context) {
	for _, configured := range r.Config.Build.Entries {
		e := &entry{file: configured.File, name: cmp.Or(configured.Name, stem(configured.File))}
		r.entries = append(r.entries, e)
		if strings.EqualFold(filepath.Ext(e.file), ".html") {
			r.readPage(e)
		} else if !r.addImport(e, e.file, r.Root, !paths.IsSheet(e.file)) {
			r.note(r.Inputs, e.file)
			r.fail(api.Message{Text: "there is no entry " + strconv.Quote(relativeName(r.Dir, e.file)), Location: &api.Location{File: r.File}})
		}
	}
	for _, e := range r.entries {
		if e.hasScript {
			r.resolver.TypeScript = governing(r.typescript, e.script)
			break
		}
	}
}

// addImport reports whether a file or a plugin has the module.
func (r *run) addImport(e *entry, specifier, dir string, isScript bool) bool {
	aliased, _ := r.resolver.Aliased(specifier)
	file := ""
	if resolve.IsBare(aliased) { // in a page, that is relative
		file = r.resolver.Find("./"+aliased, dir, api.ResolveJSImportStatement)
	}
	if file == "" {
		file = r.resolver.Find(aliased, dir, api.ResolveJSImportStatement)
	}
	if file != "" {
		specifier = forms.Specifier(r.Root, file)
	} else if id, err := r.Plugins.Resolve(aliased, e.file); id == "" && err == nil { // an error comes again with the import
		return false
	}
	e.imports = append(e.imports, specifier)
	if isScript {
		e.script, e.hasScript = cmp.Or(e.script, file), true
	}
	return true
}

func (r *run) readPage(e *entry) {
	source, err := r.read(e.file)
	written := plugin.Page{File: e.file, Name: relativeName(r.Root, e.file), HTML: source}
	if err == nil && !paths.IsWithin(e.file, r.Root) {
		err = fmt.Errorf("a page must lie in the root, %s", r.Root)
	}
	if err == nil {
		err = r.Plugins.Page(&written)
	}
	if err == nil {
		e.page, err = page.Read(written.HTML, r.variable, r.opts.Compiler.Limits)
	}
	if err != nil {
		r.fail(messagesOf(err, e.file)...)
		return
	}
	e.placed = map[*page.Ref]*entry{}
	whole := newText(e.file, e.page.Source)
	for i, ref := range e.page.Refs {
		switch ref.Role {
		case page.Asset:
		case page.InlineScript:
			m := &Module{File: e.file, Dir: filepath.Dir(e.file), Code: ref.In(e.page.Source), Loader: api.LoaderJS, isWritten: true}
			m.origin = whole.message(ref.Range, "").Location
			e.imports = append(e.imports, r.makeUp(written.Name+"/script-"+strconv.Itoa(i)+".js", m))
			e.bundled, e.hasScript = append(e.bundled, ref), true
		default:
			r.readRef(e, ref, whole)
		}
	}
}

// readRef takes the address of a module or a style sheet.
func (r *run) readRef(e *entry, ref *page.Ref, whole text) {
	name, _ := fileurl.Split(ref.Address)
	dir := filepath.Dir(e.file)
	_, isPublic := r.resolver.Public(strings.TrimPrefix(name, r.Base.URL))
	if name == "" || remoteURL.MatchString(name) || page.HasAction(name) || isPublic && path.IsAbs(name) {
		return
	}
	owner := e
	if ref.Role == page.PlacedSheet {
		owner = &entry{file: e.file, name: stem(name), isPlaced: true}
	}
	switch found := r.addImport(owner, name, dir, ref.Role == page.Script); {
	case found && owner != e:
		e.placed[ref], r.entries = owner, append(r.entries, owner)
	case found:
		e.bundled = append(e.bundled, ref)
	case isPublic:
	case ref.Role == page.Script:
		r.fail(whole.message(ref.Range, fmt.Sprintf("there is no file %q in the project or in its public folder", name)))
	default:
		r.warn(whole.message(ref.Range, leftAsItIs(name)))
	}
}

func leftAsItIs(address string) string {
	return fmt.Sprintf("there is no file %q in the project or in its public folder, so the address is left as it is", address)
}
