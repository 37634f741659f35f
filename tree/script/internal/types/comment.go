package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree/js"
)

// Doc returns the text of the /** comment */ that stands before an offset, without
// its stars and with "\n" between lines. Other comments may come between the two.
func Doc(script *js.Module, before int32) string {
	if script == nil {
		return ""
	}
	end, _ := slices.BinarySearchFunc(script.Comments, before, func(c js.Comment, at int32) int { return cmp.Compare(c.Start, at) })
	for _, comment := range slices.Backward(script.Comments[:end]) {
		if nextToken(script.Source, comment.End) != before {
			break
		}
		if text, ok := strings.CutPrefix(strings.TrimSuffix(comment.Text, "*/"), "/**"); ok {
			return unstar(text)
		}
		before = comment.Start
	}
	return ""
}

func unstar(text string) string {
	if !strings.Contains(text, "\n") {
		return jstext.Trim(text)
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		line = jstext.Trim(line)
		if rest, starred := strings.CutPrefix(line, "*"); starred && i > 0 {
			line = strings.TrimPrefix(rest, " ")
		}
		lines[i] = line
	}
	return jstext.Trim(strings.Join(lines, "\n"))
}

// nextToken returns where the white space at an offset ends.
func nextToken(source string, at int32) int32 {
	return int32(len(source) - len(jstext.TrimStart(source[at:])))
}

func (f *file) doc(before int32) string {
	for _, script := range f.scripts {
		if script.Start <= before && before <= script.End {
			return Doc(script, before)
		}
	}
	return ""
}
