package tailwind

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/sheet"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

// Most of the time for a block with @reference goes into the theme and the plugins that it refers
// to. So the first such block has all that refer to the same compiled with it, as one sheet.

// separator starts the rules that stand between the parts of that sheet.
// Tailwind would drop an empty rule, and may merge two with the same selector.
const separator = "vuelex-part-"

// fileScheme starts the address of a sheet whose file is known.
const fileScheme = "file:"

// A part is a sheet that uses Tailwind by @reference, and defines nothing for it.
type part struct {
	references string // as rules, with the paths of their files
	body       string // the rest
}

// partOf reports whether a sheet in a folder is a part.
func (t *tailwind) partOf(code, dir string) (p part, ok bool) {
	if !strings.Contains(code, "@reference") {
		return part{}, false
	}
	var edits []plugin.Edit
	for rule := range sheet.Rules(code) {
		switch {
		case rule.Name == "reference" && len(rule.Prelude) == 1:
			address := sheet.Address(code, rule.Prelude[0])
			if address != "tailwindcss" {
				address = fileScheme + plugin.Escape(t.host.Resolve(address, dir, plugin.StyleImport))
			}
			if address == fileScheme {
				return part{}, false
			}
			p.references += `@reference "` + address + `";`
			edits = append(edits, plugin.Edit{Start: rule.Start, End: rule.End})
		case rule.Name == "apply" || rule.Name == "variant" && code[rule.End-1] != ';':
		case rule.Name == "import" || rule.Name == "slot" || isDirective(code, rule):
			return part{}, false
		}
	}
	m := plugin.Module{Code: code}
	m.Apply(edits)
	p.body = strings.TrimSpace(m.Code)
	return p, p.references != ""
}

// A batch has the output of the parts with the same references, by their bodies.
type batch struct {
	outputs map[string]string
	files   []string
}

// batchOf compiles the project's parts that have the references. If any is wrong, it has none, and each is compiled alone.
func (t *tailwind) batchOf(references string) *batch {
	if b, ok := t.batches[references]; ok {
		return b
	}
	b := &batch{outputs: map[string]string{}}
	t.batches[references] = b
	bodies := t.findParts()[references]
	if len(bodies) < 2 {
		return b
	}
	var all strings.Builder
	all.WriteString(references)
	for i, body := range append(slices.Clip(bodies), "") {
		fmt.Fprintf(&all, "\n%s%d { order: 0 }\n%s", separator, i, body)
	}
	c, err := t.compile(&plugin.Module{Code: all.String()}, t.base)
	if err != nil {
		return b
	}
	output, _ := c.build.Call([]string{})
	text, _ := output.(string)
	pieces := strings.Split(text, separator)
	if len(pieces) != len(bodies)+2 {
		return b
	}
	for i := range pieces[1:] {
		_, pieces[i+1], _ = strings.Cut(pieces[i+1], "}")
	}
	b.files = c.files
	for i, body := range bodies {
		if piece := pieces[i+1]; strings.Count(piece, "url(") == strings.Count(body, "url(") { // another would start from the wrong folder
			b.outputs[body] = pieces[0] + piece + neededBy(piece, pieces[len(pieces)-1])
		}
	}
	return b
}

// findParts returns the bodies of the parts in the project, by their references.
func (t *tailwind) findParts() map[string][]string {
	if t.parts != nil {
		return t.parts
	}
	t.parts = map[string][]string{}
	s, from := scanner{outDir: t.project.OutDir}, folder(t.base)
	plugin.Walk(t.base, func(string) {}, func(path string, isDir bool) bool {
		if lang := plugin.LangOf(path); isDir || lang != plugin.Vue && lang != plugin.CSS {
			return isDir && s.takes(from, path, true)
		}
		for _, code := range sheetsIn(path) {
			if p, ok := t.partOf(code, filepath.Dir(path)); ok {
				t.parts[p.references] = append(t.parts[p.references], p.body)
			}
		}
		return false
	})
	return t.parts
}

func sheetsIn(file string) (sheets []string) {
	text, _ := plugin.ReadText(file) // the build reports what is wrong with a file that it takes
	if plugin.LangOf(file) == plugin.CSS || !strings.Contains(text, "@reference") {
		return []string{text}
	}
	if blocks, _ := sfc.Parse(text, tree.Options{}); blocks != nil {
		for _, style := range blocks.Styles {
			if slices.Contains([]string{"", "css", "postcss", "pcss"}, style.Lang) {
				sheets = append(sheets, style.Content)
			}
		}
	}
	return sheets
}

// neededBy returns those of the properties and keyframes at the end of Tailwind's output that a piece of it names.
func neededBy(piece, end string) string {
	var out strings.Builder
	for _, rule := range strings.SplitAfter(end, "\n}") { // what is nested is indented
		words := strings.Fields(rule)
		switch {
		case len(words) > 1 && (words[0] == "@property" || words[0] == "@keyframes"):
			if strings.Contains(piece, words[1]) {
				out.WriteString(rule)
			}
		case len(words) > 1 && words[1] == "properties": // the same properties, for older browsers
			for line := range strings.Lines(rule) {
				if name, _, _ := strings.Cut(strings.TrimSpace(line), ":"); !strings.HasPrefix(name, "--") || strings.Contains(piece, name) {
					out.WriteString(line)
				}
			}
		default:
			out.WriteString(rule)
		}
	}
	return out.String()
}
