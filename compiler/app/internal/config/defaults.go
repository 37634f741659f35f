package config

import (
	"cmp"
	"path"
	"path/filepath"

	"github.com/vuelex/vuelex/compiler"
)

// inlineLimit is the size below which Vite makes an asset a data URL.
const inlineLimit = 4096

// defaults returns the settings of a project whose configuration names only its root.
func defaults(opts Options, root string) *Config {
	mode, condition := "production", "production"
	if opts.Serve {
		mode, condition = "development", "development"
	}
	c := &Config{
		Mode: cmp.Or(opts.Mode, mode), Root: root, Base: "/",
		PublicDir: filepath.Join(root, "public"), EnvDir: root, EnvPrefix: []string{"VITE_"}, Environ: opts.Environ,
		Define: map[string]string{},
		Resolve: Resolve{
			Extensions: []string{".mjs", ".js", ".mts", ".ts", ".jsx", ".tsx", ".json"},
			Conditions: []string{"module", "browser", condition},
			MainFields: []string{"browser", "module", "jsnext:main", "jsnext", "main"},
			Dedupe:     []string{"vue"},
		},
		Vue: Vue{Compiler: compiler.Options{Assets: compiler.Assets{IncludeAbsolute: true}}}, // so that "/logo.png" gets the base
		CSS: CSS{Sass: map[string]Sass{}},
		Build: Build{
			Entries: []Entry{{File: filepath.Join(root, "index.html")}},
			OutDir:  filepath.Join(root, "dist"), AssetsDir: "assets", CopyPublic: true,
			Minify: !opts.Serve, MinifyCSS: !opts.Serve, SplitCSS: true, ModulePreload: true,
			Inline: func(string, []byte) (bool, error) { return false, nil },
		},
	}
	c.Build.FileName = func(o Output) (string, error) {
		if o.Kind == AssetOutput {
			return path.Join(c.Build.AssetsDir, "[name]-[hash][extname]"), nil
		}
		return path.Join(c.Build.AssetsDir, "[name]-[hash].js"), nil
	}
	return c
}

// override applies what the caller chose over the configuration.
func (c *Config) override(opts Options) {
	c.Base, c.Build.OutDir = cmp.Or(opts.Base, c.Base), cmp.Or(opts.OutDir, c.Build.OutDir)
	if len(opts.Entries) > 0 {
		c.Build.Entries = nil
		for _, file := range opts.Entries {
			c.Build.Entries = append(c.Build.Entries, Entry{File: file})
		}
	}
}
