package oracle

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/internal/cmd/vuejson"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/sfc"
	"github.com/vuelex/vuelex/tree/vue2"
)

// Subject is what is compared. Its last digit is the version of Vue.
type Subject string

// The subjects.
const (
	Tree3        Subject = "tree3"        // the tree, and each error's code and offset
	Expressions3 Subject = "expressions3" // the same, with the errors that Babel finds
	Descriptor3  Subject = "descriptor3"  // a component's blocks and errors
	References3  Subject = "references3"  // the free names of a template without errors
	Tree2        Subject = "tree2"        // the optimized tree, and each error's range
	Render2      Subject = "render2"      // the render functions
	Code2        Subject = "code2"        // whether those fail to parse
	Descriptor2  Subject = "descriptor2"  // a component's blocks, and the number of errors
)

// Question is an input to compare on.
type Question struct {
	Subject Subject
	Source  string // must be UTF-8

	// Options that Vue lacks are ignored: Limits, BlocksOnly and, for Vue 2, all
	// but Whitespace, Comments and Delimiters.
	Options tree.Options

	Lang     js.Lang         // of a Module
	Filename string          // of a compiled template or component
	Assets   compiler.Assets // of a compiled template
}

// encode returns the line that asks the questions, each with our answer.
func encode(questions []Question) ([]byte, error) {
	line := bytes.NewBufferString("[")
	for i, q := range questions {
		if !utf8.ValidString(q.Source) {
			return nil, fmt.Errorf("%.40q is not UTF-8, and so cannot be put to Vue", q.Source)
		}
		if i > 0 {
			line.WriteByte(',')
		}
		w := jsonw.New(line, q.Source)
		w.Open('{').Key("subject").String(string(q.Subject)).Key("source").String(q.Source)
		q.writeOptions(w.Key("options"))
		if err := q.answer(w.Key("ours").Open('{')); err != nil {
			w.Key("refusal").String(err.Error())
		}
		if err := w.Close('}').Close('}').End(); err != nil {
			return nil, err
		}
		line.Truncate(line.Len() - len("\n"))
	}
	return append(line.Bytes(), "]\n"...), nil
}

func (q Question) writeOptions(w *jsonw.Writer) {
	o := q.Options
	w.Open('{').Key("parseMode").String([...]string{tree.HTML: "html", tree.SFC: "sfc", tree.Base: "base"}[o.Mode])
	w.Key("comments").Bool(o.Comments != tree.DropComments).Key("ns").Int(int(o.Namespace))
	switch q.Subject {
	case Module:
		w.Key("lang").String(q.Lang.String())
	case Component3:
		w.Key("filename").String(q.Filename)
	case Render3, Server3:
		q.writeTemplateOptions(w)
	}
	if o.Whitespace != tree.DefaultWhitespace {
		w.Key("whitespace").String([...]string{tree.Condense: "condense", tree.Preserve: "preserve"}[o.Whitespace])
	}
	if o.Delimiters != (tree.Delimiters{}) {
		w.Key("delimiters").Open('[').String(o.Delimiters.Open).String(o.Delimiters.Close).Close(']')
	}
	w.Key("predicates").Open('{')
	q.writePredicate(w, "isCustomElement", o.IsCustomElement)
	q.writePredicate(w, "isNativeTag", o.IsNativeTag)
	q.writePredicate(w, "isBuiltInComponent", o.IsBuiltInComponent)
	q.writePredicate(w, "isVoidTag", o.IsVoidTag)
	q.writePredicate(w, "isPreTag", o.IsPreTag)
	q.writePredicate(w, "isIgnoreNewlineTag", o.IsIgnoreNewlineTag)
	w.Close('}').Close('}')
}

