package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/output"
	"github.com/vuelex/vuelex/compiler/app/internal/page"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

func (e *emitter) writePages(context.Context) {
	for _, each := range e.entries {
		if each.page == nil {
			continue
		}
		built := plugin.Page{File: each.file, Name: relativeName(e.Root, each.file), Built: true}
		built.HTML = e.render(each, built.Name)
		e.fail(messagesOf(e.Plugins.Page(&built), each.file)...)
		e.files[built.Name] = []byte(built.HTML)
	}
	if name := e.Config.Build.Manifest; name != "" {
		e.files[name] = e.manifest()
	}
}

func (e *emitter) render(each *entry, name string) string {
	edit := each.page.Edit()
	url := func(d *draft) string {
		return e.address(config.Reference{File: d.name, Host: name, HostType: "html"}).Text
	}
	var last *page.Ref // the script that stands for all
	isBundled := map[*page.Ref]bool{}
	for _, ref := range each.bundled {
		isBundled[ref] = true
		if ref.Role != page.Sheet {
			last = ref
		}
	}
	for _, ref := range each.page.Refs {
		switch {
		case ref == last:
			edit.SetAddress(ref, url(e.chunks[each.root.Chunk]))
		case isBundled[ref]:
			edit.Remove(ref)
		case each.placed[ref] != nil:
			for _, d := range e.stylesOf(each.placed[ref]) {
				edit.SetAddress(ref, url(d))
			}
		case page.HasAction(ref.Address):
		default:
			if a, ok := e.findAsset(ref.Address, filepath.Dir(each.file)); ok && !strings.EqualFold(filepath.Ext(a.file), ".html") {
				if a.kind == copied {
					a.kind = separate // icons and previews are fetched by others than browsers
				}
				edit.SetAddress(ref, e.assetURL(a, name, "html").Text)
			}
		}
	}
	if e.opts.Serve && last == nil {
		edit.AddScript(url(e.chunks[each.root.Chunk]))
	}
	if e.Config.Build.ModulePreload && last != nil && !e.opts.Serve {
		for _, c := range each.root.Chunk.Imports {
			edit.AddLink("modulepreload", url(e.chunks[c]))
		}
	}
	if !e.opts.Serve {
		for _, d := range e.stylesOf(each) {
			edit.AddLink("stylesheet", url(d))
		}
	}
	return edit.String()
}

// finish lists the output. What was built takes the place of a public file of its name.
func (e *emitter) finish(context.Context) {
	files := map[string]output.File{}
	if e.PublicDir != "" && (e.Config.Build.CopyPublic || e.opts.Serve) {
		e.addPublic(files, e.PublicDir, "", nil)
	}
	for name, contents := range e.files {
		files[name] = output.File{Name: name, Contents: contents, Size: int64(len(contents))}
	}
	if e.opts.Serve {
		e.finishGraph()
	} else {
		e.finishPlugins(files)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		e.Result.Files = append(e.Result.Files, files[name])
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if _, isFile := files[dir]; isFile {
				e.fail(messagesOf(fmt.Errorf("the output would have both the file %s and %s", dir, name), "")...)
				return
			}
		}
	}
}

func (e *emitter) finishPlugins(files map[string]output.File) {
	var all []plugin.File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		all = append(all, plugin.File{Name: name, Public: files[name].Source != "", Read: files[name].Read})
	}
	added, err := e.Plugins.Finish(all)
	e.fail(messagesOf(err, "")...)
	for _, f := range added {
		if f.Read == nil {
			delete(files, f.Name)
			continue
		}
		contents, err := f.Read()
		if err == nil && !fs.ValidPath(f.Name) {
			err = fmt.Errorf("the file name %q leads out of the folder for the output", f.Name)
		}
		e.fail(messagesOf(err, "")...)
		files[f.Name] = output.File{Name: f.Name, Contents: contents, Size: int64(len(contents))}
	}
}

// addPublic follows links, but not round in a circle, and not into the output.
func (e *emitter) addPublic(files map[string]output.File, file, name string, above []fs.FileInfo) {
	info, err := os.Stat(file)
	var entries []fs.DirEntry
	switch {
	case name == "" && errors.Is(err, fs.ErrNotExist):
		e.note(e.Folders, file)
		return
	case err != nil:
	case info.Mode().IsRegular() && name != "":
		e.note(e.Inputs, file)
		files[name] = output.File{Name: name, Source: file, Size: info.Size()}
	case !info.IsDir() || slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
	default:
		if dir, _ := Resolved(file); name == "" || !paths.IsWithin(dir, e.Config.Build.OutDir) {
			e.note(e.Folders, file)
			entries, err = os.ReadDir(file)
		}
	}
	e.fail(messagesOf(err, file)...)
	for _, entry := range entries {
		e.addPublic(files, filepath.Join(file, entry.Name()), path.Join(name, entry.Name()), append(above, info))
	}
}
