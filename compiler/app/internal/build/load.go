package build

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/forms"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/bundle"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// A Module is a part of the bundle.
type Module struct {
	Name   string // as esbuild's metafile has it
	File   string // that it is made of, or ""
	Dir    string // that its imports start from
	Code   string // for a style sheet, its CSS
	Loader api.Loader

	args      api.OnLoadArgs // with which to load it again
	namespace string
	files     []string          // the others that went into it
	imports   map[string]string // the names of modules by specifier

	component string // the path under which package bundle knows it, if that has compiled it
	source    any    // a bundle.Source, if that is not the file's text

	origin    *api.Location // where its code starts, if that is inside a page
	isWritten bool          // it is the project's code, although the build has made the module up
	isEntry   bool
	isData    bool // it is the address or the text of a file
	isForeign bool // a plugin of the caller has loaded it
	outline   *outline
	registers bool     // for hot replacement
	packages  []string // the specifiers of those that it has imported so far
	hasLoader bool     // it imports the function for import()
}

func (m *Module) isSheet() bool { return m.Loader == api.LoaderCSS }

// id is the module's name for plugins.
func (m *Module) id() string {
	if id, ok := m.args.PluginData.(string); ok && m.namespace == virtualNamespace {
		return id
	}
	if strings.HasPrefix(m.args.Suffix, "?vue&") {
		return m.File
	}
	return m.File + m.args.Suffix
}

// loaderOf returns none for what is neither a script nor JSON.
func loaderOf(lang plugin.Lang) api.Loader {
	if lang.IsScript() || lang == plugin.JSON {
		return lang.Loader()
	}
	return api.LoaderNone
}

func scriptLang(loader api.Loader) (js.Lang, plugin.Lang, bool) {
	switch loader {
	case api.LoaderJS:
		return js.JS, plugin.JS, true
	case api.LoaderJSX:
		return js.JSX, plugin.JSX, true
	case api.LoaderTS:
		return js.TS, plugin.TS, true
	case api.LoaderTSX:
		return js.TSX, plugin.TSX, true
	}
	return 0, plugin.Other, false
}

func (r *run) newModule(args api.OnLoadArgs) *Module {
	m := &Module{Name: args.Namespace + ":" + args.Path + args.Suffix, Dir: r.Root, args: args, namespace: args.Namespace}
	if args.Namespace == fileNamespace {
		m.Name, m.File, m.Dir = relativeName(r.Root, args.Path)+args.Suffix, args.Path, filepath.Dir(args.Path)
	}
	return m
}

// load is esbuild's callback.
func (r *run) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	growStack(false)
	m := r.newModule(args)
	var result api.OnLoadResult
	var err error
	switch args.Namespace {
	case ownNamespace:
		made, _ := r.virtual.Peek(args.Path)
		if made == nil {
			return result, nil
		}
		m.File, m.Dir, m.Code, m.Loader = made.File, cmp.Or(made.Dir, r.Root), made.Code, made.Loader
		m.origin, m.isWritten, m.isEntry = made.origin, made.isWritten, made.isEntry
	case fileNamespace, virtualNamespace:
		err = r.fill(m, &result)
	}
	return r.complete(m, result, err), nil
}

// complete takes a module from any source through the steps that all share.
func (r *run) complete(m *Module, result api.OnLoadResult, err error) api.OnLoadResult {
	if _, _, isScript := scriptLang(m.Loader); err == nil && isScript && (m.namespace != ownNamespace || m.isWritten) {
		err = r.transformScript(m)
	}
	m.files = append(m.files, result.WatchFiles...)
	r.note(r.Inputs, m.files...)
	r.note(r.Folders, result.WatchDirs...)
	r.modules.Set(m.Name, m)

	result.Errors = append(result.Errors, messagesOf(err, m.File)...)
	result.ResolveDir, result.Loader, result.PluginData = m.Dir, m.Loader, m
	switch code := r.withRegistration(m); {
	case len(result.Errors) > 0 || m.isSheet():
		result.Contents, result.Loader = new("export {}"), api.LoaderJS
	case m.Loader != api.LoaderNone:
		result.Contents = &code
	}
	return result
}

// fill gives a module its code. It leaves one that it does not know for esbuild.
func (r *run) fill(m *Module, result *api.OnLoadResult) error {
	if strings.HasPrefix(m.args.Suffix, "?vue&") {
		return r.compile(m, m.File, m.args.PluginData, result)
	}
	if m.File != "" && r.resolver.IsDisabled(m.File) {
		m.Code, m.Loader = "module.exports = {}", api.LoaderJS
		return nil
	}
	if m.File != "" {
		r.note(r.Inputs, m.File)
	}
	loaded, err := r.Plugins.Load(m.id())
	isLoaded := loaded != nil
	switch {
	case err != nil:
		return err
	case isLoaded:
	case m.File == "":
		return fmt.Errorf("no plugin has the module %q", m.args.Path)
	case r.isAsset(m):
		return r.fillAsset(m)
	case paths.IsSheet(m.File):
		return r.compile(m, m.File, nil, result)
	default:
		loaded = &plugin.Module{Lang: plugin.LangOf(m.File)}
		if loaded.Code, err = r.read(m.File); err != nil {
			return err
		}
	}
	loaded.ID = m.id()
	written := loaded.Code
	if !loaded.Lang.IsScript() && loaded.Lang != plugin.CSS && loaded.Lang != plugin.SCSS { // those have their turn later
		err = r.Plugins.Transform(loaded)
	}
	m.files = loaded.Files
	extension := map[plugin.Lang]string{plugin.Vue: ".vue", plugin.CSS: ".css", plugin.SCSS: ".scss"}[loaded.Lang]
	switch {
	case err != nil:
		return err
	case extension != "" && !isLoaded && loaded.Code == written:
		return r.compile(m, m.File, nil, result)
	case extension != "":
		return r.compile(m, r.standIn(m, extension), bundle.Source(loaded.Code), result)
	}
	m.Code, m.Loader = loaded.Code, loaderOf(loaded.Lang)
	if loaded.Lang == plugin.JSON {
		return r.checkJSON(m.Code)
	}
	return nil
}

