// Renameprop renames a prop in its declaration, its uses and its callers, or else changes no file.
// Run it at a project's root: renameprop src/Badge.vue textColor inkTone $(git ls-files '*.vue')
package main

import (
	"log"
	"os"
	"path"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

func main() {
	if len(os.Args) < 5 {
		log.Fatal("usage: renameprop COMPONENT OLD NEW FILE...")
	}
	target, from, to := path.Clean(os.Args[1]), os.Args[2], os.Args[3]
	project, edited := script.NewProject(os.DirFS(".")), map[string]string{}
	for _, file := range append(os.Args[4:], target) {
		log.SetPrefix(file + ": ")
		blocks := must(sfc.Parse(string(must(os.ReadFile(file))), tree.Options{}))
		links := must(script.Join(must(script.Read(blocks, script.Options{Filename: file, Project: project})), tree.Options{}))
		ed := edit.New(blocks.Root, tree.Options{})
		if path.Clean(file) == target {
			must(0, links.RenameProp(ed, from, to)) // the declaration and the uses
		}
		for _, use := range links.Uses { // the callers
			source, _ := links.FileOf(&use)
			switch a := use.Element.Prop(from); {
			case source != target || use.Role == script.AsType || use.Role == script.AsTemplateRef:
			case use.Role != script.AsTag || use.Element.Attr("v-bind") != nil:
				log.Fatalf("cannot tell whether %s gets the prop at byte %d", use.Name, use.Start)
			case a != nil && a.Directive != nil:
				ed.ReplaceRange(a.Directive.Arg.Range, to)
			case a != nil:
				ed.RenameAttr(a, to)
			}
		}
		if text := must(ed.Apply()); text != blocks.Root.Source {
			edited[file] = text
		}
	}
	for file, text := range edited {
		must(0, os.WriteFile(file, []byte(text), 0o666))
	}
}

func must[T any](result T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return result
}
