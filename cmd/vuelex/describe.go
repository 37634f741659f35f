package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

func (a *app) describeCommand() *cobra.Command {
	return &cobra.Command{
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
}

func (j *job) describe() error {
	links, err := j.link()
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

// link reads the file as a component, and joins its parts. The errors are those of all stages.
func (j *job) link() (*script.Links, error) {
	opts := j.treeOptions()
	opts.Mode, opts.CheckExpression = tree.SFC, nil // the join finds the errors in code
	blocks, err := j.sfcParser.Parse(j.source, opts)
	if blocks == nil {
		return nil, err
	}
	component, inScripts := j.scripts.Read(blocks, script.Options{Filename: j.filename(), Project: j.project, Limits: j.limits})
	if component == nil {
		return nil, inScripts
	}
	links, inCode := script.Join(component, opts)
	return links, j.joinErrors(j.joinErrors(err, inScripts), inCode)
}

// checkNames adds the warnings of check --names. It leaves the file's errors to the check itself.
func (j *job) checkNames() (refusal error) {
	if !j.names || j.fileMode() != tree.SFC {
		return nil
	}
	links, err := j.link()
	if _, refusal = syntaxErrors(err); refusal != nil {
		return refusal
	}
	j.warn(links.CheckNames())
	return nil
}
