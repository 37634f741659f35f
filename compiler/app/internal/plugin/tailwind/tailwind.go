// Package tailwind stands in for Tailwind 4's plugins for Vite and for PostCSS.
//
// The project's own tailwindcss compiles the sheets. Go finds the words that may be classes.
package tailwind

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/sheet"
	"github.com/vuelex/vuelex/compiler/app/internal/splice"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/css/cssref"
)

//go:embed glue.js
var glue string

// hasUtilities is Tailwind's flag for a sheet that wants the project's classes.
const hasUtilities = 16

type tailwind struct {
	plugin.Base
	project  plugin.Project
	base     string // that is scanned unless a sheet says otherwise
	engine   *engine.Engine
	library  func() (*library, error)
	words    *wordCache
	forParts bool // it takes the sheets that are parts, and leaves the others

	host    plugin.Host
	mu      sync.Mutex
	sheets  map[string][]*compiled // by ID; a component may have several
	parts   map[string][]string    // nil until they are looked for
	batches map[string]*batch      // by their references
}

// library is Tailwind, loaded.
type library struct {
	dir           string
	glue, compile *engine.Func
}

// compiled is a sheet that Tailwind has read.
type compiled struct {
	source  string
	files   []string // that it imports
	build   *engine.Func
	scanner *scanner        // nil if it wants no classes
	given   map[string]bool // the words that build has had; it never forgets one
	output  string
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("optimize")
	o.Only("transformAssetUrls", true)
	base := p.Root
	if strings.HasSuffix(p.Package, "postcss") {
		base = paths.Absolute(p.Dir, o.String("base", ""))
	}
	var both plugin.Chain // each has an engine, so that they work side by side
	for _, forParts := range [...]bool{true, false} {
		t := &tailwind{project: p, base: base, forParts: forParts, sheets: map[string][]*compiled{}, batches: map[string]*batch{}, words: newWordCache()}
		t.engine = engine.New(engine.Options{Dir: p.Dir, Environ: p.Environ, TimeLimit: time.Minute})
		t.library = sync.OnceValues(t.load)
		both = append(both, t)
	}
	return both
}

func (t *tailwind) load() (*library, error) {
	from := cmp.Or(engine.PackageDir(t.project.Package, t.project.Root), t.project.Root)
	dir, version := engine.PackageDir("tailwindcss", from), engine.Version("tailwindcss", from)
	if dir == "" {
		return nil, errors.New(t.project.Package + " needs the package tailwindcss, which is not installed")
	}
	if !strings.HasPrefix(version, "4.") {
		return nil, fmt.Errorf("vuelex runs Tailwind 4, and the project has tailwindcss %s", version)
	}
	exports, err := t.engine.Import(context.Background(), "tailwindcss", from, "compile", "__unstable__loadDesignSystem")
	if err != nil {
		return nil, err
	}
	own, err := t.engine.Run(context.Background(), glue)
	if err == nil {
		_, err = own.Func("tune").Call(exports.Get("__unstable__loadDesignSystem"))
	}
	return &library{dir, own.Func("compile"), exports.Func("compile")}, err
}

func (t *tailwind) Start(host plugin.Host) error {
	t.host = host
	if !t.forParts {
		go func() { _, _ = t.library() }() // beside the bundling; the first sheet gets its error
	}
	return nil
}

