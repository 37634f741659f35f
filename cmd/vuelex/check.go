package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/sfc"
)

func (a *app) checkCommand() *cobra.Command {
	as, syntaxOnly := formatText, false
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Report what Vue's compiler would refuse",
		Long: `Check reports each error for which Vue's development build would refuse a file,
with its place and a code frame: in markup, expressions, directives, scripts,
macros, the types of props, and styles. Warnings leave the exit status at 0.

A block in another language, such as Pug or Sass, or in another file, is named
in the summary as not checked, as are all scripts and styles with --vue 2.
A type from a package that is not installed is a warning. With --syntax or
--mode base, only markup, blocks and template expressions are checked.`,
		Example: `  vuelex check src
  vuelex check --names src
  vuelex check --vue 2 legacy/Button.vue
  vuelex check --format github .`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if a.names && a.dialect == lexer.Vue2 {
				return usageError(cmd, "--names is for Vue 3")
			}
			a.expressions, a.recover = true, true
			err := a.eachFile(paths, func(j *job) error { return j.check(as, syntaxOnly, a.colour) })
			if err == nil && as != formatJSON {
				_, err = fmt.Fprintln(a.stdout, a.totals)
			}
			return err
		},
	}
	cmd.Flags().Var(oneWordOf(&as, formatText, formatJSON, formatGitHub), "format",
		"code frames, a line of JSON a file, or annotations for GitHub Actions")
	cmd.Flags().BoolVar(&syntaxOnly, "syntax", false, "check only the syntax of markup, blocks and template expressions")
	cmd.Flags().BoolVar(&a.names, "names", false, "warn of names that nothing declares, and of components that are imported and never used")
	return cmd
}

func (j *job) check(as format, syntaxOnly, colour bool) error {
	if ext := filepath.Ext(j.name); j.mode == nil && isNoMarkup(ext) {
		return fmt.Errorf("a %s file is neither a component nor a template, and is not checked; --mode html reads it as a template", ext)
	}
	diagnose := j.diagnoseAll
	if syntaxOnly || j.dialect == lexer.Vue2 || j.fileMode() == tree.Base {
		diagnose = j.diagnose
	}
	found := diagnose()
	if found == nil && j.warnings.Err() == nil && as != formatJSON {
		return nil
	}
	list, err := syntaxErrors(found)
	if err != nil {
		return err
	}
	newReport := report.NewWithMarkupFirst
	if j.dialect == lexer.Vue2 {
		newReport = report.NewWithCause
	}
	switch file := newReport(j.name, j.source, list, j.warnings).Without(j.unchecked); as {
	case formatJSON:
		err = file.JSON(j.out)
	case formatGitHub:
		err = file.GitHub(j.out, os.Getenv("GITHUB_WORKSPACE"))
	default:
		err = file.Text(j.out, colour)
	}
	return cmp.Or(err, found)
}

// isNoMarkup reports whether an extension is that of another language. Any text passes
// for a template, so such a file would be called clean whatever it holds.
func isNoMarkup(ext string) bool {
	_, isScript := js.LangOf(strings.ToLower(ext))
	return ext != "" && isScript || slices.Contains([]string{
		".css", ".pcss", ".postcss", ".scss", ".sass", ".less", ".styl", ".stylus", ".pug", ".jade", ".coffee",
		".json", ".jsonc", ".json5", ".yaml", ".yml", ".toml", ".md", ".mdx", ".svelte", ".astro", ".go",
	}, strings.ToLower(ext))
}

// diagnose parses the file for its errors alone.
func (j *job) diagnose() (err error) {
	switch {
	case j.dialect == lexer.Vue2:
		err = j.diagnoseVue2()
	case j.fileMode() == tree.SFC:
		var blocks *sfc.Descriptor
		if blocks, err = j.sfcParser.Parse(j.source, j.treeOptions()); blocks != nil && j.names {
			err = cmp.Or(j.checkNames(blocks), err)
		}
	default:
		_, err = j.treeParser.Parse(j.source, j.treeOptions())
	}
	return err
}

// diagnoseAll does all of the compiler's work but writing code.
func (j *job) diagnoseAll() error {
	result, err := j.compile(compiler.Options{CheckOnly: true, CheckNames: j.names})
	if result != nil {
		for _, b := range result.Unchecked {
			j.unchecked = append(j.unchecked, report.Block{Tag: b.Tag, Lang: b.Lang, Src: b.Src, StartTag: b.StartTag})
		}
	}
	return err
}
