package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/script"
)

// settings are the flags that all commands share.
type settings struct {
	dialect    lexer.Dialect
	mode       *tree.Mode // nil to go by the file's name
	whitespace tree.Whitespace
	comments   *bool // nil for the dialect's default
	delimiters tree.Delimiters
	limits     tree.Limits
	// expressions asks for Vue's errors in JavaScript. The check command always sets it.
	expressions bool
	recover     bool // for the tree that a faulty file was meant to have
	names       bool // check --names
	jsx         bool // describe --jsx

	project *script.Project // the imported types, which all files share
}

func (s *settings) addFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.SortFlags = false
	flags.Var(oneOf(&s.dialect, option[lexer.Dialect]{"3", lexer.Vue3}, option[lexer.Dialect]{"2", lexer.Vue2}),
		"vue", "the version of Vue")
	sfc, html, base := tree.SFC, tree.HTML, tree.Base
	flags.Var(oneOf(&s.mode, option[*tree.Mode]{"sfc", &sfc}, option[*tree.Mode]{"html", &html}, option[*tree.Mode]{"base", &base}),
		"mode", "read a component, a template, or one that is not HTML (default: by file name)")
	flags.Var(oneOf(&s.whitespace, option[tree.Whitespace]{"condense", tree.Condense}, option[tree.Whitespace]{"preserve", tree.Preserve}),
		"whitespace", "Vue's whitespace option (default: as in that Vue)")
	flags.BoolFunc("comments", "keep comments; --comments=false drops them (default: kept in Vue 3 only)", s.setComments)
	flags.Func("delimiters", "interpolation delimiters, as `\"OPEN CLOSE\"` (default \"{{ }}\")", s.setDelimiters)
	flags.BoolVar(&s.expressions, "expressions", false, "report syntax errors in JavaScript too, as check always does")
	flags.BoolVar(&s.recover, "recover", false, "read a faulty file as its author meant it, and not as Vue does (Vue 3 only)")

	s.limits = tree.Limits{MemoryBytes: defaultMemory()}.WithDefaults()
	flags.Var((*limit)(&s.limits.InputBytes), "max-bytes", "refuse a larger file")
	flags.Var((*size)(&s.limits.MemoryBytes), "max-memory", "refuse a file that needs more, and keep all the files in hand near it")
	flags.Var((*limit)(&s.limits.ElementDepth), "max-depth", "refuse elements that nest deeper")
	flags.Var((*limit)(&s.limits.ExpressionDepth), "max-expression-depth", "refuse expressions that nest deeper")
	flags.Var((*limit)(&s.limits.Diagnostics), "max-errors", "count a file's further errors without showing them")
}

func (s *settings) setComments(text string) error {
	keep, err := strconv.ParseBool(text)
	if err != nil {
		return errors.New("want true or false")
	}
	s.comments = &keep
	return nil
}

func (s *settings) setDelimiters(text string) error {
	pair := strings.Fields(text)
	if len(pair) != 2 {
		return errors.New(`want two delimiters with a space between them, such as "[[ ]]"`)
	}
	s.delimiters = tree.Delimiters{Open: pair[0], Close: pair[1]}
	return nil
}

// keepsComments applies each Vue's own default.
func (s *settings) commentsOption() tree.Comments {
	switch {
	case s.comments == nil:
		return tree.DefaultComments
	case *s.comments:
		return tree.KeepComments
	}
	return tree.DropComments
}

// limit is a flag's value that is a positive number.
type limit int

func (l *limit) Type() string   { return "N" }
func (l *limit) String() string { return strconv.Itoa(int(*l)) }

func (l *limit) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 {
		return errors.New("want a whole number above 0")
	}
	*l = limit(n)
	return nil
}

// size is a flag's value that is a number of bytes, with or without a unit.
type size int

func (s *size) Type() string   { return "SIZE" }
func (s *size) String() string { return strings.ReplaceAll(budget.Size(int64(*s)), " ", "") }

func (s *size) Set(text string) error {
	n, err := humanize.ParseBytes(text)
	if err != nil || n < 1 {
		return errors.New("want a number of bytes above 0, or a size such as 512MiB or 2GB")
	}
	*s = size(min(n, math.MaxInt))
	return nil
}

// option is a word that a flag accepts, and what it stands for.
type option[T comparable] struct {
	word  string
	value T
}

// choice is a flag's value that is one of a few words.
type choice[T comparable] struct {
	target  *T
	options []option[T]
}

func oneOf[T comparable](target *T, options ...option[T]) choice[T] {
	return choice[T]{target, options}
}

// oneWordOf is oneOf for words that stand for themselves.
func oneWordOf[T ~string](target *T, words ...T) choice[T] {
	c := choice[T]{target: target}
	for _, word := range words {
		c.options = append(c.options, option[T]{string(word), word})
	}
	return c
}

func (c choice[T]) Type() string {
	words := make([]string, len(c.options))
	for i, o := range c.options {
		words[i] = o.word
	}
	return strings.Join(words, "|")
}

func (c choice[T]) String() string {
	if i := slices.IndexFunc(c.options, func(o option[T]) bool { return o.value == *c.target }); i >= 0 {
		return c.options[i].word
	}
	return ""
}

func (c choice[T]) Set(word string) error {
	i := slices.IndexFunc(c.options, func(o option[T]) bool { return o.word == word })
	if i < 0 {
		return fmt.Errorf("want one of %s", c.Type())
	}
	*c.target = c.options[i].value
	return nil
}

// format is a value of --format.
type format string

const (
	formatJSON   format = "json"
	formatTree   format = "tree"
	formatText   format = "text"
	formatGitHub format = "github"
)

// formatFlag adds a --format whose default is forPeople on a terminal, and JSON elsewhere.
func (a *app) formatFlag(cmd *cobra.Command, target *format, forPeople format, others ...format) {
	cmd.Flags().Var(oneWordOf(target, append([]format{formatJSON, forPeople}, others...)...), "format",
		fmt.Sprintf("the output (default: %s on a terminal, or else json)", forPeople))
	*target = formatJSON
	if a.terminal {
		*target = forPeople
	}
}