func (t *tailwind) Transform(m *plugin.Module) error {
	file, _ := plugin.SplitID(m.ID)
	dir := filepath.Dir(cmp.Or(file, filepath.Join(t.project.Root, "virtual")))
	if m.Lang != plugin.CSS {
		return nil
	}
	p, isPart := t.partOf(m.Code, dir)
	if isPart != t.forParts || !t.isNeeded(m.Code, dir, map[string]bool{}) {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	c, err := t.sheet(m, dir, p)
	if err != nil {
		if placed := (*plugin.Error)(nil); errors.As(err, &placed) && (placed.File == "" || paths.IsInstalled(placed.File)) {
			return &plugin.Error{File: file, Text: "Tailwind: " + placed.Text}
		}
		return err
	}
	m.Code, m.Moved, m.Files = c.output, true, append(m.Files, c.files...)
	if plugin.LangOf(file) == plugin.Vue {
		m.Code = flatten(m.Code)
	}
	return nil
}

// isNeeded reports whether a sheet, or one that it imports, has anything of Tailwind's.
func (t *tailwind) isNeeded(code, dir string, seen map[string]bool) bool {
	if strings.Contains(code, "theme(") || strings.Contains(code, "--spacing(") || strings.Contains(code, "--alpha(") {
		return true
	}
	for rule := range sheet.Rules(code) {
		address := rule.Import(code)
		if isDirective(code, rule) || engine.PackageOf(address) == "tailwindcss" {
			return true
		}
		if address == "" {
			continue
		}
		if file := t.host.Resolve(address, dir, plugin.StyleImport); file != "" && !seen[file] {
			seen[file] = true
			if text, _ := plugin.ReadText(file); t.isNeeded(text, filepath.Dir(file), seen) {
				return true
			}
		}
	}
	return false
}

// sheet returns a sheet with its output for the words that the project has now.
func (t *tailwind) sheet(m *plugin.Module, dir string, p part) (c *compiled, err error) {
	known := t.sheets[m.ID]
	if i := slices.IndexFunc(known, func(c *compiled) bool { return c.source == m.Code }); i >= 0 {
		c = known[i]
	} else {
		if c, err = t.compileOrFind(m, dir, p); err != nil {
			return nil, err
		}
		const most = 4 // the others are earlier versions
		t.sheets[m.ID] = append(known[max(0, len(known)-most):], c)
	}
	var words []string
	if c.scanner != nil {
		words = slices.DeleteFunc(c.scanner.take(), func(word string) bool { return c.given[word] })
	}
	if len(words) == 0 && c.output != "" {
		return c, nil
	}
	for _, word := range words {
		c.given[word] = true
	}
	output, err := c.build.Call(words)
	c.output, _ = output.(string)
	return c, err
}

func (t *tailwind) compileOrFind(m *plugin.Module, dir string, p part) (*compiled, error) {
	if t.forParts {
		if b := t.batchOf(p.references); b.outputs[p.body] != "" {
			return &compiled{source: m.Code, files: b.files, output: b.outputs[p.body]}, nil
		}
	}
	return t.compile(m, dir)
}

func (t *tailwind) compile(m *plugin.Module, dir string) (*compiled, error) {
	lib, err := t.library()
	if err != nil {
		return nil, err
	}
	c := &compiled{source: m.Code, given: map[string]bool{}}
	use := func(file string) {
		c.files = append(c.files, file)
		t.host.Watch(file)
	}
	loadSheet := func(address, from string) (map[string]any, error) {
		file := t.findSheet(address, from, lib)
		if file == "" {
			return nil, fmt.Errorf("there is no style sheet %q", address)
		}
		use(file)
		text, err := plugin.ReadText(file)
		if paths.IsWithin(file, lib.dir) {
			text = sheet.Squeeze(text) // Tailwind reads it a character at a time
		}
		return map[string]any{"path": file, "base": filepath.Dir(file), "content": rebase(text, filepath.Dir(file), dir)}, err
	}
	findModule := func(specifier, from string) (map[string]any, error) {
		file := cmp.Or(engine.Find(specifier, from), t.host.Resolve(specifier, from, plugin.ScriptImport))
		if file == "" {
			return nil, fmt.Errorf("there is no module %q", specifier)
		}
		return map[string]any{"path": file, "base": filepath.Dir(file)}, nil
	}
	t.engine.OnRead(use)
	result, err := lib.glue.Call(lib.compile, m.Code, dir, loadSheet, findModule)
	if err != nil {
		m.Files = append(m.Files, c.files...)
		return nil, err
	}
	about, _ := result.(*engine.Object)
	c.build = about.Func("build")
	if features, _ := about.Get("features").(float64); int(features)&hasUtilities != 0 {
		c.scanner, err = t.newScanner(about)
	}
	return c, err
}

// findSheet gives Tailwind's own sheets from the version that compiles them.
func (t *tailwind) findSheet(address, from string, lib *library) string {
	if file, ok := strings.CutPrefix(address, fileScheme); ok {
		return plugin.Unescape(file)
	}
	if rest, ok := strings.CutPrefix(address+"/", "tailwindcss/"); ok {
		if file := filepath.Join(lib.dir, cmp.Or(strings.TrimSuffix(strings.TrimSuffix(rest, "/"), ".css"), "index")+".css"); paths.IsFile(file) {
			return file
		}
	}
	for _, extension := range [...]string{"", ".css"} {
		if file := t.host.Resolve(address+extension, from, plugin.StyleImport); file != "" {
			return file
		}
	}
	return ""
}

func (t *tailwind) Changed(file string) (stale []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.words.forget(file)
	maps.DeleteFunc(t.batches, func(_ string, b *batch) bool { return slices.Contains(b.files, file) })
	for id, list := range t.sheets {
		t.sheets[id] = slices.DeleteFunc(list, func(c *compiled) bool {
			isStale, isSpoiled := c.update(file)
			if isStale {
				stale = append(stale, id)
			}
			return isSpoiled
		})
	}
	return stale
}

// update reports whether a change to a file may change a sheet's output, and whether it must be compiled anew.
func (c *compiled) update(file string) (isStale, isSpoiled bool) {
	if slices.Contains(c.files, file) {
		return true, true
	}
	if c.scanner == nil {
		return false, false
	}
	added, removed := c.scanner.update(file)
	if len(removed) > 0 {
		plain := strings.ReplaceAll(c.output, `\`, "")
		if slices.ContainsFunc(removed, func(word string) bool { return hasClass(plain, word) }) {
			return true, true
		}
	}
	return slices.ContainsFunc(added, func(word string) bool { return !c.given[word] }), false
}

// hasClass reports whether CSS without its backslashes has a selector for a class, or declares a variable.
func hasClass(css, word string) bool {
	if '0' <= word[0] && word[0] <= '9' {
		word = "3" + word[:1] + " " + word[1:] // as it is escaped
	}
	return strings.HasPrefix(word, "--") && strings.Contains(css, word+":") ||
		slices.ContainsFunc([]string{" ", ":", ")", ",", "["}, func(after string) bool { return strings.Contains(css, "."+word+after) })
}

// rebase makes the relative addresses of a sheet in one folder hold in another.
func rebase(code, from, to string) string {
	if from == to {
		return code
	}
	var changes splice.List
	for _, ref := range cssref.All(code) {
		address := ref.Address(code)
		name, _ := fileurl.Split(address)
		if ref.Import || name == "" || fileurl.IsRemote(address) || name[0] != '.' && !paths.IsFile(filepath.Join(from, name)) {
			continue // it may be an alias, a package or a public file
		}
		changes.Insert(int32(ref.Start), fileurl.Escape(fileurl.Relative(to, from))+"/")
	}
	return changes.Apply(code)
}

// flatten undoes nesting, as Tailwind's plugins do before Vue scopes a block. The scope's attribute then goes to the same place.
func flatten(code string) string {
	result := api.Transform(code, api.TransformOptions{Loader: api.LoaderCSS, Supported: map[string]bool{"nesting": false}, Charset: api.CharsetUTF8})
	if len(result.Errors) > 0 {
		return code // for the build to report
	}
	return string(result.Code)
}
