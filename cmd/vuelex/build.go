package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/compiler"
	webapp "github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
)

func (a *app) buildCommand() *cobra.Command {
	var (
		opts  = webapp.Options{Aliases: map[string]string{}}
		serve bool
		port  uint16
		types typeSettings
		typed bool
	)
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Build or serve a Vue 3 application",
		Long: `Build bundles the Vite project in DIR, or in the current folder, with no Node.
Its packages must be installed. It runs the project's vite.config, and names each
plugin and each setting that it cannot apply.

A build that fails leaves the earlier output as it is.`,
		Example: `  vuelex build
  vuelex build --typecheck
  vuelex build my-app --base /app/ --outdir site
  vuelex build --serve`,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			hasPort := cmd.Flags().Changed("port")
			switch {
			case len(dirs) > 1:
				return usageError(cmd, "build takes one folder")
			case a.dialect == lexer.Vue2:
				return usageError(cmd, "build is for Vue 3")
			case serve && opts.OutDir != "":
				return usageError(cmd, "--serve writes no output, so it takes no --outdir")
			case !serve && hasPort:
				return usageError(cmd, "--port is for --serve")
			case serve && typed:
				return usageError(cmd, "--typecheck is for a build that is written, not for --serve")
			case !typed && types != typeSettings{}:
				return usageError(cmd, "--project, --tsc and --no-cache are for --typecheck")
			}
			opts.Dir, opts.Compiler = strings.Join(dirs, ""), a.withFlags(compiler.Options{})
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
			defer stop()
			defer context.AfterFunc(ctx, stop)() // a second signal ends the process at once
			if serve {
				return a.serve(ctx, opts, int(port), hasPort)
			}
			if typed {
				return a.build(ctx, opts, a.startTypecheck(ctx, opts.Dir, types, opts.Skip))
			}
			return a.build(ctx, opts, func() (bool, error) { return true, nil })
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Config, "config", "", "the configuration `file` (default: the vite.config in DIR)")
	flags.StringVar(&opts.OutDir, "outdir", "", "the `folder` for the output (default: build.outDir, or dist in DIR)")
	flags.StringVar(&opts.Base, "base", "", "the `URL` that the output is served under, or ./ for any (default: base, or /)")
	flags.StringArrayVar(&opts.Entries, "entry", nil, "a page, script or style `file` in DIR to start from; may be repeated")
	flags.StringArrayVar(&opts.Skip, "skip", nil, "go on without the plugin or the setting of this `name`; may be repeated")
	flags.BoolVar(&opts.SourceMap, "sourcemap", false, "write source maps")
	flags.BoolVar(&opts.SourceMap, "source-map", false, "the same as --sourcemap, as compile spells it")
	flags.Func("alias", "resolve imports that start with a name elsewhere, as `NAME=PATH`; may be repeated", func(text string) error {
		name, target, _ := strings.Cut(text, "=")
		if name == "" || target == "" || strings.ContainsAny(name[:1], "./") {
			return errors.New("want a name and a path from DIR, such as @=./src")
		}
		opts.Aliases[name] = target
		return nil
	})
	flags.StringVar(&opts.Mode, "mode", "", "also read .env.`NAME` (default: production, or development with --serve)")
	flags.BoolVar(&serve, "serve", false, "build for development, serve on 127.0.0.1, and update the page after each save")
	flags.Uint16Var(&port, "port", 0, "the `port` for --serve; 0 takes any that is free (default: server.port, or 5173)")
	flags.BoolVar(&typed, "typecheck", false, "check the types meanwhile, and write nothing unless they pass")
	types.addFlags(cmd)
	return cmd
}

// build writes the output only if typesPass agrees.
func (a *app) build(ctx context.Context, opts webapp.Options, typesPass func() (bool, error)) error {
	if a.growHeap != nil {
		a.growHeap() // a build makes little garbage
	}
	began := time.Now()
	result, err := webapp.Build(ctx, opts)
	passed, typesErr := typesPass()
	if failure, ok := errors.AsType[*webapp.Error](err); ok {
		if err := cmp.Or(a.writeMessages(slices.Concat(failure.Warnings, failure.Errors)), failure.Unwrap(), typesErr); err != nil {
			return err
		}
		a.totals.Faulty++
		a.complain("the build has failed, and the output is as it was")
		return nil
	}
	if err == nil {
		err = cmp.Or(a.writeMessages(result.Warnings), typesErr)
	}
	if err == nil && !passed {
		a.complain("the type check has failed, and the output is as it was")
		return nil
	}
	if err == nil {
		err = result.Write(ctx)
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("the build was interrupted, and the output is as it was")
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "%sbuilt in %v\n", fileTable(result), time.Since(began).Round(time.Millisecond))
	return err
}

func (a *app) writeMessages(messages []webapp.Message) error {
	for _, m := range messages {
		if _, err := io.WriteString(a.stdout, m.Frame(a.colour)); err != nil {
			return err
		}
	}
	return nil
}

// fileTable lists the pages and the largest of the built files, and sums up the others.
func fileTable(result *webapp.Result) string {
	const mostRows = 15
	importance := func(f webapp.File) int {
		switch {
		case f.IsPublic || path.Ext(f.Name) == ".map":
			return 0
		case path.Ext(f.Name) == ".html":
			return 2
		}
		return 1
	}
	files := slices.SortedStableFunc(slices.Values(result.Files), func(a, b webapp.File) int {
		return cmp.Or(cmp.Compare(importance(b), importance(a)), cmp.Compare(b.Size, a.Size))
	})
	for i := range files {
		files[i].Name = termtext.Path(filepath.Join(result.OutDir, files[i].Name))
	}
	if len(files) > mostRows {
		rest := webapp.File{Name: fmt.Sprintf("and %d more files", len(files)-(mostRows-1))}
		for _, f := range files[mostRows-1:] {
			rest.Size += f.Size
		}
		files = append(files[:mostRows-1], rest)
	}
	width := 0
	for _, f := range files {
		width = max(width, uniseg.StringWidth(f.Name))
	}
	var table strings.Builder
	for _, f := range files {
		fmt.Fprintf(&table, "%s%*s\n", f.Name, width-uniseg.StringWidth(f.Name)+len("  999 kB"), humanize.Bytes(uint64(f.Size)))
	}
	return table.String()
}
