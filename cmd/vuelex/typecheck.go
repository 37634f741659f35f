package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/lexer"
)

// typeSettings are the flags that typecheck shares with build.
type typeSettings struct {
	project, compiler string
	noCache           bool
}

func (t *typeSettings) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&t.project, "project", "", "the tsconfig `file` (default: the nearest in DIR or above)")
	flags.StringVar(&t.compiler, "tsc", "", "TypeScript's native compiler, as a `file` (default: from the project's packages, or the PATH)")
	flags.BoolVar(&t.noCache, "no-cache", false, "check the types again even if no file has changed")
}

func (a *app) typecheckCommand() *cobra.Command {
	var (
		types          typeSettings
		as             = formatText
		skip           []string
		show           string
		setUp, mapping bool
	)
	cmd := &cobra.Command{
		Use:   "typecheck [DIR]",
		Short: "Check the types in a project, templates included",
		Long: `Typecheck runs TypeScript's native compiler, version 7.1 or later, on the project
in DIR and those that it refers to. It reports what vue-tsc would, needs no Node,
and changes no file.

A block that it cannot read, such as a template in Pug, and a plugin of vue-tsc
are named, and make the exit status 2 unless --skip names them too.`,
		Example: `  vuelex typecheck
  vuelex typecheck --project tsconfig.app.json --format github
  vuelex typecheck --print src/App.vue
  vuelex typecheck --setup`,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			dir := cmp.Or(strings.Join(dirs, ""), ".")
			switch {
			case len(dirs) > 1:
				return usageError(cmd, "typecheck takes one folder")
			case a.dialect == lexer.Vue2:
				return usageError(cmd, "typecheck is for Vue 3")
			case mapping:
				return a.serveMapper()
			case show != "":
				return a.printTypeScript(show, types.project)
			case setUp:
				return a.setUpMapper(dir, types.project)
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			found, err := a.typecheck(ctx, dir, types)
			if err != nil {
				return err
			}
			return a.reportTypes(found, as, skip)
		},
	}
	types.addFlags(cmd)
	flags := cmd.Flags()
	flags.Var(oneWordOf(&as, formatText, formatJSON, formatGitHub), "format", "code frames, a line of JSON a file, or annotations for GitHub Actions")
	flags.StringArrayVar(&skip, "skip", nil, "go on without a language, a plugin or an option of this `NAME`; may be repeated")
	flags.StringVar(&show, "print", "", "print the TypeScript that stands for the component in `file`, and check nothing")
	flags.BoolVar(&setUp, "setup", false, "let the project's own tsc and TypeScript's language server read .vue files")
	flags.BoolVar(&mapping, "mapper", false, "be the content mapper, which TypeScript starts")
	cmd.MarkFlagsMutuallyExclusive("print", "setup", "mapper")
	return cmd
}

// startTypecheck checks in the background. The function that it returns waits for that, and writes the report.
func (a *app) startTypecheck(ctx context.Context, dir string, types typeSettings, skip []string) func() (passed bool, err error) {
	var (
		found   *typecheck.Report
		err     error
		running sync.WaitGroup
	)
	running.Go(func() { found, err = a.typecheck(ctx, dir, types) })
	return func() (bool, error) {
		running.Wait()
		if err == nil {
			err = a.reportTypes(found, formatText, skip)
		}
		return a.totals.Faulty+a.totals.Refused == 0, err
	}
}

func (a *app) typecheck(ctx context.Context, dir string, types typeSettings) (*typecheck.Report, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	opts := typecheck.Options{Dir: dir, Project: types.project, Compiler: types.compiler, Mapper: mapperCommand(self), Limits: a.limits}
	if caches, err := os.UserCacheDir(); err == nil && !types.noCache {
		opts.CacheDir = filepath.Join(caches, "vuelex", "typecheck")
	}
	if a.terminal {
		p := startProgress(a.stdout)
		defer p.stop()
		opts.Progress = func(config string, done, total int) {
			p.show(fmt.Sprintf("checking %s (%d of %d)", termtext.Line(filepath.Base(config)), done+1, total))
		}
	}
	return typecheck.Run(ctx, opts)
}

func mapperCommand(program string) []string { return []string{program, "typecheck", "--mapper"} }

func (a *app) serveMapper() error {
	if a.limitHeap != nil {
		debug.SetGCPercent(400) // the setting that it inherits is meant for the compiler
	}
	return typecheck.ServeMapper(a.stdin, a.stdout)
}

func (a *app) printTypeScript(file, project string) error {
	if dir, err := filepath.Abs(filepath.Dir(file)); err == nil && project == "" {
		project = tsconfig.System{}.Nearest(filepath.ToSlash(dir), tsconfig.TypeScript, tsconfig.JavaScript)
	}
	return a.eachFile([]string{file}, func(j *job) error {
		module, found := typecheck.Component(j.source, typecheck.ComponentOptions{Filename: j.filename(), Project: project, Limits: j.limits})
		if module == nil {
			return found
		}
		if a.terminal {
			module.Code = termtext.Lines(module.Code)
		}
		_, err := io.WriteString(j.out, module.Code)
		if found != nil {
			a.complain(termtext.Line(j.name + ": " + found.Error()))
		}
		return cmp.Or(err, found)
	})
}

func (a *app) setUpMapper(dir, project string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if onPath, err := exec.LookPath("vuelex"); err == nil && isSameFile(onPath, program) {
		program = "vuelex" // which also holds on a colleague's machine
	}
	written, err := typecheck.Install(typecheck.Options{Dir: dir, Project: project, Mapper: mapperCommand(program)})
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, name := range written {
		text.WriteString("wrote " + termtext.Path(shortName(name)) + "\n")
	}
	_, err = io.WriteString(a.stdout, text.String()+"Run tsc with --runExternalCode, and let your editor's TypeScript server run external code.\n")
	return err
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// shortName returns a file's path from the working folder.
func shortName(name string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, name); err == nil {
			return relative
		}
	}
	return name
}
