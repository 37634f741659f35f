package main

import (
	"cmp"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

func (a *app) printCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "print PATH...",
		Short: "Print the source again from its tree",
		Long: `Print parses each file and writes it out from the tree. The result is the input,
byte for byte, valid or not. On a terminal, control characters are escaped.`,
		Example: `  vuelex print App.vue | cmp - App.vue`,
		Args:    needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			return a.eachFile(paths, func(j *job) error { return j.print(asJSON, a.terminal) })
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, `print a line of JSON a file, {"file", "text"}`)
	return cmd
}

func (j *job) print(asJSON, terminal bool) error {
	printTo := j.printVue3
	if j.dialect == lexer.Vue2 {
		printTo = j.printVue2
	}
	if !asJSON && !terminal {
		return printTo(j.out)
	}
	var text strings.Builder
	text.Grow(len(j.source))
	list, err := syntaxErrors(printTo(&text))
	switch {
	case err != nil:
	case asJSON:
		err = j.openJSON().Key("text").String(text.String()).Close('}').End()
	default:
		_, err = io.WriteString(j.out, termtext.Lines(text.String()))
	}
	return cmp.Or(err, list.Err())
}

func (j *job) printVue3(w io.Writer) error {
	root, err := j.treeParser.Parse(j.source, j.treeOptions())
	if root == nil {
		return err
	}
	account := budget.In(&j.limits).Account()
	account.Spend(int(account.Spent())) // Print may parse again, to be sure that the tree is unchanged
	return cmp.Or(tree.Print(w, root), err)
}
