package config

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// Load returns the settings of the project. Its error joins a *plugin.Error for each
// thing that is wrong or refused; the Config then has only Files.
func Load(ctx context.Context, opts Options) (*Config, error) {
	l := &loader{Config: defaults(opts, opts.Dir), ctx: ctx, opts: opts, plugins: index(pluginRows()), pluginName: pluginName()}
	l.engine, l.added = l.newEngine()
	l.fail(l.load())
	files := slices.Concat(l.files, l.engine.Files())
	if len(l.problems) > 0 {
		return &Config{Files: files}, errors.Join(l.problems...)
	}
	l.Files = files
	return l.Config, nil
}

// loader is one reading of a configuration.
type loader struct {
	*Config
	ctx  context.Context
	opts Options

	engine     *engine.Engine
	added      []string       // the variables that only the configuration sees
	steps      *engine.Object // the exports of js/run.js
	plugins    map[string]treatment
	pluginName *regexp.Regexp

	files    []string
	problems []error
	stages   [stageCount]plugin.Chain

	// What settings leave for later.
	postCSS   any
	lightning bool
	terser    bool
}

func (l *loader) command() string {
	return map[bool]string{false: "build", true: "serve"}[l.opts.Serve]
}

func (l *loader) phase() string {
	return map[bool]string{false: "production", true: "development"}[l.opts.Serve]
}

func (l *loader) load() error {
	l.File = l.opts.File
	if l.File == "" {
		l.File = l.find(l.opts.Dir, "vite.config", ".js .mjs .ts .cjs .mts .cts")
	} else if !paths.Exists(l.File) {
		return &plugin.Error{File: l.File, Text: "there is no such file"}
	}
	var plugins []any
	if l.File != "" {
		result, err := l.run()
		if err != nil {
			return err
		}
		config := result.Object("config")
		l.Config = l.rooted(config)
		l.Environ, _ = option.Strings(result.Get("environ"))
		l.Environ = slices.DeleteFunc(l.Environ, func(variable string) bool { return slices.Contains(l.added, variable) })
		l.applySettings(config)
		plugins = engine.List(result.Get("plugins"))
	}
	l.override(l.opts)
	l.Script.Pure = slices.DeleteFunc(l.Script.Pure, func(name string) bool { return name == "debugger" }) // often listed, but no function
	l.applyPlugins(plugins)
	l.fail(l.applyPostCSS())
	l.finishPlugins()
	return l.engine.TakeError()
}

// find returns the first file that exists in a folder, of those with the name and one of the extensions, or "".
func (l *loader) find(dir, name, extensions string) string {
	for extension := range strings.SplitSeq(extensions, " ") {
		file := filepath.Join(dir, name+extension)
		l.files = append(l.files, file)
		if paths.Exists(file) {
			return file
		}
	}
	return ""
}

// step calls a function of js/run.js with the default export of a file, if it names one.
func (l *loader) step(name, file string, exported any, args ...any) (_ *engine.Object, err error) {
	if l.steps == nil {
		if l.steps, err = l.engine.Run(l.ctx, runSource); err != nil {
			return nil, err
		}
	}
	if file != "" {
		exports, err := l.engine.Import(l.ctx, file, l.opts.Dir, "default")
		if err != nil {
			return nil, placed(file, err)
		}
		exported = exports.Get("default")
	}
	result, err := l.steps.Func(name).CallContext(l.ctx, append([]any{exported}, args...)...)
	object, _ := result.(*engine.Object)
	return object, placed(cmp.Or(file, l.File), err)
}

func (l *loader) run() (*engine.Object, error) {
	inline := map[string]any{}
	for key, value := range map[string]string{"mode": l.opts.Mode, "base": l.opts.Base} {
		if value != "" {
			inline[key] = value
		}
	}
	if l.opts.OutDir != "" {
		inline["build"] = map[string]any{"outDir": l.opts.OutDir}
	}
	return l.step("configure", l.File, nil, map[string]any{"command": l.command(), "mode": l.Mode}, inline, l.opts.Skip)
}

// rooted returns the defaults for the root that a configuration names.
func (l *loader) rooted(config *engine.Object) *Config {
	root := paths.Absolute(l.opts.Dir, config.Text("root"))
	if target, err := filepath.EvalSymlinks(root); err == nil {
		root = target
	}
	c := defaults(l.opts, root)
	c.File = l.File
	return c
}

// placed puts the errors that have no place into a file.
func placed(file string, err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []error
		for _, inner := range joined.Unwrap() {
			all = append(all, placed(file, inner))
		}
		return errors.Join(all...)
	}
	if at := (*plugin.Error)(nil); errors.As(err, &at) && at.File != "" {
		return err
	}
	return &plugin.Error{File: file, Text: err.Error()}
}

func (l *loader) fail(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		l.problems = append(l.problems, joined.Unwrap()...)
	} else if err != nil {
		l.problems = append(l.problems, err)
	}
}

// skips reports whether the caller has asked to go on without a setting or a plugin.
// The last parts of a setting's name are enough.
func (l *loader) skips(name string) bool {
	return slices.ContainsFunc(l.opts.Skip, func(skip string) bool { return skip == name || strings.HasSuffix(name, "."+skip) })
}

// refuse reports what cannot be done, unless it is skipped.
func (l *loader) refuse(at *plugin.Error, kind, name, why string) {
	if l.skips(name) {
		return
	}
	what := "vuelex cannot apply the " + kind + " " + name
	if why != "" {
		what += ": " + why
	}
	problem := &plugin.Error{File: cmp.Or(at.File, l.File), Line: at.Line, Column: at.Column, Text: engine.Refusal(name, what)}
	l.problems = append(l.problems, problem)
}

func (l *loader) refuseSetting(name, why string) { l.refuse(&plugin.Error{}, "setting", name, why) }

// monitor has a build watch what the configuration's functions read, and fail for what they throw.
type monitor struct {
	plugin.Base
	engine *engine.Engine
}

func (m monitor) Start(host plugin.Host) error {
	m.engine.OnRead(host.Watch)
	return nil
}

func (m monitor) Transform(*plugin.Module) error { return m.engine.TakeError() }

func (m monitor) Finish([]plugin.File) ([]plugin.File, error) { return nil, m.engine.TakeError() }
