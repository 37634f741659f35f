package build

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/forms"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/resolve"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
)

const (
	fileNamespace    = "file"
	ownNamespace     = "vuelex-build" // of the modules that the build makes up
	ownScheme        = ownNamespace + ":"
	virtualNamespace = "virtual" // of those that plugins make up
	partScheme       = "vuelex:" // by which a component imports its styles and blocks
)

var (
	remoteURL = lazyregexp.New(`^(//|https?:|data:)`)
	codeName  = lazyregexp.New(`(?i)\.(vue|[cm]?[jt]sx?|json|css|s[ac]ss)$`)
)

// asked is the PluginData of this package's own questions to esbuild.
type asked struct{}

func (p *Project) findNatively(specifier, dir string, kind api.ResolveKind) string {
	if p.native == nil {
		return ""
	}
	found := p.native(specifier, api.ResolveOptions{ResolveDir: dir, Kind: kind, PluginData: asked{}})
	if len(found.Errors) > 0 || found.External || found.Namespace != fileNamespace {
		return ""
	}
	return found.Path
}

// makeUp returns the specifier of a module that is no file. Its path must tell it from all others.
func (r *run) makeUp(path string, m *Module) string {
	r.virtual.Get(path, func() *Module { return m })
	return ownScheme + path
}

func (r *run) resolveMadeUp(path, code string) api.OnResolveResult {
	r.makeUp(path, &Module{Code: code, Loader: api.LoaderJS})
	return api.OnResolveResult{Path: path, Namespace: ownNamespace}
}

// resolveImport returns an empty result where esbuild finds the right file itself, which is quicker.
func (r *run) resolveImport(args api.OnResolveArgs) (api.OnResolveResult, error) {
	importer, ok := args.PluginData.(*Module)
	if _, own := args.PluginData.(asked); own || remoteURL.MatchString(args.Path) {
		return api.OnResolveResult{}, nil
	} else if !ok {
		importer = &Module{File: args.Importer}
	}
	if path, ok := strings.CutPrefix(args.Path, ownScheme); ok {
		return r.resolveOwn(path, importer), nil
	}
	if strings.HasPrefix(args.Path, partScheme) {
		args.Importer, args.PluginData = importer.component, importer.source
		return r.components.resolve(args)
	}
	if address, ok := strings.CutPrefix(args.Path, forms.FileScheme); ok {
		name, rest := fileurl.Split(address)
		return r.resolveFile(r.resolver.Real(paths.Absolute(args.ResolveDir, name)), rest, importer), nil
	}
	if args.Path == "vite/modulepreload-polyfill" { // a script as the entry begins with it, and nothing here needs it
		return r.resolveMadeUp("empty", "export {}"), nil
	}
	if isExternal := r.Config.Build.External; isExternal != nil {
		if external, err := isExternal(args.Path, importer.id()); external || err != nil {
			return api.OnResolveResult{Path: args.Path, External: true}, err
		}
	}

	specifier, isAliased := r.resolver.Aliased(args.Path)
	id, err := r.Plugins.Resolve(specifier, importer.id())
	if name, isVirtual := strings.CutPrefix(id, plugin.Virtual); isVirtual || err != nil {
		return api.OnResolveResult{Path: name, Namespace: virtualNamespace, PluginData: id}, err
	}
	if file, _ := plugin.SplitID(id); id != "" && !paths.IsFile(file) {
		return api.OnResolveResult{Path: id, Namespace: virtualNamespace, PluginData: id}, nil
	} else if id != "" {
		return r.resolveFile(r.resolver.Real(file), id[len(file):], importer), nil
	}
	importer.notePackage(args, specifier)
	return r.resolveSpecifier(specifier, isAliased, args, importer)
}

