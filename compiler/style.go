package compiler

import (
	"cmp"
	"fmt"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/internal/tree/sourcemap"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// InvalidStyle is the code of a syntax error in a style, "invalid-style".
const InvalidStyle tree.Code = style.Invalid

// Style is a compiled <style> block.
type Style struct {
	Block Block

	// Code is CSS if Compiled is set. If not, the block has errors or waits for a
	// preprocessor, and Code is its content as it was written.
	Code     string
	Compiled bool
	Map      string // the source map of Code as JSON, if it is compiled and Options.SourceMap is set

	Scoped bool
	Module string // of a CSS module, its name in the template: "$style" unless the attribute gives one
}

// mapsWithText is how many of a component's styles have its text in their maps.
// If all had, a file of many styles would take room by the square of its size.
const mapsWithText = 16

// styleCompiler has the memory that is reused from one style to the next.
type styleCompiler struct {
	sheets style.Compiler
	out    output.Buffer
}

// compile returns an error only at a limit.
func (c *styleCompiler) compile(file *sourcemap.File, block Block, result *Result, opts *Options, errs *tree.ErrorList) (Style, error) {
	s := Style{Block: block, Code: block.Content}
	_, s.Scoped = block.Attrs["scoped"]
	if name, ok := block.Attrs["module"]; ok {
		s.Module = cmp.Or(name, "$style")
	}

	sheet := style.Sheet{Source: file.Text, Range: block.Range}
	var foreign Preprocessed
	isForeign := block.Src != "" || !style.IsCSS(block.Lang)
	if isForeign {
		var ok bool
		if foreign, _, ok = preprocess(block, opts, errs, result); !ok {
			return s, nil
		}
		sheet = style.Whole(foreign.Code)
	}

	var faults tree.ErrorList
	c.out.Reset(opts.SourceMap)
	err := c.sheets.Compile(&c.out, sheet, style.Options{ID: result.ID, Scoped: s.Scoped, Production: opts.Production, Limits: opts.Limits}, &faults)
	for _, d := range faults.Diagnostics {
		if isForeign {
			d = atStartTag(block, d, foreign.Code)
		}
		errs.Add(d, opts.Limits)
	}
	errs.Omitted += faults.Omitted
	if err != nil || len(faults.Diagnostics) > 0 {
		return s, err
	}

	s.Code, s.Compiled = c.out.String(), true
	switch {
	case !opts.SourceMap:
	case isForeign:
		s.Map = c.mapThrough(foreign, file, block)
	default:
		s.Map = c.out.SourceMap(file)
	}
	budget.In(&opts.Limits).Account().Spend(len(s.Map))
	return s, nil
}

// atStartTag moves an error in a preprocessor's output to the block.
func atStartTag(block Block, d tree.Diagnostic, css string) tree.Diagnostic {
	line := lexer.NewLines(css).Position(d.Start).Line
	return tree.Diagnostic{Code: d.Code, Range: block.StartTag, Message: fmt.Sprintf("in line %d of the CSS for this block, %s", line, d.Message)}
}

// mapThrough returns the map of a preprocessed style. Without a usable one from the preprocessor, it leads to the block's start.
func (c *styleCompiler) mapThrough(foreign Preprocessed, file *sourcemap.File, block Block) string {
	if joined, err := sourcemap.Compose(c.out.SourceMap(&sourcemap.File{Text: foreign.Code}), foreign.Map, file, block.Start); err == nil {
		return joined
	}
	c.out.Reset(true)
	c.out.Mark(block.Start)
	return c.out.SourceMap(file)
}
