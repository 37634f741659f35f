package fuzz_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
)

var texts = []string{"x", `a"b'c`, "</div><script>", "{{ a }}", "&amp;", "-->", "a\r\nb", "", " ", "{", "br", "svg", "v-pre"}

func TestEditsOfDamagedInputs(t *testing.T) {
	for _, gen := range []gopter.Gen{fuzz.Templates(lexer.Vue3), fuzz.Components(lexer.Vue3)} {
		holds(t, fuzz.Damaged(gen), func(in fuzz.Input) error {
			for kind := range editKinds {
				text := texts[(kind+len(in.Source))%len(texts)]
				if err := checkEdit(in, kind, len(in.Source), text); err != nil {
					return fmt.Errorf("edit %d with %q: %w", kind, text, err)
				}
			}
			return nil
		})
	}
}

// FuzzEdits makes one edit, with any text, at any element of any source.
func FuzzEdits(f *testing.F) {
	for i, s := range seeds(lexer.Vue3) {
		f.Add(s.source, s.options, uint8(i), uint8(i/3), texts[i%len(texts)])
	}
	f.Fuzz(func(t *testing.T, source string, options uint32, kind, where uint8, text string) {
		if len(source)+len(text) > longest {
			return
		}
		in := fuzz.NewInput(lexer.Vue3, source, options)
		in.Options.BlocksOnly = false
		if err := checkEdit(in, int(kind), int(where), text); err != nil {
			t.Fatalf("%v, edit %d at element %d with %q\n%v", in, kind, where, text, err)
		}
	})
}

// checkEdit claims that an edit is refused, or else does what was asked and changes no other tag.
func checkEdit(in fuzz.Input, kind, where int, text string) error {
	root, _ := tree.Parse(in.Source, in.Options)
	if root == nil {
		return nil
	}
	elements := slices.Collect(tree.All[*tree.Element](root))
	if len(elements) == 0 {
		return nil
	}
	where %= len(elements)
	ed := edit.New(root, in.Options)
	wantTags, holds := makeEdit(ed, elements, kind, where, text)

	output, err := ed.Apply()
	if untouched, _ := tree.Parse(in.Source, in.Options); !reflect.DeepEqual(root.Children, untouched.Children) || !reflect.DeepEqual(root.Skipped, untouched.Skipped) {
		return errors.New("the editor has changed its tree")
	}
	if errors.Is(err, edit.ErrRefused) || errors.Is(err, tree.ErrLimit) {
		return nil
	}
	edits, errEdits := ed.Edits()
	if err = errors.Join(err, errEdits); err != nil {
		return err
	}
	spliced := in.Source
	for _, e := range slices.Backward(edits) {
		spliced = spliced[:e.Start] + e.Text + spliced[e.End:]
	}
	if spliced != output {
		return fmt.Errorf("Apply gives %q, and the list of edits %q", output, spliced)
	}
	edited, err := tree.Parse(output, in.Options)
	if edited == nil {
		return fmt.Errorf("the output %q is refused: %w", output, err)
	}
	after := slices.Collect(tree.All[*tree.Element](edited))
	if !slices.Equal(tagsOf(after), wantTags) {
		return fmt.Errorf("the output %q has the tags %q, not %q", output, tagsOf(after), wantTags)
	}
	if holds != nil && !holds(after[where]) {
		return fmt.Errorf("the output %q lacks the edit", output)
	}
	return nil
}

const editKinds = 8

// makeEdit returns the tags that the output should have, and perhaps a claim about the element that was edited.
func makeEdit(ed *edit.Editor, elements []*tree.Element, kind, where int, text string) ([]string, func(*tree.Element) bool) {
	e, tags := elements[where], tagsOf(elements)
	end := where + len(slices.Collect(tree.All[*tree.Element](e)))
	switch kind % editKinds {
	case 0:
		ed.SetAttr(e, "title", text)
		return tags, func(e *tree.Element) bool {
			return slices.ContainsFunc(e.Attrs, func(a tree.Attribute) bool { return a.Name == "title" && squeeze(a.Value) == squeeze(text) })
		}
	case 1:
		ed.Append(e, edit.Text(text))
		return tags, func(after *tree.Element) bool { return textOf(after) == textOf(e)+squeeze(text) }
	case 2:
		ed.Rename(e, text)
		tags[where] = text
	case 3:
		ed.Remove(e)
		tags = slices.Delete(tags, where, end)
	case 4:
		ed.Replace(e, edit.Comment(text), edit.Interpolation(text))
		tags = slices.Delete(tags, where, end)
	case 5:
		ed.Unwrap(e)
		tags = slices.Delete(tags, where, where+1)
	case 6:
		ed.Wrap(e, "u", edit.Attr{Name: text, Value: text})
		tags = slices.Insert(tags, where, "u")
	case 7:
		ed.InsertAfter(e, edit.Element{Tag: "u", Children: []edit.Content{edit.Text(text)}})
		tags = slices.Insert(tags, end, "u")
	}
	return tags, nil
}

func tagsOf(elements []*tree.Element) (tags []string) {
	for _, e := range elements {
		tags = append(tags, e.Tag)
	}
	return tags
}

func textOf(e *tree.Element) (text string) {
	for t := range tree.All[*tree.Text](e) {
		text += t.Content
	}
	return squeeze(text)
}

func squeeze(text string) string { return strings.Join(strings.FieldsFunc(text, jstext.IsSpace), "") }
