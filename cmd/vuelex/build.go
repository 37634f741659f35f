package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/compiler"
	webapp "github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
)

func (a *app) buildCommand() *cobra.Command {
	var (
		opts   = webapp.Options{Aliases: map[string]string{}}
		outdir string
		serve  bool
		port   uint16
	)
	cmd := &cobra.Command{
		Use:   "build [DIR]",
		Short: "Build or serve a Vue 3 application",
		Long: `Build bundles the application in DIR, or in the current folder, with no Node.
It takes a project as create-vue lays it out, with its packages installed: the
entries are the module scripts and the style sheets of index.html.

It does not run vite.config, and so neither Vite's plugins nor PostCSS.
A build that fails leaves the earlier output as it is.`,
		Example: `  vuelex build
  vuelex build my-app --base /app/ --outdir site
  vuelex build --serve`,
		RunE: func(cmd *cobra.Command, dirs []string) error {
			switch {
			case len(dirs) > 1:
				return usageError(cmd, "build takes one folder")
			case a.dialect == lexer.Vue2:
				return usageError(cmd, "build is for Vue 3")
			case serve && outdir != "":
				return usageError(cmd, "--serve writes no output, so it takes no --outdir")
			case !serve && cmd.Flags().Changed("port"):
				return usageError(cmd, "--port is for --serve")
			}
			opts.Dir, opts.Environ, opts.Compiler = cmp.Or(strings.Join(dirs, ""), "."), os.Environ(), a.withFlags(compiler.Options{})
			if serve {
				return a.serve(cmd.Context(), opts, int(port))
			}
			return a.build(opts, cmp.Or(outdir, filepath.Join(opts.Dir, "dist")))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&outdir, "outdir", "", "the `folder` for the output (default: dist in DIR)")
	flags.StringVar(&opts.Base, "base", "/", "the `URL` that the output is served under, or ./ for any")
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
	flags.BoolVar(&serve, "serve", false, "build for development, serve on 127.0.0.1, and reload the browser after each save")
	flags.Uint16Var(&port, "port", 5173, "the `port` for --serve; 0 takes any that is free")
	return cmd
}

func (a *app) build(opts webapp.Options, outdir string) error {
	if a.limitHeap != nil && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1) // a build makes little garbage, so the first collection can wait for the limit on memory
	}
	began := time.Now()
	project, err := webapp.Open(opts)
	if err != nil {
		return err
	}
	result := project.Build()
	if err := result.WriteMessages(a.stdout, a.colour); err != nil {
		return err
	}
	if len(result.Errors) > 0 {
		if refusal := result.Refusal(); refusal != nil {
			return refusal
		}
		a.totals.Faulty++
		a.complain("the build has failed, and " + termtext.Path(outdir) + " is as it was")
		return nil
	}
	if err := project.Write(result, outdir); err != nil {
		return err
	}
	if err := result.WriteTable(a.stdout, outdir); err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "built in %v\n", time.Since(began).Round(time.Millisecond))
	return err
}

// serve runs until it is interrupted.
func (a *app) serve(ctx context.Context, opts webapp.Options, port int) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	// Once the output is closed there is nobody to tell, and the server goes on.
	err := webapp.Serve(ctx, opts, port, webapp.Events{
		Listening: func(url string) { _, _ = fmt.Fprintf(a.stdout, "serving %s\n", termtext.Line(url)) },
		Built: func(r *webapp.Result, took time.Duration) {
			outcome := "built"
			if len(r.Errors) > 0 {
				outcome = "failed"
			}
			_ = r.WriteMessages(a.stdout, a.colour)
			_, _ = fmt.Fprintf(a.stdout, "%s in %v\n", outcome, took.Round(time.Millisecond))
		},
	})
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("port %d is in use: choose another with --port", port)
	}
	return err
}
