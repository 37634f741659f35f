package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/outline"
	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/lexer"
)

func (a *app) parseCommand() *cobra.Command {
	var as format
	cmd := &cobra.Command{
		Use:   "parse PATH...",
		Short: "Print the syntax tree",
		Long: `Parse prints each file's syntax tree: indented on a terminal, and elsewhere as
a line of JSON, {"file", "ast", "errors"}, in the shape of Vue's own AST.`,
		Example: `  vuelex parse App.vue
  vuelex parse --vue 2 --format tree Legacy.vue | less
  vuelex parse src | jq -r '.. | select(.tagType? == 1).tag' | sort -u`,
		Args: needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.eachFile(paths, func(j *job) error {
				if j.dialect == lexer.Vue2 {
					return j.parseVue2(as)
				}
				return j.parseVue3(as)
			})
		},
	}
	a.formatFlag(cmd, &as, formatTree)
	return cmd
}

func (j *job) parseVue3(as format) error {
	root, err := j.treeParser.Parse(j.source, j.treeOptions())
	list, err := syntaxErrors(err)
	if err != nil {
		return err
	}
	if as == formatTree {
		w := outline.New(j.out, j.name, j.source)
		w.Nodes(0, root.Children)
		return cmp.Or(w.End(list), list.Err())
	}
	w := j.openJSON()
	vuejson.Tree(w.Key("ast"), root)
	report.Errors(w, list)
	return cmp.Or(w.Close('}').End(), list.Err())
}
