package main

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

const (
	formatJS  format = "js"
	formatCSS format = "css"
)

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
"code", "lang", "bindings", "styles", "errors", "warnings"}. A .vue file
gives one module, which exports the component; --format css prints its styles.

It runs no preprocessor and no bundler, as vuelex build does. So <style module>
is an error, and so is a style in Sass or in another file with --format css.
The JSON has such a style as it is written, with "compiled": false.

With --vue 2 it always prints JSON, {"file", "render", "staticRenderFns", "errors", "warnings"}.`,
		Example: `  echo '<p>{{ greeting }}</p>' | vuelex compile -
  vuelex compile --prod --format js App.vue > App.js
  vuelex compile --prod --format css App.vue > App.css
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
	a.formatFlag(cmd, &as, formatJS, formatCSS)
	return cmd
}

// withFlags adds the shared flags to opts.
func (s *settings) withFlags(opts compiler.Options) compiler.Options {
	opts.Whitespace, opts.Delimiters, opts.Limits = s.whitespace, s.delimiters, s.limits
	opts.Comments = s.commentsOption()
	return opts
}

// compile compiles the file with the shared flags added to opts, and keeps its warnings.
func (j *job) compile(opts compiler.Options) (result *compiler.Result, err error) {
	opts = j.withFlags(opts)
	opts.Filename, opts.Project, opts.Limits = j.filename(), j.project, j.limits
	if j.fileMode() == tree.SFC {
		result, err = j.compiler.Component(j.source, opts)
	} else {
		result, err = j.compiler.Template(j.source, opts)
	}
	if result != nil {
		j.warn(result.WarningList)
	}
	return result, err
}

func (a *app) compile(j *job, opts compiler.Options, as format) error {
	result, found := j.compile(opts)
	list, err := syntaxErrors(found)
	if err != nil {
		return err
	}
	switch as {
	case formatJSON:
		j.reportRawStyles(&j.warnings, result, "the JSON has it as it is written, for you to compile and scope")
		err = j.writeCompiled(result, list)
	case formatCSS:
		j.reportRawStyles(&list, result, "use vuelex build, or --format json for its text")
		found = list.Err()
		err = a.showCode(j, joinStyles(result, list), list)
	default:
		err = a.showCode(j, result.Code, list)
	}
	return cmp.Or(err, found)
}

// reportRawStyles adds a diagnostic to list for each style that has not become CSS for lack of a preprocessor.
func (j *job) reportRawStyles(list *tree.ErrorList, result *compiler.Result, outcome string) {
	for _, b := range result.Unchecked {
		if b.Tag == "style" {
			text := "this <style> is in another language or another file, which compile does not read; " + outcome
			list.Add(tree.Diagnostic{Code: compiler.UnreadableBlock, Range: b.StartTag, Message: text}, j.limits)
		}
	}
}

// joinStyles returns the CSS of all styles. Like the code, it is empty if there are errors.
func joinStyles(result *compiler.Result, list tree.ErrorList) string {
	if list.Err() != nil {
		return ""
	}
	var css strings.Builder
	for i := range result.Styles {
		css.WriteString(strings.Trim(result.Styles[i].Code, "\r\n") + "\n")
	}
	return css.String()
}

func (j *job) writeCompiled(result *compiler.Result, list tree.ErrorList) error {
	w := j.openJSON()
	optional := func(key, text string) {
		w.Key(key)
		if text == "" {
			w.Null()
		} else {
			w.String(text)
		}
	}
	optional("id", result.ID)
	w.Key("code").String(result.Code).Key("lang").String(result.Lang.String())
	vuejson.SourceMap(w, result.Map)
	w.Key("bindings").Open('{')
	for _, name := range slices.Sorted(maps.Keys(result.Bindings)) {
		w.Key(name).String(result.Bindings[name].String())
	}
	w.Close('}').Key("styles").Open('[')
	for i := range result.Styles {
		s := &result.Styles[i]
		w.Open('{').Key("code").String(s.Code).Key("lang").String(cmp.Or(s.Block.Lang, "css")).Key("scoped").Bool(s.Scoped)
		optional("module", s.Module)
		optional("src", s.Block.Src)
		w.Key("compiled").Bool(s.Compiled)
		vuejson.SourceMap(w, s.Map)
		w.Close('}')
	}
	w.Close(']')
	report.Errors(w, list)
	report.Warnings(w, j.warnings)
	return w.Close('}').End()
}

// showCode prints code alone. Its diagnostics go to standard error, unless a person reads both.
func (a *app) showCode(j *job, code string, list tree.ErrorList) error {
	var frames bytes.Buffer
	if err := report.NewWithMarkupFirst(j.name, j.source, list, j.warnings).Text(&frames, a.colour); err != nil {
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
