// Package config runs a project's vite.config, and returns its settings as Go values.
//
// Each setting and each plugin is applied, known to change nothing, or refused by name.
package config

import (
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// Options say which project is meant, and what overrides its configuration.
type Options struct {
	Dir     string   // absolute, with links resolved; the configuration's working folder
	File    string   // the configuration, absolute; by default the vite.config of Dir
	Serve   bool     // the command is "serve", and the default mode "development"
	Mode    string   // these three override the configuration unless they are empty
	Base    string   //
	OutDir  string   // absolute
	Entries []string // absolute; they replace the configuration's
	Skip    []string // the plugins and settings to go on without
	Environ []string // as from os.Environ

	TimeLimit time.Duration // for each call of the project's code; 10 seconds by default

	// ReadEnv returns all variables of the .env files in a folder, expanded, for Vite's loadEnv.
	ReadEnv func(dir, mode string, environ []string) (map[string]string, error)
}

// Config has a project's settings, with Vite's defaults filled in. Its paths are absolute.
// Its functions may be called from several goroutines at once.
type Config struct {
	File     string   // the configuration, or "" if there is none
	Files    []string // the files and folders that it read or looked for; when one changes, load it again
	Warnings []*plugin.Error

	Mode      string
	Root      string
	Base      string // as written, such as "/", "./", "" or "{{.Static}}/"
	PublicDir string // "" for none
	EnvDir    string // "" for none
	EnvPrefix []string
	Environ   []string // the process's variables, as the configuration left them

	Define        map[string]string      // each value is a JavaScript expression
	AssetsInclude func(file string) bool // nil, or takes more files as assets

	Resolve Resolve
	CSS     CSS
	Build   Build
	Script  Script
	Server  Server

	// Vue has the options of Vue's plugin. Its flags, such as __VUE_OPTIONS_API__, are in Define.
	Vue Vue

	Plugins plugin.Chain
}

// Resolve says how an import finds its file.
type Resolve struct {
	// Alias, unless nil, rewrites a specifier, with its query, by the first alias that matches.
	// The result is a specifier again: absolute, relative to the importer, or a package.
	Alias func(specifier string) (string, bool)

	Extensions       []string
	Dedupe           []string // packages that are always looked for from Root
	Conditions       []string // "development|production" is already decided
	MainFields       []string
	PreserveSymlinks bool
	TSConfigPaths    bool // the paths of tsconfig.json apply to imports
}

// CSS has the settings for style sheets.
type CSS struct {
	Sass    map[string]Sass // by "scss" and "sass"
	Modules Modules
}

// Sass has the options for one of its two syntaxes.
type Sass struct {
	// Prepare, unless nil, returns the source with additionalData. It is for a file that
	// a script imports and for a block, not for what those load.
	Prepare func(source, file string) (string, error)

	LoadPaths           []string
	SilenceDeprecations []string
}

// Modules has the options of CSS modules.
type Modules struct {
	// ExportedNames, unless nil, returns the names under which a class is exported (localsConvention).
	ExportedNames func(class string) []string

	// ScopedName, unless nil, returns a class's name in the output (generateScopedName).
	ScopedName func(class, file, css string) (string, error)
}

// Build has the settings for the output.
type Build struct {
	Entries     []Entry // pages and scripts; by default Root's index.html
	OutDir      string
	AssetsDir   string // within OutDir, with forward slashes; may be ""
	EmptyOutDir *bool  // nil if it is not set
	CopyPublic  bool

	Target, CSSTarget []string // as esbuild's --target names them; nil for Vite's default
	SourceMap         api.SourceMap
	Minify, MinifyCSS bool
	OneChunk          bool // lazy modules go into their entry's file, and their styles into its sheet
	SplitCSS          bool // if not, all styles go into one file
	ModulePreload     bool

	// Inline reports whether an asset becomes a data URL (assetsInlineLimit).
	Inline func(file string, contents []byte) (bool, error)

	// FileName returns the pattern for a file of the output, with [name], [hash], [ext] and [extname].
	FileName func(Output) (string, error)

	Manifest string // its name in the output, or "" for none

	// External, unless nil, reports whether an import is left as it is.
	External func(specifier, importer string) (bool, error)

	// RenderURL, unless nil, is experimental.renderBuiltUrl. The zero URL means the usual one.
	RenderURL func(Reference) (URL, error)
}

// Entry is a page, a script or a style sheet that the build starts from.
type Entry struct {
	Name string // the [name] of its file; "" for that of File without its extension
	File string
}

// Output describes a file of the output that needs a name.
type Output struct {
	Kind   OutputKind
	Name   string // for an asset with its extension, as in "index.css"; for a script without
	Source string // the file that it comes from, or ""
}

// OutputKind chooses among entryFileNames, chunkFileNames and assetFileNames.
type OutputKind uint8

// The kinds of output. A style sheet is an asset.
const (
	EntryOutput OutputKind = iota
	ChunkOutput
	AssetOutput
)

// Reference is a place where one file of the output names another.
type Reference struct {
	File     string // the name of the file that is meant
	Host     string // the name of the file that refers to it
	HostType string // "js", "css" or "html"
	Public   bool   // File comes from the public folder
}

// URL is the address of a file. At most one field is set.
type URL struct {
	Text     string
	Runtime  string // a JavaScript expression, for a script only
	Relative bool   // from the host
}

// Script has the settings for scripts, wherever Vite takes them: esbuild, oxc, terserOptions.
type Script struct {
	Drop          api.Drop
	Pure          []string // calls that may go if their result is unused, such as "console.log"
	KeepNames     bool
	LegalComments api.LegalComments
}

// Vue has the options of Vue's plugin.
type Vue struct {
	Compiler      compiler.Options       // Whitespace, Comments, Delimiters, IsCustomElement and Assets
	CustomElement func(file string) bool // nil means the files that end in .ce.vue
}

// Server has the settings for development.
type Server struct {
	Port       int // 0 if it is not set
	StrictPort bool
	Headers    map[string]string
	Proxy      []Proxy // the first that matches applies
}

// Proxy sends some requests to another server.
type Proxy struct {
	Context      string                // as written, for messages
	Match        func(url string) bool // gets the path with its query
	Target       string
	Rewrite      func(url string) (string, error) // nil, or gets and returns the path with its query
	ChangeOrigin bool
	WebSocket    bool // ws is set, or the target's scheme is ws or wss
	Insecure     bool // secure is false
	Forwarded    bool // xfwd
	Headers      map[string]string

	RewriteWebSocketOrigin bool
}
