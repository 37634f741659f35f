package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/vue2"
)

func (a *app) refsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "refs PATH...",
		Short: "List the names that templates use",
		Long: `Refs prints a line of JSON for each file, {"file", "refs", "components",
"directives", "filters", "cssVars", "errors"}. A ref is one use of a variable. It
is free if no v-for, slot or function in the template declares it.`,
		Example: `  vuelex refs App.vue | jq -r '.refs[] | select(.free and (.global | not)).name' | sort -u
  vuelex refs src | jq -r '.components[].name' | sort | uniq -c
  vuelex refs --vue 2 legacy | jq -r '.filters[].name' | sort -u`,
		Args: needPaths,
		RunE: func(_ *cobra.Command, paths []string) error {
			a.expressions = false // the analysis finds those errors
			return a.eachFile(paths, (*job).refs)
		},
	}
}

// usage is what refs prints of a file.
type usage struct {
	analysis *expr.Analysis // nil after a refusal
	cssVars  []tree.Piece
}

func (j *job) refs() error {
	analyze := j.analyzeVue3
	if j.dialect == lexer.Vue2 {
		analyze = j.analyzeVue2
	}
	found, err := analyze()
	list, err := syntaxErrors(err)
	if err != nil {
		return err
	}
	w := j.openJSON()
	vuejson.Refs(w, found.analysis, found.cssVars)
	report.Errors(w, list)
	if j.dialect == lexer.Vue2 {
		report.Warnings(w, j.warnings) // a faulty piece of code has no refs, even if it is no error
	}
	return cmp.Or(w.Close('}').End(), list.Err())
}

func (j *job) analyzeVue3() (found usage, err error) {
	var root *tree.Root
	opts := j.treeOptions()
	if opts.Mode != tree.SFC {
		root, err = j.treeParser.Parse(j.source, opts)
	} else if d, faults := j.sfcParser.Parse(j.source, opts); d != nil {
		root, found.cssVars, err = d.Root, d.CSSVars, faults
	} else {
		err = faults
	}
	if root == nil {
		return found, err
	}
	var inCode error
	found.analysis, inCode = j.js.parser.Analyze(root, opts)
	return found, j.joinErrors(err, inCode)
}

func (j *job) analyzeVue2() (found usage, err error) {
	opts := j.vue2Options()
	root, err := vue2.Parse(j.source, opts)
	if root == nil {
		return found, err
	}
	if opts.Mode == tree.SFC {
		// Vue 2.7 binds CSS as Vue 3 does. What Vue 3 thinks of the rest of the file is beside the point.
		d, refusal := j.sfcParser.Parse(j.source, tree.Options{BlocksOnly: true, Limits: j.limits})
		if d == nil {
			return found, refusal
		}
		found.cssVars = d.CSSVars
	}
	var inCode error
	found.analysis, inCode = j.warnOf(j.js.parser.AnalyzeVue2(j.source, opts))
	return found, j.joinErrors(err, inCode)
}
