package app

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const dynamicImport = "dynamic-import"

// loadSheet ends a lazy chunk, so that its import waits for its styles. A failure leaves it unstyled.
const loadSheet = `await new Promise(done=>document.head.append(Object.assign(document.createElement("link"),` +
	`{rel:"stylesheet",href:new URL(%s,import.meta.url),onload:done,onerror:done})));` + "\n"

// splitStyles has the styles of a lazy chunk load with it. esbuild puts them into
// the entry's sheet, where a route's global rules would apply before it is visited.
func (b *build) splitStyles(files map[string][]byte, meta *metafile) {
	var lazy []string // the chunks that have styles, as the metafile names them
	for name, output := range meta.Outputs {
		if output.CSSBundle != "" && !slices.ContainsFunc(b.page.entries, func(e *entry) bool { return e.key == output.EntryPoint }) {
			lazy = append(lazy, name)
		}
	}
	if lazy == nil {
		return
	}
	slices.Sort(lazy)
	var inputs map[string]metaNode
	if err := json.Unmarshal(meta.Inputs, &inputs); err != nil {
		b.fail("", err)
		return
	}
	for _, output := range meta.Outputs {
		delete(files, outputName(output.CSSBundle))
		delete(files, outputName(output.CSSBundle)+".map")
	}

	// Each script gets a sheet that imports those which it reaches at once, and the page has not got yet.
	var entries []api.EntryPoint
	b.joined = map[string]string{}
	join := func(script string, seen map[string]bool) {
		if imports := staticSheets(inputs, script, seen); imports != "" {
			b.joined[script+".css"] = imports
			stem, _, _ := strings.Cut(path.Base(script), ".")
			entries = append(entries, api.EntryPoint{InputPath: ownScheme + script + ".css", OutputPath: stem})
		}
	}
	eager := map[string]bool{}
	for _, e := range b.page.entries {
		if e.isScript {
			join(e.key, eager)
		}
	}
	for _, name := range lazy {
		join(meta.Outputs[name].EntryPoint, maps.Clone(eager))
	}
	sheetOf := b.bundleSheets(entries, files)

	for _, e := range b.page.entries {
		e.styles = sheetOf[e.key]
	}
	loads := map[string]string{}
	for _, name := range lazy {
		if sheet := sheetOf[meta.Outputs[name].EntryPoint]; sheet != "" {
			loads[name] = sheet
			files[outputName(name)] = beforeMapComment(files[outputName(name)], fmt.Sprintf(loadSheet, quote("./"+url.PathEscape(path.Base(sheet)))))
		}
	}
	b.rehash(files, meta, loads)
}

// staticSheets returns an @import for each new style sheet that a module reaches without import(), in the order in which they run.
func staticSheets(inputs map[string]metaNode, module string, seen map[string]bool) string {
	var imports strings.Builder
	var visit func(name string)
	visit = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		if isSheet(name) {
			imports.WriteString("@import " + cssString(ownScheme+name) + ";\n")
			return
		}
		for _, imported := range inputs[name].Imports {
			if !imported.External && imported.Kind != dynamicImport {
				visit(imported.Path)
			}
		}
	}
	visit(module)
	return imports.String()
}

// compiledSheet fits the suffixes under which compiler/bundle hands CSS to esbuild.
var compiledSheet = regexp.MustCompile(`\?vue&(style=\d+|sheet)$`)

func isSheet(input string) bool {
	return !strings.HasPrefix(input, ownNamespace+":") && (styleFile.MatchString(input) || compiledSheet.MatchString(input))
}

func cssString(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `, "\r", `\d `, "\f", `\c `).Replace(text) + `"`
}

// bundleSheets adds the joined sheets to files, and returns the name of each by its script.
func (b *build) bundleSheets(entries []api.EntryPoint, files map[string][]byte) map[string]string {
	warnings := b.Warnings // the first build has given them all
	sheets, meta := b.run(entries)
	b.Warnings = warnings
	if meta == nil {
		return nil
	}
	maps.Copy(files, sheets)
	sheetOf := map[string]string{}
	for name, output := range meta.Outputs {
		if script, ok := strings.CutPrefix(output.EntryPoint, ownNamespace+":"); ok {
			sheetOf[strings.TrimSuffix(script, ".css")] = outputName(name)
		}
	}
	return sheetOf
}

// beforeMapComment adds a line to a script, where it moves no other.
func beforeMapComment(script []byte, line string) []byte {
	end := len(script)
	if last := bytes.LastIndexByte(bytes.TrimSuffix(script, []byte("\n")), '\n') + 1; bytes.HasPrefix(script[last:], []byte("//# sourceMappingURL=")) {
		end = last
	}
	return slices.Concat(script[:end], []byte(line), script[end:])
}

// rehash gives a new name to each script that now loads a sheet, or leads to one that does,
// so that a name still tells of all that is behind it. No name changes its length.
func (b *build) rehash(files map[string][]byte, meta *metafile, loads map[string]string) {
	importers := map[string][]string{}
	for name, output := range meta.Outputs {
		for _, imported := range output.Imports {
			importers[imported.Path] = append(importers[imported.Path], name)
		}
	}
	behind := map[string]string{} // by script, the names of the sheets
	for _, chunk := range slices.Sorted(maps.Keys(loads)) {
		seen := map[string]bool{}
		for pending := []string{chunk}; len(pending) > 0; pending = pending[1:] {
			if name := pending[0]; !seen[name] {
				seen[name], behind[name] = true, behind[name]+loads[chunk]
				pending = append(pending, importers[name]...)
			}
		}
	}

	var pairs []string
	for name, sheets := range behind {
		end := name[len(name)-len("-.js")-hashLength:]
		pairs = append(pairs, end, "-"+hash([]byte(name+sheets))+".js")
	}
	rename := strings.NewReplacer(pairs...)
	for name := range behind {
		name = outputName(name)
		script, sourceMap := files[name], files[name+".map"]
		delete(files, name)
		delete(files, name+".map")
		files[rename.Replace(name)] = []byte(rename.Replace(string(script)))
		if sourceMap != nil {
			files[rename.Replace(name)+".map"] = sourceMap
		}
	}
	for _, e := range b.page.entries {
		e.output = rename.Replace(e.output)
	}
}
