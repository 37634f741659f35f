package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/text/termtext"
	"github.com/vuelex/vuelex/internal/view/vuejson"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

const formatJS format = "js"

func (a *app) compileCommand() *cobra.Command {
	var (
		as   = formatJSON
		opts compiler.Options
	)
	cmd := &cobra.Command{
		Use:   "compile PATH...",
		Short: "Compile templates and components to JavaScript",
		Long: `Compile gives the code that Vue's own compiler gives. On a terminal it shows the
code alone. Elsewhere it prints a line of JSON for each file, {"file", "id",
"code", "lang", "bindings", "styles", "errors", "warnings"}.

With --vue 2 it always prints JSON, {"file", "render", "staticRenderFns", "errors"}.`,
		Example: `  echo '<p>{{ greeting }}</p>' | vuelex compile -
  vuelex compile --prod --format js App.vue > App.js
  vuelex compile --vue 2 Legacy.vue | jq -r .render`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if a.dialect != lexer.Vue2 {
				return a.eachFile(paths, func(j *job) error { return a.compile(j, opts, as) })
			}
			for _, name := range []string{"prod", "ssr", "id", "source-map"} {
				if cmd.Flags().Changed(name) {
					return usageError(cmd, "--"+name+" is for Vue 3")
				}
			}
			if cmd.Flags().Changed("format") && as != formatJSON {
				return usageError(cmd, "Vue 2's code comes only as JSON")
			}
			return a.eachFile(paths, (*job).compileVue2)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&opts.Production, "prod", false, "follow Vue's production build")
	flags.BoolVar(&opts.SSR, "ssr", false, "write code for the server")
	flags.StringVar(&opts.ID, "id", "", "the `ID` of a component's scoped styles, without data-v- (default: a hash)")
	flags.BoolVar(&opts.SourceMap, "source-map", false, `add the source map to the JSON, as "map"`)
	a.formatFlag(cmd, &as, formatJS)
	return cmd
}

// compilerOptions adds the shared flags to those of compile.
func (j *job) compilerOptions(opts compiler.Options) compiler.Options {
	opts.Filename, opts.Whitespace, opts.Delimiters, opts.Limits = j.filename(), j.whitespace, j.delimiters, j.limits
	if j.comments != nil {
		if opts.Comments = compiler.DropComments; *j.comments {
			opts.Comments = compiler.KeepComments
		}
	}
	return opts
}

func (a *app) compile(j *job, opts compiler.Options, as format) error {
	if j.fileMode() == tree.SFC {
		return errors.New("only bare templates can be compiled")
	}
	result, found := j.compiler.Template(j.source, j.compilerOptions(opts))
	list, err := syntaxErrors(found)
	if err != nil {
		return err
	}
	if j.warn(result.Warnings...); as == formatJSON {
		err = j.writeCompiled(result, list)
	} else {
		err = a.showCode(j, result.Code, list)
	}
	return cmp.Or(err, found)
}

func (j *job) writeCompiled(result *compiler.Result, list tree.ErrorList) error {
	w := j.openJSON()
	w.Key("code").String(result.Code).Key("lang").String(result.Lang)
	vuejson.SourceMap(w, result.Map)
	w.Key("bindings").Open('{').Close('}').Key("styles").Open('[').Close(']')
	report.Errors(w, list)
	report.Warnings(w, j.warnings)
	return w.Close('}').End()
}

// showCode prints code alone. Its diagnostics go to standard error, unless a person reads both.
func (a *app) showCode(j *job, code string, list tree.ErrorList) error {
	var frames bytes.Buffer
	if err := report.New(j.name, j.source, list, j.warnings).Text(&frames, a.colour); err != nil {
		return err
	}
	if a.terminal {
		code = termtext.Lines(code) + frames.String()
	} else {
		a.writeError(frames.String())
	}
	_, err := io.WriteString(j.out, code)
	return err
}
