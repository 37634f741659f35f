package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

func (a *app) describeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "describe PATH...",
		Short: "List what components declare and use",
		Long: `Describe prints a line of JSON for each component: its imports, props, emits,
models, slots, exposed names and bindings, and for each name that its template
and styles use, what declares it. Types are followed into other files and
packages. Every file is read as a Vue 3 component.`,
		Example: `  vuelex describe Button.vue | jq '.props[] | {name, type, required, doc}'
  vuelex describe src | jq -r 'select(any(.emits[]; .name == "close")).file'
  vuelex describe App.vue | jq -r '.uses[] | select(.role == "tag") | [.name, .source] | @tsv'`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if a.dialect == lexer.Vue2 {
				return usageError(cmd, "describe knows only Vue 3's templates; without --vue 2 it still reads the Options API")
			}
			return a.eachFile(paths, (*job).describe)
		},
	}
	cmd.Flags().BoolVar(&a.jsx, "jsx", false, `read a script in JavaScript as if it had lang="jsx"`)
	return cmd
}

func (j *job) describe() error {
	opts := j.treeOptions()
	opts.Mode, opts.CheckExpression = tree.SFC, nil // the join finds the errors in code
	blocks, inMarkup := j.sfcParser.Parse(j.source, opts)
	if blocks == nil {
		return inMarkup
	}
	links, err := j.link(blocks)
	err = j.joinErrors(inMarkup, err)
	list, err := syntaxErrors(err)
	if err != nil {
		return err
	}
	j.warn(links.Component.WarningList)
	w := j.openJSON()
	vuejson.Interface(w, links, j.project.Source)
	report.Errors(w, list)
	report.Warnings(w, j.warnings)
	return cmp.Or(w.Close('}').End(), list.Err())
}

// link reads a component's scripts, and joins its parts. The errors are those of both stages.
func (j *job) link(blocks *sfc.Descriptor) (*script.Links, error) {
	component, inScripts := j.scripts.Read(blocks, script.Options{Filename: j.filename(), Project: j.project, JSX: j.jsx, Limits: j.limits})
	if component == nil {
		return nil, inScripts
	}
	links, inCode := j.scripts.Join(component, tree.Options{Limits: j.limits})
	return links, j.joinErrors(inScripts, inCode)
}

// checkNames adds the warnings of check --syntax --names. It leaves the file's errors to the check itself.
func (j *job) checkNames(blocks *sfc.Descriptor) (refusal error) {
	links, err := j.link(blocks)
	if _, refusal = syntaxErrors(err); refusal == nil {
		j.warn(links.CheckNames())
	}
	return refusal
}
