package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

func (a *app) checkCommand() *cobra.Command {
	as := formatText
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report syntax errors",
		Long: `Check reports the errors that Vue's parser finds in markup, in a component's
blocks and in template expressions, each with its place and a code frame.`,
		Example: `  vuelex check src
  vuelex check --names src
  vuelex check --vue 2 legacy/Button.vue
  vuelex check --format github .`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if a.names && a.dialect == lexer.Vue2 {
				return usageError(cmd, "--names is for Vue 3")
			}
			a.expressions = true
			err := a.eachFile(paths, func(j *job) error { return j.check(as, a.colour) })
			if err == nil && as != formatJSON {
				_, err = fmt.Fprintln(a.stdout, a.totals)
			}
			return err
		},
	}
	cmd.Flags().Var(oneWordOf(&as, formatText, formatJSON, formatGitHub), "format",
		"code frames, a line of JSON a file, or annotations for GitHub Actions")
	cmd.Flags().BoolVar(&a.names, "names", false, "warn of names that nothing declares, and of components that are imported and never used")
	return cmd
}

func (j *job) check(as format, colour bool) error {
	if refusal := j.checkNames(); refusal != nil {
		return refusal
	}
	found := j.diagnose()
	if found == nil && j.warnings.Err() == nil && as != formatJSON {
		return nil
	}
	list, err := syntaxErrors(found)
	if err != nil {
		return err
	}
	newReport := report.New
	if j.dialect == lexer.Vue2 {
		newReport = report.NewWithCause
	}
	switch file := newReport(j.name, j.source, list, j.warnings); as {
	case formatJSON:
		err = file.JSON(j.out)
	case formatGitHub:
		err = file.GitHub(j.out, os.Getenv("GITHUB_WORKSPACE"))
	default:
		err = file.Text(j.out, colour)
	}
	return cmp.Or(err, found)
}

// diagnose parses the file for its errors alone.
func (j *job) diagnose() (err error) {
	switch {
	case j.dialect == lexer.Vue2:
		err = j.diagnoseVue2()
	case j.fileMode() == tree.SFC:
		_, err = j.sfcParser.Parse(j.source, j.treeOptions())
	default:
		_, err = j.treeParser.Parse(j.source, j.treeOptions())
	}
	return err
}
