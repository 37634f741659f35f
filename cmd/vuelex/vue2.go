package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/outline"
	"github.com/vuelex/vuelex/cmd/vuelex/internal/report"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/vue2"
)

// vue2Options returns the flags as options for Vue 2's compiler.
func (j *job) vue2Options() vue2.Options {
	return vue2.Options{
		Mode:       j.fileMode(),
		Comments:   j.commentsOption(),
		Whitespace: j.whitespace,
		Delimiters: j.delimiters,
		Limits:     j.limits,
	}
}

// withCodeErrors adds the errors in the file's JavaScript, if they are asked for,
// to those of package vue2. The file is compiled for that, unless that is done.
func (j *job) withCodeErrors(found error, compiled *vue2.Result) error {
	if _, refusal := syntaxErrors(found); refusal != nil || !j.expressions {
		return found
	}
	var inCode error
	if compiled == nil {
		_, inCode = j.warnOf(j.js.parser.AnalyzeVue2(j.source, j.vue2Options()))
	} else {
		_, inCode = j.warnOf(j.js.parser.AnalyzeCompiled(compiled, j.vue2Options()))
	}
	return j.joinErrors(found, inCode)
}

// warnOf adds the warnings of an analysis to the file's, and returns its arguments.
func (j *job) warnOf(analysis *expr.Analysis, err error) (*expr.Analysis, error) {
	if analysis != nil {
		j.warn(analysis.WarningList)
	}
	return analysis, err
}

// closeVue2JSON ends the file's line with its errors and warnings. Those of found get Vue's ranges.
func (j *job) closeVue2JSON(w *jsonw.Writer, list tree.ErrorList, found error) error {
	vuejson.Vue2Errors(w, list, found)
	vuejson.Vue2Warnings(w, j.warnings)
	return cmp.Or(w.Close('}').End(), list.Err())
}

func (j *job) compileVue2() error {
	result, found := j.vue2.Compile(j.source, j.vue2Options())
	if result != nil {
		j.warn(result.WarningList)
	}
	list, err := syntaxErrors(j.withCodeErrors(found, result))
	if err != nil {
		return err
	}
	w := j.openJSON()
	vuejson.Vue2Render(w, result)
	return j.closeVue2JSON(w, list, found)
}

// parseVue2 writes the tree, as formatJSON or formatTree.
func (j *job) parseVue2(as format) error {
	root, found := j.vue2.Parse(j.source, j.vue2Options())
	if root != nil {
		j.warn(root.WarningList)
	}
	list, err := syntaxErrors(j.withCodeErrors(found, nil))
	if err != nil {
		return err
	}
	vue2.Optimize(root)
	if as == formatTree {
		w := outline.New(j.out, j.name, j.source)
		outlineVue2(w, root)
		for _, d := range j.warnings.Diagnostics {
			w.Line(0, fmt.Sprintf("warning %s: %s", d.Code, d.Message), d.Range)
		}
		return cmp.Or(w.End(list), list.Err())
	}
	w := j.openJSON()
	vuejson.Vue2Tree(w.Key("ast"), root)
	return j.closeVue2JSON(w, list, found)
}

func outlineVue2(w *outline.Writer, root *vue2.Root) {
	depth := -1 // the root has no line
	vue2.Inspect(root, func(node vue2.Node) bool {
		if node == nil {
			depth--
			return true
		}
		if depth >= 0 {
			w.Line(depth, vue2Label(node), node.Span())
		}
		depth++
		return true
	})
}

func vue2Label(node vue2.Node) string {
	switch n := node.(type) {
	case *vue2.Element:
		switch label := "element <" + n.Tag + ">"; {
		case n.Origin != vue2.Written:
			return "implied " + label
		case n.Static:
			return "static " + label
		default:
			return label
		}
	case *vue2.Attribute:
		if n.Value == "" {
			return "attribute " + n.Name
		}
		return "attribute " + n.Name + "=" + outline.Quote(n.Value)
	case *vue2.DynamicText:
		return "expression " + outline.Quote(n.Expression)
	case *vue2.Text:
		return "text " + outline.Quote(n.Content)
	case *vue2.Comment:
		return "comment " + outline.Quote(n.Content)
	}
	return ""
}

// sfcVue2 writes the descriptor.
func (j *job) sfcVue2() error {
	component, found := vue2.ParseComponent(j.source, j.limits)
	all := found
	if component != nil && j.expressions {
		opts := j.vue2Options()
		opts.Mode = tree.SFC // whatever the file's name
		_, inCode := j.warnOf(j.js.parser.AnalyzeVue2(j.source, opts))
		all = j.joinErrors(found, inCode)
	}
	list, err := syntaxErrors(all)
	if err != nil {
		return err
	}
	w := j.openJSON()
	vuejson.Vue2Descriptor(w.Key("descriptor"), component)
	return j.closeVue2JSON(w, list, found)
}

// diagnoseVue2 compiles the file for its errors alone, as Vue finds some of them only when it writes code.
func (j *job) diagnoseVue2() error {
	opts := j.vue2Options()
	result, found := j.vue2.Compile(j.source, opts)
	if result == nil {
		return found
	}
	analysis, inCode := j.js.parser.AnalyzeCompiled(result, opts)
	warnings, all := vue2.Explain(result, opts, found, inCode)
	j.warn(warnings)
	list, err := syntaxErrors(all)
	if err != nil {
		return err
	}
	j.warn(analysis.WarningList)
	// A template that cannot be read is no fault of the file's.
	isForeign := func(d tree.Diagnostic) bool { return d.Code == vue2.ForeignTemplate }
	if component := result.Root.Descriptor; component != nil {
		j.noteUnchecked(component, slices.ContainsFunc(list.Diagnostics, isForeign))
	}
	list.Diagnostics = slices.DeleteFunc(list.Diagnostics, isForeign)
	return list.Err()
}

// noteUnchecked lists a component's scripts and styles, which are only text to Vue 2's template compiler.
func (j *job) noteUnchecked(component *vue2.Descriptor, templateToo bool) {
	for _, b := range component.Blocks {
		isCode := (b.Tag == "script" || b.Tag == "style") && (b.Src != "" || strings.TrimSpace(b.Content) != "")
		if isCode || templateToo && b == component.Template {
			j.unchecked = append(j.unchecked, report.Block{Tag: b.Tag, Lang: b.Lang, Src: b.Src, StartTag: b.StartTag})
		}
	}
}

// printVue2 writes the source from its parts, and returns its syntax errors.
func (j *job) printVue2(w io.Writer) error {
	root, found := j.vue2.Parse(j.source, j.vue2Options())
	if root == nil {
		return found
	}
	if found = j.withCodeErrors(found, nil); errors.Is(found, tree.ErrLimit) {
		return found
	}
	_, err := syntaxErrors(vue2.Print(w, j.source, j.vue2Options()))
	return cmp.Or(err, found)
}
