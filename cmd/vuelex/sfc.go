package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/lexer"
)

func (a *app) sfcCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "sfc PATH...",
		Short: "Split components into their blocks",
		Long: `Sfc prints a line of JSON for each file, {"file", "descriptor", "errors"}, with the
descriptor that Vue's own compiler gives. Every file is read as a component.`,
		Example: `  vuelex sfc App.vue | jq -r .descriptor.scriptSetup.content
  vuelex sfc src | jq -r 'select(.descriptor.template.lang == "pug").file'`,
		Args: needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			if a.dialect == lexer.Vue2 {
				return a.eachFile(paths, (*job).sfcVue2)
			}
			return a.eachFile(paths, (*job).sfcVue3)
		},
	}
}

func (j *job) sfcVue3() error {
	descriptor, err := j.sfcParser.Parse(j.source, j.treeOptions())
	list, err := syntaxErrors(err)
	if err != nil {
		return err
	}
	w := j.openJSON()
	vuejson.Descriptor(w.Key("descriptor"), descriptor)
	report.Errors(w, list)
	return cmp.Or(w.Close('}').End(), list.Err())
}
