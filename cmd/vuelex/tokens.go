package main

import (
	"cmp"
	"iter"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/outline"
	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/cmd/vuetrace"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

func (a *app) tokensCommand() *cobra.Command {
	var as format
	cmd := &cobra.Command{
		Use:   "tokens PATH...",
		Short: "Print the tokens",
		Long: `Tokens prints each file's tokens, which cover its text with no gap or overlap:
one a line on a terminal, and elsewhere as a line of JSON, {"file", "tokens", "errors"}.`,
		Example: `  echo '<a :href="url">' | vuelex tokens --format text -
  vuelex tokens App.vue | jq -r '.tokens[].kind' | sort | uniq -c`,
		Args: needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.eachFile(paths, func(j *job) error { return j.listTokens(as) })
		},
	}
	a.formatFlag(cmd, &as, formatText)
	return cmd
}

func (j *job) listTokens(as format) error {
	list, err := syntaxErrors(j.diagnose())
	if err != nil {
		return err
	}
	if as == formatText {
		w := outline.New(j.out, j.name, j.source)
		for token := range j.tokens() {
			w.Line(0, token.Kind.String()+" "+outline.Quote(token.In(j.source)), token.Range)
		}
		return cmp.Or(w.End(list), list.Err())
	}
	w := j.openJSON().Key("tokens").Open('[')
	for token := range j.tokens() {
		w.Open('{').Key("kind").String(token.Kind.String())
		w.Key("start").Offset(token.Start).Key("end").Offset(token.End)
		w.Key("text").String(token.In(j.source)).Close('}')
	}
	report.Errors(w.Close(']'), list)
	return cmp.Or(w.Close('}').End(), list.Err())
}

// tokens yields the file's tokens. For Vue 2, a component means its template.
func (j *job) tokens() iter.Seq[lexer.Token] {
	part := tree.Range{End: int32(len(j.source))}
	if j.dialect == lexer.Vue2 {
		part = vuetrace.Vue2Template(j.source, j.vue2Options())
	}
	return func(yield func(lexer.Token) bool) {
		for token := range lexer.Tokens(part.In(j.source), j.lexerOptions()) {
			token.Start += part.Start
			token.End += part.Start
			if !yield(token) {
				return
			}
		}
	}
}

// lexerOptions returns the flags as options for the lexer.
func (j *job) lexerOptions() lexer.Options {
	opts := lexer.Options{Dialect: j.dialect}
	if j.dialect == lexer.Vue3 {
		opts.Mode, opts.Delimiters = j.fileMode(), j.delimiters
	}
	return opts
}