// standIn returns a path with an extension for a module that a plugin has made, beside the file if there is one.
func (r *run) standIn(m *Module, extension string) string {
	if m.args.Suffix == "" && filepath.Ext(m.File) == extension {
		return m.File
	}
	return filepath.Join(m.Dir, safeName(stem(m.args.Path))+"-"+hash(m.Name)+extension)
}

// compile has package bundle make a module of a component, a style file, or a part of either.
func (r *run) compile(m *Module, path string, source any, result *api.OnLoadResult) (err error) {
	m.component, m.source = path, source
	*result, err = r.components.load(api.OnLoadArgs{Path: path, Namespace: fileNamespace, Suffix: m.args.Suffix, PluginData: source})
	if result.Contents != nil {
		m.Code, m.Loader, m.Dir = *result.Contents, result.Loader, result.ResolveDir
	}
	return err
}

func (r *run) transformScript(m *Module) error {
	if len(r.Plugins) > 0 {
		_, lang, _ := scriptLang(m.Loader)
		changed := plugin.Module{ID: m.id(), Code: m.Code, Lang: lang}
		if err := r.Plugins.Transform(&changed); err != nil {
			return err
		}
		if changed.Moved {
			changed.Code = strings.Replace(changed.Code, "\n//# sourceMappingURL=data:", "\n// ", 1)
		}
		m.Code, m.Loader, m.files = changed.Code, cmp.Or(loaderOf(changed.Lang), m.Loader), append(m.files, changed.Files...)
	}
	lang, _, isScript := scriptLang(m.Loader)
	if !isScript {
		return nil
	}
	_, isWrapped := r.scripts.wrapped[m.Name]
	code, err := forms.Rewrite(forms.Script{
		File: m.File, Dir: m.Dir, Code: m.Code, Lang: lang, Limits: r.opts.Compiler.Limits,
		Inline: isWrapped || r.scripts.isWorker || r.Config.Build.OneChunk && !r.opts.Serve, InWorker: r.scripts.isWorker,
		Pure: paths.IsInstalled(m.File) && r.resolver.Package(filepath.Dir(m.File)).IsFreeOfEffects(m.File),
	}, r.resolver, formsHost{r, m, newText(m.Name, m.Code)})
	m.Code = code
	if err != nil {
		return err
	}
	return r.applyTSConfig(m)
}

// checkJSON keeps from esbuild what would overflow its stack.
func (r *run) checkJSON(code string) error {
	const harmlessSize = 32 << 10
	if len(code) > harmlessSize && !json.Valid([]byte(code)) {
		if err := json.Unmarshal([]byte(strings.TrimPrefix(code, "\uFEFF")), new(json.RawMessage)); err != nil && strings.Contains(err.Error(), "depth") {
			return fmt.Errorf("%w: its values are nested too deep", tree.ErrLimit)
		}
	}
	return nil
}

// read returns a file that is text.
func (r *run) read(file string) (string, error) {
	r.note(r.Inputs, file)
	if paths.IsWithin(file, r.Config.Build.OutDir) && r.OwnsOutput() {
		return "", errors.New("this file lies in the folder for the output, and so cannot be an input")
	}
	data, err := os.ReadFile(file)
	if most := r.opts.Compiler.Limits.WithDefaults().InputBytes; len(data) > most {
		return "", message.TooLarge(tree.ErrLimit, len(data), most)
	}
	if code := string(data); !strings.HasPrefix(code, "\xFF\xFE") && !strings.HasPrefix(code, "\xFE\xFF") {
		return code, err
	}
	return "", errors.New("this file is not UTF-8: save it in that encoding")
}

// OwnsOutput reports whether the output goes into the project's own folder for it.
func (p *Project) OwnsOutput() bool {
	dir := p.Config.Build.OutDir
	return (p.opts.OutDir == "" || dir == filepath.Join(p.Root, "dist")) && !paths.IsWithin(p.Root, dir)
}

// wrapPlugin has what a caller's plugin loads take the same steps as other modules.
func (p *Project) wrapPlugin(theirs api.Plugin) api.Plugin {
	return api.Plugin{Name: theirs.Name, Setup: func(build api.PluginBuild) {
		onLoad := build.OnLoad
		build.OnLoad = func(opts api.OnLoadOptions, load func(api.OnLoadArgs) (api.OnLoadResult, error)) {
			onLoad(opts, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				result, err := load(args)
				if err != nil || result.Contents == nil {
					return result, err
				}
				r := p.current
				m := r.newModule(args)
				m.Code, m.Loader, m.Dir = *result.Contents, cmp.Or(result.Loader, api.LoaderJS), cmp.Or(result.ResolveDir, m.Dir)
				m.isForeign, result.WatchFiles = true, append(result.WatchFiles, m.File)
				data := result.PluginData
				result = r.complete(m, result, nil)
				if data != nil {
					result.PluginData = data
				}
				return result, nil
			})
		}
		theirs.Setup(build)
	}}
}
