package build

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/link"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/css/cssref"
)

// A sheetFile is a style sheet of the output.
type sheetFile struct {
	*draft
	modules []string
}

// nameStyles gives a root's styles their files. With the server, the page's script applies all but those that stay in their place.
func (e *emitter) nameStyles(root *link.Root, name string, isPlaced bool) {
	if e.opts.Serve && !isPlaced {
		return
	}
	for _, styles := range root.Styles {
		if e.styles[styles] != nil {
			continue
		}
		if e.Config.Build.SplitCSS || isPlaced {
			e.styles[styles] = e.newSheet(name, styles.Sheets).draft
			continue
		}
		if e.allStyle == nil {
			e.allStyle = e.newSheet("style", nil)
		}
		e.styles[styles], e.allStyle.modules = e.allStyle.draft, append(e.allStyle.modules, styles.Sheets...)
	}
}

func (e *emitter) newSheet(name string, modules []string) *sheetFile {
	f := &sheetFile{e.newDraft(config.Output{Kind: config.AssetOutput, Name: name + ".css"}), modules}
	e.sheets = append(e.sheets, f)
	return f
}

// stylesOf returns the files that an entry needs, in order.
func (e *emitter) stylesOf(each *entry) (files []*draft) {
	if e.allStyle != nil && !each.isPlaced {
		return []*draft{e.allStyle.draft}
	}
	for _, styles := range each.root.Styles {
		if e.styles[styles] != nil {
			files = append(files, e.styles[styles])
		}
	}
	return files
}

// withAddresses returns a sheet in which each URL names a file of the output.
func (e *emitter) withAddresses(m *Module, host string) string {
	return cssref.Replace(m.Code, func(ref cssref.Ref, address string) string {
		name, rest := fileurl.Split(address)
		if name == "" && !strings.Contains(rest, "/") || fileurl.IsRemote(address) {
			return address
		}
		a, ok := e.findAsset(address, m.Dir)
		switch at := (&api.Location{File: m.File}); {
		case ok && (!ref.Import || a.kind == public):
			return e.assetURL(a, host, "css").Text
		case ref.Import && !ok:
			e.fail(api.Message{Text: fmt.Sprintf("@import finds no file %q", address), Location: at})
		case ref.Import:
			e.warn(api.Message{Text: fmt.Sprintf("the @import of %q has no effect, since it comes after other rules", address), Location: at})
		case !paths.IsInstalled(m.File):
			e.warn(api.Message{Text: leftAsItIs(address), Location: at})
		}
		return address
	})
}

// prepareStyles returns the rest of the work on the sheets, which can run beside that on the scripts.
func (e *emitter) prepareStyles() func() {
	targets := e.Config.Build.CSSTarget
	if targets == nil {
		targets = e.Config.Build.Target
	}
	opts, err := e.common(targets)
	e.fail(messagesOf(err, e.File)...)
	if len(e.sheets) == 0 || err != nil {
		return func() {}
	}
	const scheme = "vuelex-sheet:"
	var inputs []*Module
	add := func(m *Module) string {
		inputs = append(inputs, m)
		return scheme + strconv.Itoa(len(inputs)-1)
	}
	for i, f := range e.sheets {
		var imports strings.Builder
		for _, name := range f.modules {
			m, _ := e.modules.Peek(name)
			imports.WriteString(`@import "` + add(&Module{File: m.File, Code: e.withAddresses(m, f.name)}) + `";`)
		}
		opts.EntryPointsAdvanced = append(opts.EntryPointsAdvanced, api.EntryPoint{InputPath: add(&Module{Code: imports.String()}), OutputPath: strconv.Itoa(i)})
	}
	minify := e.Config.Build.MinifyCSS
	opts.MinifySyntax, opts.MinifyWhitespace = minify, minify
	opts.Plugins = []api.Plugin{{Name: ownNamespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "^"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			number, ok := strings.CutPrefix(args.Path, scheme)
			i, err := strconv.Atoi(number)
			if !ok || err != nil || i < 0 || i >= len(inputs) {
				return api.OnResolveResult{Path: args.Path, External: true}, nil
			}
			return api.OnResolveResult{Path: cmp.Or(inputs[i].File, filepath.Join(e.Root, "styles")), Suffix: "?" + number, PluginData: inputs[i]}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "^"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			m, _ := args.PluginData.(*Module)
			return api.OnLoadResult{Contents: &m.Code, Loader: api.LoaderCSS}, nil
		})
	}}}
	return func() { e.takeStyles(api.Build(opts)) }
}

func (e *emitter) takeStyles(result api.BuildResult) {
	// Their places are in the compiled sheets.
	inFile := func(messages []api.Message) []api.Message {
		for i, m := range messages {
			if at := m.Location; at != nil {
				messages[i].Text += ", in: " + strings.TrimSpace(at.LineText[max(at.Column-40, 0):min(at.Column+40, len(at.LineText))])
				*at = api.Location{File: at.File[:max(strings.LastIndexByte(at.File, '?'), 0)]}
			}
		}
		return messages
	}
	e.fail(inFile(result.Errors)...)
	e.warn(inFile(result.Warnings)...)
	for _, f := range result.OutputFiles {
		number, _, _ := strings.Cut(filepath.Base(f.Path), ".")
		i, _ := strconv.Atoi(number) // as prepareStyles has named it
		if path.Ext(f.Path) == ".map" {
			e.sheets[i].sources = func() (string, error) { return string(f.Contents), nil }
		} else {
			e.sheets[i].contents = f.Contents
		}
	}
}
