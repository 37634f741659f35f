package main

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/cmd/vuetrace"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/trace"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
)

// program returns the tokenizer's spec for the chosen Vue.
func (s *settings) program() (*spec.Program, error) {
	if s.dialect == lexer.Vue2 {
		return vue2.New().Compile()
	}
	return vue3.New().Compile()
}

func (a *app) traceCommand() *cobra.Command {
	as := formatText
	cmd := &cobra.Command{
		Use:   "trace PATH...",
		Short: "Show the tokenizer's steps",
		Long: `Trace prints a line for each rule that the tokenizer fires: the offset in bytes,
where the text that is not yet a token starts, the state, the input, the rule,
and the tokens, errors, flags and open elements that come of it.

With --format html it writes one web page for one file. The page steps through
the same rules, forward and back, beside a diagram, and needs no network.`,
		Example: `  echo '<p :id="a">{{ b }}</p>' | vuelex trace -
  vuelex trace --vue 2 Legacy.vue | less -S
  vuelex trace --format html App.vue > trace.html`,
		Args: needPaths,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if as == formatHTML && (len(paths) > 1 || isFolder(paths[0])) {
				return usageError(cmd, "--format html writes one page, and so takes one file")
			}
			program, err := a.program()
			if err != nil {
				return err
			}
			return a.eachFile(paths, func(j *job) error { return j.trace(machine.Handle(*program).Machine(), as) })
		},
	}
	cmd.Flags().Var(oneWordOf(&as, formatText, formatHTML), "format", "a line for each step, or a page that steps through them")
	return cmd
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

func (j *job) trace(m *machine.Machine, as format) error {
	list, err := syntaxErrors(j.diagnose())
	if err != nil {
		return err
	}
	var scan trace.Scan
	if j.dialect == lexer.Vue3 {
		scan = vuetrace.Vue3(m, j.source, j.treeOptions())
	} else {
		scan = vuetrace.Vue2(m, j.source, j.vue2Options())
	}
	if as == formatHTML {
		return cmp.Or(trace.WritePage(j.out, cmp.Or(j.filename(), "standard input"), j.source, scan), list.Err())
	}
	if _, err := fmt.Fprintln(j.out, termtext.Path(j.name)); err != nil {
		return err
	}
	return cmp.Or(trace.Write(j.out, scan), list.Err())
}

const (
	formatHTML    format = "html"
	formatDOT     format = "dot"
	formatMermaid format = "mermaid"
)

func (a *app) diagramCommand() *cobra.Command {
	as := formatDOT
	var groups []string
	cmd := &cobra.Command{
		Use:   "diagram",
		Short: "Draw the tokenizer's states",
		Long:  "Diagram prints the tokenizer's states and rules, grouped by construct, for Graphviz or Mermaid.",
		Example: `  vuelex diagram | dot -Tsvg > vue3.svg
  vuelex diagram --vue 2 --format mermaid --group attributes`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usageError(cmd, "diagram reads no files; trace shows the steps for one")
			}
			return nil
		},
		RunE: func(*cobra.Command, []string) error {
			program, err := a.program()
			if err != nil {
				return err
			}
			draw := program.DOT
			if as == formatMermaid {
				draw = program.Mermaid
			}
			text, err := draw(groups...)
			if err == nil {
				_, err = io.WriteString(a.stdout, text)
			}
			return err
		},
	}
	cmd.Flags().Var(oneWordOf(&as, formatDOT, formatMermaid), "format", "the language of the diagram")
	cmd.Flags().StringSliceVar(&groups, "group", nil, "draw only these `constructs`, such as text,tags")
	return cmd
}
