package main

import (
	"cmp"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/vuetrace"
	"github.com/vuelex/vuelex/internal/engine/machine"
	"github.com/vuelex/vuelex/internal/text/termtext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec"
	"github.com/vuelex/vuelex/spec/vue2"
	"github.com/vuelex/vuelex/spec/vue3"
	"github.com/vuelex/vuelex/tree"
)

// program returns the tokenizer's spec for the chosen Vue.
func (s *settings) program() (*spec.Program, error) {
	if s.dialect == lexer.Vue2 {
		return vue2.New().Compile()
	}
	return vue3.New().Compile()
}

func (a *app) traceCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "trace PATH...",
		Short: "Show the tokenizer's steps",
		Long: `Trace prints a line for each rule that the tokenizer fires: the offset in bytes,
where the text that is not yet a token starts, the state, the input, the rule,
and the tokens, errors, flags and open elements that come of it.`,
		Example: `  echo '<p :id="a">{{ b }}</p>' | vuelex trace -
  vuelex trace --vue 2 Legacy.vue | less -S`,
		Args: needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			program, err := a.program()
			if err != nil {
				return err
			}
			return a.eachFile(paths, func(j *job) error { return j.trace(machine.Handle(*program).Machine()) })
		},
	}
}

func (j *job) trace(m *machine.Machine) error {
	list, err := syntaxErrors(j.diagnose())
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(j.out, termtext.Path(j.name)); err != nil {
		return err
	}
	if j.dialect == lexer.Vue3 {
		return cmp.Or(vuetrace.Vue3(j.out, m, j.source, j.treeOptions()), list.Err())
	}
	template := tree.Range{End: int32(len(j.source))}
	if j.fileMode() == tree.SFC {
		template = j.templateBlockVue2()
	}
	return cmp.Or(vuetrace.Vue2(j.out, m, j.source, template, j.vue2Options()), list.Err())
}

const (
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
