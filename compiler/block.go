package compiler

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

// Block is a top-level element of a component.
type Block struct {
	Tag   string
	Index int // among the styles, or among the custom blocks

	Lang, Src string            // the attributes of those names
	Attrs     map[string]string // all attributes; one without a value has ""

	Content    string
	tree.Range            // of the content in the file
	StartTag   tree.Range // in the file
}

func newBlock(b *sfc.Block, index int) Block {
	attrs := make(map[string]string, len(b.Element.Attrs))
	for i := range b.Element.Attrs {
		if a := &b.Element.Attrs[i]; a.Directive == nil {
			attrs[strings.Clone(a.Name)] = strings.Clone(a.Value) // a decoded value lives in the parser
		}
	}
	return Block{
		Tag: b.Element.Tag, Index: index, Lang: attrs["lang"], Src: attrs["src"], Attrs: attrs,
		Content: b.Content, Range: b.Range, StartTag: b.Element.StartTag,
	}
}

// Preprocessed is a block as HTML or CSS.
type Preprocessed struct {
	Code string

	// Map, which a style may have, is the source map of Code as JSON. In it, the
	// source that is named as Options.Filename stands for the block's Content.
	Map string

	Files []string // the other files that were read, for Result.Files
}

// PreprocessorFailed is the code of an error from Options.Preprocess.
const PreprocessorFailed tree.Code = "preprocessor-failed"

// preprocess reports whether there is a preprocessor that takes the block, and whether it gave a result.
func preprocess(block Block, opts *Options, errs *tree.ErrorList, result *Result) (out Preprocessed, taken, ok bool) {
	if opts.Preprocess == nil {
		return out, false, false
	}
	out, err := opts.Preprocess(block)
	result.Files = append(result.Files, out.Files...)
	if err == nil || errors.Is(err, errors.ErrUnsupported) {
		return out, err == nil, err == nil
	}
	size := block.End - block.Start
	inFile := func(r tree.Range) tree.Range {
		start := block.Start + min(max(r.Start, 0), size)
		return tree.Range{Start: start, End: max(start, block.Start+min(r.End, size))}
	}
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) && len(list.Diagnostics) > 0 {
		for _, d := range list.Diagnostics {
			d.Range = inFile(d.Range)
			if d.Related != (tree.Range{}) {
				d.Related = inFile(d.Related)
			}
			errs.Add(d, opts.Limits)
		}
	} else {
		text := fmt.Sprintf("this <%s> cannot be preprocessed: %s", block.Tag, strings.Join(strings.Fields(err.Error()), " "))
		errs.Add(tree.Diagnostic{Code: PreprocessorFailed, Range: block.StartTag, Message: text}, opts.Limits)
	}
	return Preprocessed{}, true, false
}