func (r *run) resolveSpecifier(specifier string, isAliased bool, args api.OnResolveArgs, importer *Module) (api.OnResolveResult, error) {
	name, rest := specifier, ""
	if i := strings.IndexAny(strings.TrimPrefix(specifier, "#"), "?#"); i >= 0 {
		i += len(specifier) - len(strings.TrimPrefix(specifier, "#"))
		// The sign may be part of a file's name. In a package, esbuild also finds the file without it.
		if !strings.Contains(filepath.ToSlash(r.resolver.Find(specifier, args.ResolveDir, args.Kind)), specifier[i:]) {
			name, rest = specifier[:i], specifier[i:]
		}
	}
	if path.IsAbs(name) && (!isAliased || !paths.IsWithin(name, r.Root)) {
		unescaped, _ := fileurl.Split(name)
		if public, ok := r.resolver.Public(unescaped); ok {
			return r.resolvePublic(public, rest, importer)
		}
	}
	isBare := resolve.IsBare(name)
	isUsual := !isAliased && rest == "" && !path.IsAbs(name) && !paths.IsSheet(name) && !strings.Contains(name, "%")
	if isBare && resolve.IsBuiltIn(name) && r.resolver.Find(name, args.ResolveDir, args.Kind) == "" {
		return r.resolveBuiltIn(name, importer), nil
	}
	if isBare && paths.IsInstalled(importer.File) && r.resolver.IsAbsentPeer(name, args.ResolveDir) {
		why := fmt.Sprintf("Could not resolve %q: it is an optional peer dependency, and is not installed", name)
		return r.resolveMadeUp("absent/"+name, "module.exports = {}; throw new Error("+jstext.Quote(why)+")"), nil
	}
	if isUsual && (!isBare || !r.resolver.Differs(name, args.ResolveDir)) {
		return api.OnResolveResult{}, nil
	}
	file := r.resolver.Find(name, args.ResolveDir, args.Kind)
	if unescaped, _ := fileurl.Split(name); file == "" && unescaped != name {
		file = r.resolver.Find(unescaped, args.ResolveDir, args.Kind)
	}
	if file == "" {
		return api.OnResolveResult{}, nil // for esbuild to report
	}
	return r.resolveFile(file, rest, importer), nil
}

// resolveBuiltIn gives an empty module for one of Node's, which is fine on a path that a browser never takes.
func (r *run) resolveBuiltIn(name string, importer *Module) api.OnResolveResult {
	result := r.resolveMadeUp("node/"+strings.TrimPrefix(name, "node:"), "module.exports = {}")
	if !paths.IsInstalled(importer.File) {
		result.Warnings = []api.Message{{Text: fmt.Sprintf("%q is a module of Node, so in the browser it is empty", name)}}
	}
	return result
}

func (r *run) resolvePublic(name, rest string, importer *Module) (api.OnResolveResult, error) {
	file := filepath.Join(r.PublicDir, name)
	switch {
	case rest == "" && codeName.MatchString(name):
		return api.OnResolveResult{}, fmt.Errorf("%q is in the public folder, whose files are copied and not bundled: move it, or import its address with ?url", name)
	case rest == "?raw":
		return r.resolveFile(file, rest, importer), nil
	case rest == "?url":
		rest = ""
	}
	return api.OnResolveResult{Path: file, Suffix: publicQuery + rest, SideEffects: api.SideEffectsFalse}, nil
}

func (r *run) resolveFile(file, rest string, importer *Module) api.OnResolveResult {
	result := api.OnResolveResult{Path: file, Suffix: rest}
	if rest == "" && strings.Contains(filepath.Base(file), ".module.") {
		found, _ := r.components.resolve(api.OnResolveArgs{Path: file, Kind: api.ResolveJSImportStatement}) // it has no errors
		result.Suffix = found.Suffix
	}
	if importer.isEntry {
		r.scripts.started.Set(file, true)
	} else if r.resolver.Package(filepath.Dir(file)).IsFreeOfEffects(file) {
		result.SideEffects = api.SideEffectsFalse
	}
	return result
}
