package build

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/forms"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
)

var dottedName = lazyregexp.New(`^[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*)*$`)

func (p *Project) readDefines(nodeEnv string) {
	all := map[string]string{
		"import.meta.hot": "undefined", forms.Unset: "undefined",
		"__VUE_OPTIONS_API__": "true", "__VUE_PROD_DEVTOOLS__": "false", "__VUE_PROD_HYDRATION_MISMATCH_DETAILS__": "false",
	}
	for _, owner := range [...]string{"", "global.", "globalThis."} {
		all[owner+"process.env"], all[owner+"process.env.NODE_ENV"] = "{}", jstext.Quote(nodeEnv)
	}
	var whole []string
	for _, name := range slices.Sorted(maps.Keys(p.variables)) {
		all["import.meta.env."+name], whole = p.variables[name], append(whole, jstext.Quote(name)+":"+p.variables[name])
	}
	all["import.meta.env"] = "{" + strings.Join(whole, ",") + "}"
	maps.Copy(all, p.Define)

	// esbuild takes no other expression, and makes a module of an object, which all others then import.
	p.defines, p.globals = map[string]string{}, map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		value := strings.TrimSpace(all[key])
		switch isScalar := json.Valid([]byte(value)) && value[0] != '{' && value[0] != '['; {
		case !dottedName.MatchString(key):
		case isScalar || dottedName.MatchString(value):
			p.defines[key] = value
		default:
			p.defines[key] = "__vuelex_define_" + strconv.Itoa(len(p.globals))
			p.globals[p.defines[key]] = value
		}
	}
}

func (p *Project) sourceMap() api.SourceMap {
	if p.opts.Serve || p.opts.SourceMap && p.Config.Build.SourceMap == api.SourceMapNone {
		return api.SourceMapLinked
	}
	return p.Config.Build.SourceMap
}

func (p *Project) minifies() bool { return p.Config.Build.Minify && !p.opts.Serve }

// common returns what the builds of scripts and of styles share. Source maps name their sources from the root.
func (p *Project) common(targets []string) (opts api.BuildOptions, err error) {
	opts = api.BuildOptions{
		AbsWorkingDir: p.Root, Outdir: p.Root, AllowOverwrite: true, Bundle: true, Charset: api.CharsetUTF8,
		LegalComments: api.LegalCommentsInline,
	}
	if p.Script.LegalComments == api.LegalCommentsNone {
		opts.LegalComments = api.LegalCommentsNone
	}
	if p.sourceMap() != api.SourceMapNone {
		opts.Sourcemap = api.SourceMapExternal
	}
	opts.Target, opts.Engines, err = parseTargets(targets)
	return opts, err
}

func (p *Project) scriptOptions() (api.BuildOptions, error) {
	opts, err := p.common(p.Config.Build.Target)
	opts.EntryPointsAdvanced = []api.EntryPoint{{InputPath: ownScheme + allEntries, OutputPath: bundleStem}}
	opts.Format, opts.Metafile, opts.Define = api.FormatESModule, true, maps.Clone(p.defines)
	opts.MinifyIdentifiers, opts.MinifySyntax = p.minifies(), p.minifies()
	opts.Supported = map[string]bool{"top-level-await": true, "dynamic-import": true, "import-meta": true, "bigint": true}
	opts.JSX, opts.JSXImportSource, opts.KeepNames = api.JSXAutomatic, "vue", p.Script.KeepNames
	opts.ResolveExtensions, opts.Conditions, opts.MainFields = p.Resolve.Extensions, p.Resolve.Conditions, p.Resolve.MainFields
	opts.PreserveSymlinks = p.Resolve.PreserveSymlinks
	opts.AssetNames, opts.PublicPath = strings.TrimPrefix(p.Config.Build.AssetsDir+"/[name]-[hash]", "/"), p.Base.URL // for other plugins
	if !p.opts.Serve {
		opts.Drop, opts.Pure = p.Script.Drop, p.Script.Pure
	}
	if c := p.current.resolver.TypeScript; c != nil {
		opts.Tsconfig = filepath.FromSlash(c.Path)
	}
	return opts, err
}

var targetName = lazyregexp.New(`^([a-z]+)([\d.]*)$`)

func parseTargets(targets []string) (language api.Target, engines []api.Engine, err error) {
	if targets == nil {
		targets = []string{"chrome111", "edge111", "firefox114", "safari16.4"}
	}
	browsers := map[string]api.EngineName{
		"chrome": api.EngineChrome, "edge": api.EngineEdge, "firefox": api.EngineFirefox, "ios": api.EngineIOS,
		"node": api.EngineNode, "opera": api.EngineOpera, "safari": api.EngineSafari,
	}
	languages := map[string]api.Target{
		"es6": api.ES2015, "es2015": api.ES2015, "es2016": api.ES2016, "es2017": api.ES2017, "es2018": api.ES2018, "es2019": api.ES2019,
		"es2020": api.ES2020, "es2021": api.ES2021, "es2022": api.ES2022, "es2023": api.ES2023, "es2024": api.ES2024, "es2025": api.ES2024,
		"esnext": api.ESNext,
	}
	for _, target := range targets {
		parts := append(targetName.FindStringSubmatch(strings.ToLower(target)), "", "", "")
		if browser, ok := browsers[parts[1]]; ok && parts[2] != "" {
			engines = append(engines, api.Engine{Name: browser, Version: parts[2]})
		} else if language, ok = languages[parts[0]]; !ok {
			return 0, nil, fmt.Errorf("build.target: %q is neither a version of JavaScript from es2015 on nor one of a browser", target)
		}
	}
	return language, engines, nil
}
