package lexer

import (
	"strings"

	"github.com/vuelex/vuelex/generated/vue2"
	"github.com/vuelex/vuelex/generated/vue3"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// vue2Reader gives the whitespace around a template, which Vue 2 trims, as Space.
type vue2Reader struct {
	scanner  vue2.Scanner
	trailing vue3.Token
	memory   [batchTokens]vue2.Token
}

func (r *vue2Reader) start(src string) {
	content := strings.TrimPrefix(src, "\uFEFF") // to JavaScript the mark is whitespace too
	end := len(src) - len(content) + len(jstext.TrimEnd(content))
	r.scanner.Reset(src[:end])
	r.scanner.MaxTokens = mostTokens
	r.trailing = vue3.Token{Kind: vue3.Space, Start: end, End: len(src)}
}

// next appends tokens with the public kinds, and reports whether they are the last.
func (r *vue2Reader) next(batch []vue3.Token) ([]vue3.Token, bool) {
	for _, t := range r.scanner.Scan(r.memory[:0]) {
		batch = append(batch, vue3.Token{Kind: vue3.Kind(vue2Kinds[t.Kind]), Start: t.Start, End: t.End})
	}
	if r.scanner.Done() && r.trailing.Start < r.trailing.End {
		batch = append(batch, r.trailing)
	}
	return batch, r.scanner.Done()
}

// vue2Kinds has the public kind for each of the machine's, which tell apart what only the tree needs to.
var vue2Kinds = [...]Kind{
	vue2.BOM:  BOM,
	vue2.Text: Text, vue2.RawText: Text, vue2.Tail: Text, vue2.UnclosedRaw: Text,
	vue2.Space: Space, vue2.Newline: Space,
	vue2.StartTag: StartTag, vue2.EndTag: EndTag, vue2.RawEndTag: EndTag,
	vue2.TagClose: TagClose, vue2.SelfClose: SelfClose,
	vue2.AttrName: AttrName, vue2.BracketedName: AttrName,
	vue2.Equals: Equals, vue2.Value: Value,
	vue2.CommentOpen: CommentOpen, vue2.CommentText: CommentText, vue2.CommentClose: CommentClose,
	vue2.Declaration: Declaration,
	vue2.Junk:        Dropped, vue2.Unfinished: Dropped,
}
