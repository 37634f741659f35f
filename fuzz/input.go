package fuzz

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/vue2"
)

// Input is a source and the way to read it. In either dialect, the mode tree.SFC makes it a component.
type Input struct {
	Source  string
	Dialect lexer.Dialect
	Options tree.Options

	// Module says that the source is a script in the language Lang, and has no markup.
	Module bool
	Lang   js.Lang

	origin *origin // of a well-formed input
}

// NewInput takes an input's options from the bits of a number, so that a native
// fuzzer can vary them. Zero gives the zero options; one gives a component.
func NewInput(dialect lexer.Dialect, source string, options uint32) Input {
	take := func(bits int) uint32 {
		value := options & (1<<bits - 1)
		options >>= bits
		return value
	}
	predicate := func(holds func(string) bool) func(string) bool {
		if take(1) == 0 {
			return nil
		}
		return holds
	}
	return Input{Source: source, Dialect: dialect, Options: tree.Options{
		Mode:       tree.Mode(take(2) % 3),
		Whitespace: tree.Whitespace(take(2) % 3),
		Comments:   [...]tree.Comments{tree.KeepComments, tree.DropComments}[take(1)],
		Namespace:  tree.Namespace(take(2) % 3),
		Delimiters: delimiters()[take(4)],
		BlocksOnly: take(1) == 1,

		IsCustomElement:    predicate(func(tag string) bool { return strings.Contains(tag, "-") }),
		IsNativeTag:        predicate(func(tag string) bool { return len(tag)%2 == 1 }),
		IsBuiltInComponent: predicate(func(tag string) bool { return tag == "b" || tag == "div" }),
		IsVoidTag:          predicate(func(tag string) bool { return tag == "p" || tag == "br" || tag == "svg" || tag == "style" }),
		IsPreTag:           predicate(func(tag string) bool { return tag == "div" || tag == "br" }),
		IsIgnoreNewlineTag: predicate(func(tag string) bool { return tag == "div" }),

		Limits: tree.Limits{ElementDepth: int(take(2)), ExpressionDepth: int(take(2)), Diagnostics: int(take(2))},
	}}
}

// soundDelimiters is how many of the first delimiters clash with no markup and no generated code.
const soundDelimiters = 5

func delimiters() (pairs [16]tree.Delimiters) {
	for i, pair := range strings.Split("[[ ]],{% %},« »,「 」,{{ }},${ },{ },[[% %]],| |,<% %>,&{ };,a aa,{{{ }}},😀 😁,( -->", ",") {
		pairs[i+1].Open, pairs[i+1].Close, _ = strings.Cut(pair, " ")
	}
	return pairs
}

// LexerOptions returns the input's options for package lexer.
func (in Input) LexerOptions() lexer.Options {
	o := in.Options
	return lexer.Options{Dialect: in.Dialect, Mode: o.Mode, Namespace: o.Namespace, Delimiters: o.Delimiters, IsVoidTag: o.IsVoidTag}
}

// Vue2Options returns the input's options for package vue2.
func (in Input) Vue2Options() vue2.Options {
	o := in.Options
	return vue2.Options{Mode: o.Mode, Comments: cmp.Or(o.Comments, tree.KeepComments), Whitespace: o.Whitespace, Delimiters: o.Delimiters, Limits: o.Limits}
}

// String gives the quoted source, and names the options that are set.
func (in Input) String() string {
	text := fmt.Sprintf("%q", in.Source)
	if in.Dialect == lexer.Vue2 {
		text += " Vue2"
	}
	if in.Module {
		text += " " + in.Lang.String()
	}
	for _, option := range setOptions(&in.Options) {
		text += " " + option.text
	}
	return text
}

// option is a field of tree.Options that is not zero.
type option struct {
	text  string
	clear func()
}

func setOptions(o *tree.Options) (set []option) {
	fields := reflect.ValueOf(o).Elem()
	for i := range fields.NumField() {
		field, text := fields.Field(i), fields.Type().Field(i).Name
		if field.IsZero() {
			continue
		}
		if field.Kind() != reflect.Func && field.Kind() != reflect.Bool {
			text += fmt.Sprintf("=%v", field)
		}
		set = append(set, option{text, field.SetZero})
	}
	return set
}

// delimitersOf fills in the defaults.
func delimitersOf(o tree.Options) (open, closing string) {
	return cmp.Or(o.Delimiters.Open, "{{"), cmp.Or(o.Delimiters.Close, "}}")
}