// writePredicate lists the source's tags for which a predicate holds.
func (q Question) writePredicate(w *jsonw.Writer, name string, holds func(string) bool) {
	if holds == nil {
		return
	}
	o := q.Options
	switch q.Subject {
	case Descriptor3:
		o.Mode = tree.SFC
	case Render3, Server3: // the compiler has none of the other options
		o = tree.Options{Delimiters: o.Delimiters}
	}
	w.Key(name).Open('[')
	for t := range lexer.Tokens(q.Source, lexer.Options{Mode: o.Mode, Namespace: o.Namespace, Delimiters: o.Delimiters, IsVoidTag: o.IsVoidTag}) {
		var tag string
		switch text := t.In(q.Source); t.Kind {
		case lexer.StartTag:
			tag = text[len("<"):]
		case lexer.EndTag:
			tag = strings.TrimLeft(text[len("</"):], " \t\n\f\r")
		}
		if tag != "" && holds(tag) {
			w.String(tag)
		}
	}
	w.Close(']')
}

// answer writes the fields of our answer, in the JSON that the command prints. Its error is a refusal.
func (q Question) answer(w *jsonw.Writer) error {
	opts := q.Options
	opts.BlocksOnly, opts.Limits = false, tree.Limits{Diagnostics: math.MaxInt}
	opts2 := vue2.Options{Comments: cmp.Or(opts.Comments, tree.KeepComments), Whitespace: opts.Whitespace, Delimiters: opts.Delimiters, Limits: opts.Limits}
	if q.Subject == Expressions3 || q.Subject == References3 {
		opts.CheckExpression = new(expr.Parser).Check
	}
	switch q.Subject {
	case Render3, Server3:
		return q.writeTemplate(w)
	case Style3:
		return q.writeStyles(w)
	case Component3:
		return q.writeComponent(w)
	case Module:
		return q.writeModule(w)
	case Tree3, Expressions3:
		root, err := tree.Parse(q.Source, opts)
		if root == nil {
			return err
		}
		vuejson.Tree(w.Key("ast"), root)
		vuejson.Errors(w.Key("errors"), listOf(err).Diagnostics)
	case Descriptor3:
		descriptor, err := sfc.Parse(q.Source, opts)
		if descriptor == nil {
			return err
		}
		vuejson.Descriptor(w.Key("descriptor"), descriptor)
		vuejson.Errors(w.Key("errors"), listOf(err).Diagnostics)
	case References3:
		return writeFreeNames(w, q.Source, opts)
	case Tree2:
		root, err := vue2.Parse(q.Source, opts2)
		if root == nil {
			return err
		}
		vue2.Optimize(root)
		vuejson.Vue2Tree(w.Key("ast"), root)
		vuejson.Vue2Errors(w, listOf(err), err)
	case Render2:
		result, err := vue2.Compile(q.Source, opts2)
		if result == nil {
			return err
		}
		vuejson.Vue2Render(w, result)
	case Code2:
		analysis, err := expr.AnalyzeVue2(q.Source, opts2)
		if analysis == nil {
			return err
		}
		w.Key("invalid").Bool(err != nil)
	case Descriptor2:
		component, err := vue2.ParseComponent(q.Source, opts.Limits)
		if component == nil {
			return err
		}
		vuejson.Vue2Descriptor(w.Key("descriptor"), component)
		vuejson.Vue2Errors(w, listOf(err), err)
	}
	return nil
}

func listOf(err error) tree.ErrorList {
	list := new(tree.ErrorList)
	errors.As(err, &list)
	return *list
}

func writeFreeNames(w *jsonw.Writer, src string, opts tree.Options) error {
	root, err := tree.Parse(src, opts)
	if root == nil {
		return err
	} else if err != nil {
		w.Key("faulty").Bool(true)
		return nil
	}
	analysis, err := expr.Analyze(root, opts)
	if err != nil {
		return err
	}
	var names []string
	for _, ref := range analysis.Refs {
		if ref.Free() {
			names = append(names, ref.Name)
		}
	}
	slices.Sort(names)
	w.Key("free").Open('[')
	for _, name := range names {
		w.String(name)
	}
	w.Close(']')
	return nil
}
