package project

import (
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// Object is a JSON object to be written.
type Object = map[string]any

// needless are the options that only concern output, or that TypeScript 7 has dropped and that change no verdict there.
var needless = strings.Fields(`
	baseUrl charset composite declarationDir declarationMap diagnostics downlevelIteration emitDeclarationOnly explainFiles
	extendedDiagnostics generateCpuProfile generateTrace ignoreDeprecations importsNotUsedAsValues incremental inlineSourceMap
	inlineSources listEmittedFiles listFiles locale mapRoot noEmitOnError noImplicitUseStrict out outDir outFile plugins
	preserveValueImports pretty sourceMap sourceRoot traceResolution tsBuildInfoFile`)

// lost are the dropped options that let more code pass. TypeScript 7 has no way to say what they said.
var lost = strings.Fields(`keyofStringsOnly noStrictGenericChecks suppressExcessPropertyErrors suppressImplicitAnyIndexErrors`)

// Lost returns the options of the project that TypeScript 7 cannot follow.
func (p *Project) Lost() (names []string) {
	for _, name := range lost {
		if p.isSet(name) {
			names = append(names, name)
		}
	}
	return names
}

func (p *Project) option(name string) tsconfig.Value {
	value, _ := p.Setting("compilerOptions." + name)
	return value
}

func (p *Project) isSet(name string) bool { return string(p.option(name)) == "true" }

// RefusesImplicitAny reports whether noImplicitAny is in force.
func (p *Project) RefusesImplicitAny() bool {
	for _, name := range []string{"noImplicitAny", "strict"} {
		if p.option(name) != nil {
			return p.isSet(name)
		}
	}
	return !p.hasOldDefaults()
}

func (p *Project) hasOldDefaults() bool { return p.TypeScript[0] != 0 && p.TypeScript[0] < 6 }

// Translate returns a configuration that checks the same files in the same way, and writes nothing.
// It extends none, since TypeScript 7 refuses a dropped option even where it is overridden.
func (p *Project) Translate() Object {
	options := Object{}
	for _, name := range p.Keys("compilerOptions") {
		if !slices.Contains(needless, name) && !slices.Contains(lost, name) {
			options[name] = json.RawMessage(p.option(name))
		}
	}
	p.keepDefaults(options)
	p.locate(options)
	p.modernize(options)
	options["noEmit"] = true
	if p.isSet("composite") {
		options["declaration"] = true
	}

	config := Object{"compilerOptions": options, "include": append([]string{}, p.Include()...), "exclude": p.exclude()}
	if files := p.Paths("files"); len(files) > 0 {
		config["files"] = files
	}
	return config
}

func (p *Project) exclude() []string {
	if stated := p.Paths("exclude"); stated != nil {
		return stated
	}
	return append([]string{}, p.OutDirs...)
}

// keepDefaults states what a jsconfig.json implies, and the defaults that TypeScript 6 has changed.
func (p *Project) keepDefaults(options Object) {
	byDefault := func(defaults Object) {
		for name, value := range defaults {
			if options[name] == nil {
				options[name] = value
			}
		}
	}
	if path.Base(p.Path) == tsconfig.JavaScript {
		byDefault(Object{"allowJs": true, "skipLibCheck": true, "maxNodeModuleJsDepth": 2})
	}
	if p.hasOldDefaults() {
		byDefault(Object{"strict": false, "types": []string{"*"}, "noUncheckedSideEffectImports": false})
	}
}

// locate makes each path absolute.
func (p *Project) locate(options Object) {
	for _, name := range []string{"typeRoots", "rootDirs"} {
		if paths := p.Paths("compilerOptions." + name); paths != nil {
			options[name] = paths
		}
	}
	options["rootDir"] = filepath.VolumeName(p.Dir) + "/" // the files of other projects are read as sources
	if types := p.option("types"); types != nil {
		names := types.Texts()
		for i, name := range names {
			if strings.HasPrefix(name, ".") {
				names[i] = path.Join(p.Dir, name)
			}
		}
		options["types"] = names
	}
	paths := Object{}
	if p.BaseURL != "" {
		paths["*"] = []string{path.Join(p.BaseURL, "*")}
	}
	for _, alias := range p.Aliases {
		paths[alias.Pattern] = alias.Targets
	}
	if len(paths) > 0 {
		options["paths"] = paths
	}
}

// modernize replaces the values that TypeScript 7 has dropped.
func (p *Project) modernize(options Object) {
	is := func(name string, values ...string) bool {
		return slices.Contains(values, strings.ToLower(p.option(name).Text()))
	}
	if is("target", "es3", "es5") {
		options["target"] = "es2015"
	}
	if is("module", "none", "amd", "umd", "system") {
		options["module"] = "esnext"
	}
	version := p.TypeScript
	if version[0] == 0 {
		version[0] = 7
	}
	if resolution := p.Resolution(version); resolution == tsconfig.Node10 || resolution == tsconfig.Classic {
		options["moduleResolution"], options["resolvePackageJsonExports"], options["resolvePackageJsonImports"] = "bundler", false, false
	}
	for _, name := range []string{"esModuleInterop", "allowSyntheticDefaultImports", "alwaysStrict"} { // which are always on
		delete(options, name)
	}
}
