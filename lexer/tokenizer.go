package lexer

import (
	"fmt"

	"github.com/vuelex/vuelex/gen/scan"
	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/lexer/standin"
)

// Tokenizer reads a changed Vue 3 syntax in place of the built-in one. Make one
// with NewTokenizer. It may be used by many goroutines at once. The zero Tokenizer reads Vue's own syntax.
type Tokenizer standin.Tokenizer

// Syntax says what the additions to Vue 3's spec mean.
type Syntax struct {
	// Kinds maps kinds of token, by their names in the spec, to Vue's. A new kind
	// that is not listed is Dropped, which a tree skips and still prints.
	Kinds map[string]Kind

	// Directives replaces the start of a DirectiveName token, the longest first.
	// With "%": "v-model" it adds a shorthand, and with "x-": "v-" a prefix.
	Directives map[string]string
}

// NewTokenizer takes the function NewScanner of a package that was generated
// from vue3.New() in package spec/vue3, with any changes.
func NewTokenizer[Scanner interface{ Plug() scan.Plug }](newScanner func(src string) Scanner, syntax Syntax) (*Tokenizer, error) {
	if newScanner == nil {
		return nil, fmt.Errorf("lexer.NewTokenizer: no function to make a %T", *new(Scanner))
	}
	kinds := map[string]vue3.Kind{}
	for name, kind := range syntax.Kinds {
		kinds[name] = vue3.Kind(kind)
	}
	t, err := standin.New(func() scan.Plug { return newScanner("").Plug() }, kinds, syntax.Directives)
	if err != nil {
		return nil, fmt.Errorf("lexer.NewTokenizer: %w", err)
	}
	return (*Tokenizer)(t), nil
}
