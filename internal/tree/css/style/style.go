// Package style checks a component's style sheets, scopes them, and replaces v-bind().
//
// One pass over the tokens outlines the rules and finds all errors. The writer
// then copies the source, and departs from it only where the outline says so.
// What is an error follows Vue's compiler, which is stricter than a browser.
package style

import (
	"math"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
)

// Invalid is the code of a syntax error in a style.
const Invalid tree.Code = "invalid-style"

// IsCSS reports whether a block of that lang needs no preprocessor.
func IsCSS(lang string) bool {
	return lang == "" || lang == "css" || lang == "postcss" || lang == "pcss"
}

// Sheet is CSS at a range of a file. Errors and source maps have offsets in the file.
type Sheet struct {
	Source string
	tree.Range
}

// Whole returns a text as a sheet. One that is too long for a range is then too long for any limit.
func Whole(css string) Sheet {
	return Sheet{css, tree.Range{End: int32(min(len(css), math.MaxInt32))}}
}

// Options say what becomes of a sheet.
type Options struct {
	ID         string // without "data-v-"
	Scoped     bool
	Production bool

	// Limits.ElementDepth bounds the nesting of blocks, and ExpressionDepth that within a selector.
	Limits tree.Limits
}

// A Compiler reuses its memory from one sheet to the next. The zero value is ready.
type Compiler struct {
	meter  budget.Meter
	reader reader
	writer writer
}

// Check adds the sheet's syntax errors to errs, and writes nothing. It returns an error only at a limit.
func (c *Compiler) Check(sheet Sheet, opts Options, errs *tree.ErrorList) error {
	return c.Compile(nil, sheet, opts, errs)
}

// Compile is Check, and appends the compiled sheet to out if it has no errors.
func (c *Compiler) Compile(out *output.Buffer, sheet Sheet, opts Options, errs *tree.ErrorList) (err error) {
	stage := c.meter.Begin(budget.In(&opts.Limits), opts.Limits.MemoryBytes)
	defer stage.End(&err)
	if most := opts.Limits.WithDefaults().InputBytes; sheet.Len() > most {
		return message.TooLarge(tree.ErrLimit, sheet.Len(), most)
	}
	r := &c.reader
	r.read(sheet, opts, out != nil, stage.Account, errs)
	if r.refusal == nil && !r.faulty && out != nil {
		c.writer.write(out, &r.outline, opts, stage.Account)
	}
	return r.refusal
}
