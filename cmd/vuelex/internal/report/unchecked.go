package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/cmd/jsonw"
	"github.com/vuelex/vuelex/tree"
)

// Block is a block of a component that could not be checked.
type Block struct {
	Tag, Lang, Src string
	StartTag       tree.Range
}

// Kind names the block by its tag and what it holds, such as <style lang="scss">.
func (b Block) Kind() string {
	switch {
	case b.Src != "":
		return "<" + b.Tag + " src>"
	case b.Lang == "":
		return "<" + b.Tag + ">"
	}
	return "<" + b.Tag + ` lang="` + message.Clip(b.Lang) + `">`
}

// Without returns the report with the blocks that it says nothing about.
func (f File) Without(blocks []Block) File {
	f.unchecked = blocks
	return f
}

func (f File) writeUnchecked(w *jsonw.Writer) {
	w.Key("unchecked").Open('[')
	for _, b := range f.unchecked {
		w.Open('{').Key("block").String(b.Tag).Key("lang").String(b.Lang).Key("src").String(b.Src)
		w.Key("loc").Loc(tree.Range{Start: b.StartTag.Start - f.mark, End: b.StartTag.End - f.mark}).Close('}')
	}
	w.Close(']')
}

// Kinds counts blocks by their Kind.
type Kinds map[string]int

// Add counts one block.
func (k *Kinds) Add(kind string) {
	if *k == nil {
		*k = Kinds{}
	}
	(*k)[kind]++
}

// String lists the most frequent kinds.
func (k Kinds) String() string {
	const mostNamed = 6
	var parts []string
	others := 0
	for _, kind := range slices.SortedFunc(maps.Keys(k), func(a, b string) int { return cmp.Or(k[b]-k[a], strings.Compare(a, b)) }) {
		if len(parts) < mostNamed {
			parts = append(parts, fmt.Sprintf("%d %s", k[kind], kind))
		} else {
			others += k[kind]
		}
	}
	if others > 0 {
		parts = append(parts, count(others, "other block"))
	}
	return strings.Join(parts, ", ")
}
