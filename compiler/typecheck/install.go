package typecheck

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapper"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/project"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/vueopts"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// Install lets a project's own tsc, and TypeScript's language server, read its components. It writes the
// folder .vuelex beside the tsconfig, and adds that to the "contentMappers" of each configuration that has
// files. It heeds Dir, Project and Mapper, and returns that folder and the configurations that it has changed.
func Install(opts Options) (written []string, err error) {
	root, projects, err := project.Find(cmp.Or(opts.Dir, "."), opts.Project)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(root, ".vuelex")
	texts := make([][]byte, len(projects))
	for i, p := range projects { // all or none
		if texts[i], err = withMapper(p, dir); err != nil {
			return nil, err
		}
	}
	if len(opts.Mapper) == 0 {
		opts.Mapper = defaultMapper()
	}
	if err := mapper.WritePackage(dir, opts.Mapper); err != nil {
		return nil, err
	}
	written = []string{dir}
	for i, p := range projects {
		if texts[i] == nil {
			continue
		}
		if err := replaceFile(p.Path, texts[i]); err != nil {
			return written, err
		}
		written = append(written, p.Path)
	}
	return written, nil
}

// withMapper returns the text of a configuration that names the mapper's folder, or nil if it does already.
// Comments and layout stay as they are.
func withMapper(p *project.Project, dir string) ([]byte, error) {
	text, err := os.ReadFile(p.Path)
	if err != nil {
		return nil, err
	}
	relative, err := filepath.Rel(p.Dir, dir)
	if err != nil {
		return nil, err
	}
	relative = "./" + filepath.ToSlash(relative)
	mappersIn := func(text []byte) tsconfig.Value {
		object, _ := tsconfig.Parse(text)
		return object.Get("contentMappers")
	}
	namesIt := func(text []byte) bool {
		return slices.ContainsFunc(mappersIn(text).List(), func(v tsconfig.Value) bool { return v.Object().Get("package").Text() == relative })
	}
	if namesIt(text) {
		return nil, nil
	}
	folder, _ := json.Marshal(relative)
	extensions, _ := json.Marshal(vueopts.Of(p.Config).Extensions())
	entry, opener := fmt.Sprintf(`{ "package": %s, "extensions": %s },`, folder, extensions), byte('[')
	if mappersIn(text) == nil {
		lineEnd := "\n"
		if bytes.Contains(text, []byte("\r\n")) {
			lineEnd = "\r\n"
		}
		entry, opener = lineEnd+`  "contentMappers": [`+entry[:len(entry)-1]+"],", '{'
	}
	for i, c := range text { // one in a comment or of another key is passed over by trying it
		if c != opener {
			continue
		}
		if changed := slices.Concat(text[:i+1], []byte(entry), text[i+1:]); namesIt(changed) {
			return changed, nil
		}
	}
	return nil, fmt.Errorf(`%s: found no place for "contentMappers"`, p.Path)
}

// replaceFile leaves the old content if it cannot write all of the new.
func replaceFile(name string, text []byte) error {
	name = tsconfig.System{}.Real(name)
	info, err := os.Stat(name)
	if err != nil {
		return err
	}
	temporary := name + ".vuelex"
	if err = os.WriteFile(temporary, text, info.Mode().Perm()); err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}
