package virtual

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/tree/css/cssref"
	"github.com/vuelex/vuelex/tree/sfc"
)

// A cssModule is the classes of the style blocks that share a name.
type cssModule struct {
	name, typ string
}

func (g *generator) readCSSModules() {
	members := map[string]*strings.Builder{}
	seen := map[[2]string]bool{}
	imports := map[string][]string{}
	for _, block := range g.blocks.Styles {
		name, ok := block.Attr("module")
		if !ok {
			continue
		}
		if name = cmp.Or(name, "$style"); members[name] == nil {
			members[name] = new(strings.Builder)
			g.cssModules = append(g.cssModules, cssModule{name: name})
		}
		if g.vue.ResolveStyleImports {
			for _, sheet := range importedSheets(block) {
				imports[name] = append(imports[name], "typeof import("+quote(sheet)+").default")
			}
		}
		for _, class := range classNames(block.Content) {
			if !seen[[2]string{name, class}] {
				seen[[2]string{name, class}] = true
				members[name].WriteString(key(class) + ": string; ")
			}
		}
	}
	for i, m := range g.cssModules {
		g.cssModules[i].typ = "{ " + members[m.name].String() + "}"
		if sheets := imports[m.name]; len(sheets) > 0 {
			g.cssModules[i].typ = "__vx.Flat<" + g.cssModules[i].typ + " & " + intersection(sheets...) + ">"
		}
		if !g.vue.StrictCSSModules {
			g.cssModules[i].typ = "Record<string, string> & " + g.cssModules[i].typ
		}
	}
}

func importedSheets(block *sfc.Block) (sheets []string) {
	if block.Src != "" {
		return []string{block.Src}
	}
	for _, ref := range cssref.All(block.Content) {
		if ref.Import {
			sheets = append(sheets, block.Content[ref.Start:ref.End])
		}
	}
	return sheets
}

// classNames returns the names that follow a dot in a selector, which is what comes before a "{".
func classNames(sheet string) (names []string) {
	scanner := css.NewScanner(sheet)
	settled, afterDot := 0, false
	for t := range scanner.All() {
		switch text := scanner.Text(t); {
		case t.Kind == css.Ident && afterDot:
			names = append(names, strings.ReplaceAll(text, `\`, ""))
		case t.Kind == css.LBrace:
			settled = len(names)
		case t.Kind == css.Semicolon, t.Kind == css.RBrace:
			names = names[:settled]
		}
		afterDot = t.Kind == css.Delim && scanner.Text(t) == "."
	}
	return slices.Clip(names) // the last are kept for the languages that have no braces
}

// cssModulesType returns the type of an object that has each module by its name.
func (g *generator) cssModulesType() string {
	if len(g.cssModules) == 0 {
		return "{}"
	}
	return "typeof " + cssModules
}

const cssModules = "__vx_styles"

func (g *generator) writeCSSModules() {
	if len(g.cssModules) == 0 {
		return
	}
	var members strings.Builder
	for _, m := range g.cssModules {
		members.WriteString(key(m.name) + ": " + m.typ + "; ")
	}
	g.Write("const ", cssModules, " = ", g.value("{ "+members.String()+"}"), ";\n")
}
