package build

import (
	"encoding/base64"
	"errors"
	"fmt"
	"mime"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// An asset is a file whose address a script holds.
type asset struct {
	file string
	rest string // the query and the fragment of that address
	kind assetKind
}

type assetKind uint8

const (
	copied   assetKind = iota // or inlined, if the configuration says so
	separate                  // never inlined
	inlined
	public
	worker
	sheet // that is bundled by itself
)

// publicQuery starts the suffix of a module for the address of a public file.
const publicQuery = "?public"

// flagsOf returns the names in the query of an import.
func flagsOf(suffix string) url.Values {
	query, _, _ := strings.Cut(suffix, "#")
	flags, _ := url.ParseQuery(strings.TrimPrefix(query, "?")) // it has what could be read
	return flags
}

// isAsset reports whether a module stands for a file, and is not made of its code.
func (r *run) isAsset(m *Module) bool {
	extension := strings.ToLower(filepath.Ext(m.File))
	if m.args.Suffix != "" {
		if strings.HasPrefix(m.args.Suffix, publicQuery) || slices.ContainsFunc([]string{"raw", "url", "init", "worker", "sharedworker"}, flagsOf(m.args.Suffix).Has) {
			return true
		}
		if !codeName.MatchString(m.File) && !paths.IsSheet(m.File) {
			return true
		}
	}
	_, isKnown := r.components.loaders[extension]
	return isKnown || extension == ".txt" || extension == ".wasm" || r.AssetsInclude != nil && r.AssetsInclude(m.File)
}

func (r *run) fillAsset(m *Module) (err error) {
	a, flags := asset{file: m.File}, flagsOf(m.args.Suffix)
	if _, fragment, ok := strings.Cut(m.args.Suffix, "#"); ok {
		a.rest = "#" + fragment
	}
	export := "%s"
	m.isData = true
	switch {
	case strings.HasPrefix(m.args.Suffix, publicQuery):
		a.kind, a.rest = public, m.args.Suffix[len(publicQuery):]
	case flags.Has("raw"):
		text, err := r.read(m.File)
		m.Code, m.Loader = "export default "+jstext.Quote(strings.ToValidUTF8(text, "\uFFFD")), api.LoaderJS
		return err
	case flags.Has("worker") || flags.Has("sharedworker"):
		a.kind = worker
		switch class := map[bool]string{false: "Worker", true: "SharedWorker"}[flags.Has("sharedworker")]; {
		case flags.Has("inline") && class == "Worker": // it has the page's origin, wherever its script lies
			export = `function (options) { const code = "importScripts(" + JSON.stringify(new URL(%s, location).href) + ")"; ` +
				`return new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { name: options?.name }) }`
		case !flags.Has("url"):
			export = "function (options) { return new " + class + "(%s, { name: options?.name }) }"
		}
	case flags.Has("init"):
		export = "imports => fetch(%s).then(r => r.arrayBuffer()).then(bytes => WebAssembly.instantiate(bytes, imports)).then(r => r.instance)"
	case flags.Has("url") && paths.IsSheet(m.File):
		a.kind = sheet
	case flags.Has("inline"):
		a.kind = inlined
	case flags.Has("no-inline"):
		a.kind = separate
	case flags.Has("url"):
	case m.args.Suffix == "" && strings.EqualFold(filepath.Ext(m.File), ".wasm"):
		return errors.New("a WebAssembly module cannot be imported as it is: add ?init or ?url")
	case slices.ContainsFunc([]string{"component", "react", "skipsvgo"}, flags.Has):
		return fmt.Errorf("an import with %q needs a plugin that the configuration does not have", m.args.Suffix)
	case m.args.Suffix == "" && strings.EqualFold(filepath.Ext(m.File), ".txt"):
		if changed, err := r.transformText(m); changed || err != nil {
			return err
		}
	default:
		a.rest = m.args.Suffix
	}
	r.assets.Set(m.Name, a)
	m.Code, m.Loader = "export default "+fmt.Sprintf(export, "/* @__PURE__ */ "+call(link.URL, m.Name)), api.LoaderJS
	return nil
}

// transformText lets a plugin make a script of a text file.
func (r *run) transformText(m *Module) (changed bool, err error) {
	text := plugin.Module{ID: m.File}
	if text.Code, err = r.read(m.File); err == nil {
		err = r.Plugins.Transform(&text)
	}
	m.Code, m.Loader = text.Code, loaderOf(text.Lang)
	return m.Loader != api.LoaderNone, err
}

func call(marker link.Marker, key string) string {
	return string(marker) + "(" + jstext.Quote(key) + ")"
}

// assetFile is an asset that has been read.
type assetFile struct {
	contents []byte
	name     string // in the output, once it is there
	err      error
}

// addressOf returns the data URL of an asset, or else its name in the output.
func (e *emitter) addressOf(a asset) (data, name string) {
	if a.kind == public {
		return "", relativeName(e.PublicDir, a.file)
	}
	f := e.copies[a.file]
	if f == nil {
		f = new(assetFile)
		f.contents, f.err = os.ReadFile(a.file)
		e.copies[a.file] = f
		e.note(e.Inputs, a.file)
		e.fail(messagesOf(f.err, a.file)...)
	}
	isInline := a.kind == inlined
	if a.kind == copied && a.rest == "" && !e.opts.Serve && e.Config.Build.Inline != nil && mediaType(a.file) != "" {
		var err error
		isInline, err = e.Config.Build.Inline(a.file, f.contents)
		e.fail(messagesOf(err, a.file)...)
	}
	if isInline {
		return "data:" + mediaType(a.file) + ";base64," + base64.StdEncoding.EncodeToString(f.contents), ""
	}
	if f.name == "" {
		f.name = e.addAsset(a.file, f.contents)
	}
	return "", f.name
}

// mediaType is "" for what must not be inlined unasked, such as a script.
func mediaType(file string) string {
	switch extension := strings.ToLower(filepath.Ext(file)); extension {
	case ".woff", ".woff2", ".ttf", ".otf":
		return "font/" + extension[1:]
	case ".html", ".js", ".mjs", ".webmanifest":
		return ""
	default:
		kind, _, _ := strings.Cut(mime.TypeByExtension(extension), ";")
		return kind
	}
}
