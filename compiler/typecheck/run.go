package typecheck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/cache"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapper"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/project"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/tsc"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/vueopts"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
)

// Options say what to check, and with which programs.
type Options struct {
	Dir     string // the project's folder, or one inside it; empty for the current one
	Project string // its tsconfig; by default the nearest in Dir or above. If that has files of its own, naming it leaves out its references

	// Compiler is TypeScript's native compiler. By default it is taken from the project's packages, or from the PATH.
	Compiler string

	// Mapper is the command that the compiler starts to read components: a
	// program that calls [ServeMapper]. By default it is "vuelex typecheck --mapper".
	Mapper []string

	// CacheDir, if set, keeps verdicts, so that a project is checked again only when a file that it depends on has changed.
	CacheDir string

	// Limits apply to each component. The compiler collects its garbage when it nears MemoryBytes.
	Limits tree.Limits

	// Progress, if set, is called before each project is checked.
	Progress func(config string, done, total int)
}

// Run checks a project and those that it refers to, and changes none of their files. Errors
// in them are in the report. An error is returned when there is no verdict, as after a crash of the compiler.
func Run(ctx context.Context, opts Options) (*Report, error) {
	opts.Limits = opts.Limits.WithDefaults()
	_, projects, err := project.Find(cmp.Or(opts.Dir, "."), opts.Project)
	if err != nil {
		return nil, err
	}
	if opts.Compiler == "" {
		var folders []string
		for _, p := range projects {
			folders = append(folders, p.PackageFolders()...)
		}
		opts.Compiler, err = tsc.Find(ctx, folders)
	} else {
		opts.Compiler, err = absoluteProgram(opts.Compiler)
	}
	if err != nil {
		return nil, err
	}
	if opts.Mapper, err = mapperCommand(opts.Mapper); err != nil {
		return nil, err
	}
	c := collector{limits: opts.Limits}
	for i, p := range projects {
		if opts.Progress != nil {
			opts.Progress(p.Path, i, len(projects))
		}
		v, err := opts.check(ctx, p)
		if err != nil {
			return nil, err
		}
		c.add(p, v)
	}
	return c.report()
}

func absoluteProgram(name string) (string, error) {
	program, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(program)
}

func defaultMapper() []string { return []string{"vuelex", "typecheck", "--mapper"} }

func mapperCommand(command []string) ([]string, error) {
	if len(command) == 0 {
		command = defaultMapper()
	}
	program, err := absoluteProgram(command[0])
	return append([]string{program}, command[1:]...), err
}

// A verdict is what one run of the compiler has found.
type verdict struct {
	Errors []tsc.Error // those in the staged configuration have no file
	Notes  []mapper.Note
	Files  []string
}

func (opts *Options) check(ctx context.Context, p *project.Project) (*verdict, error) {
	settings := vueopts.Of(p.Config)
	if lib := settings.Options().Lib; lib == "vue" && p.VersionOf(lib)[0] != 0 && !p.VersionOf(lib).In(">=3.5") {
		version := p.VersionOf(lib)
		return nil, fmt.Errorf("%s: checking types needs those of Vue 3.5 or later, and the project has Vue %d.%d", p.Path, version[0], version[1])
	}
	config := p.Translate()
	if opts.CacheDir == "" {
		return opts.judge(ctx, p, config, settings)
	}
	entry, err := cache.Open(opts.CacheDir, p.Path,
		[]any{config, settings, opts.Limits, opts.Mapper, mapper.Identity(opts.Compiler), mapper.Identity(opts.Mapper[0]), p.Sources(settings.Extensions())})
	if err != nil {
		return nil, err
	}
	v := new(verdict)
	if entry.Load(v) {
		return v, nil
	}
	v, err = opts.judge(ctx, p, config, settings)
	if err == nil && !slices.ContainsFunc(v.Errors, awaitsFile) {
		entry.Store(v, v.Files)
	}
	return v, err
}

// awaitsFile reports whether an error may be for want of a file in a place that the cache does not watch.
func awaitsFile(e tsc.Error) bool {
	switch e.Code {
	case "TS2307", "TS2732", "TS2792", "TS2882", "TS7016": // of modules
		return strings.Contains(e.Message, " '.") || strings.Contains(e.Message, " '/") || strings.Contains(e.Message, " '#")
	case "TS2688", "TS5012", "TS6053", "TS6231": // of files
		return true
	}
	return false
}

// compile runs the compiler on a configuration, which it stages in a temporary folder.
func (opts *Options) compile(ctx context.Context, p *project.Project, config project.Object, mapping mapper.Options) (_ *verdict, err error) {
	stage, err := os.MkdirTemp("", "vuelex-typecheck-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	stage = tsconfig.System{}.Real(tsconfig.System{}.Name(stage))
	packageDir, notes := filepath.Join(stage, "mapper"), filepath.Join(stage, "notes")
	if err := mapper.WritePackage(packageDir, opts.Mapper); err != nil {
		return nil, err
	}
	config, mapping.Limits, mapping.Notes = maps.Clone(config), opts.Limits, notes
	config["contentMappers"] = []project.Object{{"package": packageDir, "extensions": mapping.Settings.Extensions(), "options": mapping}}
	name, err := p.Stage(config, stage)
	if err != nil {
		return nil, err
	}
	out, err := tsc.Run(ctx, opts.Compiler, name, p.Dir, opts.Limits.MemoryBytes)
	if err != nil {
		return nil, err
	}
	isStaged := func(file string) bool {
		_, ok := tsconfig.Within(stage, file)
		return ok
	}
	v := &verdict{Errors: out.Errors, Files: slices.DeleteFunc(out.Files, isStaged)}
	for i := range v.Errors {
		e := &v.Errors[i]
		if strings.HasPrefix(e.Message, "The content mapper ") {
			return nil, fmt.Errorf("%s: %s", cmp.Or(e.File, p.Path), e.Message)
		}
		if isStaged(e.File) {
			e.File = ""
		}
		e.Message = strings.ReplaceAll(e.Message, filepath.ToSlash(name), p.Path)
	}
	v.Notes, err = mapper.ReadNotes(notes)
	return v, err
}
