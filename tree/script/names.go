package script

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script/internal/spelling"
	"github.com/vuelex/vuelex/tree/sfc"
)

// The codes of the warnings from [Links.CheckNames].
const (
	UndeclaredName  tree.Code = "undeclared-name"  // the template or a style uses a name that nothing declares
	UnusedComponent tree.Code = "unused-component" // a component is imported and never used
	NamesUnchecked  tree.Code = "names-unchecked"  // a part of the component cannot be read, which leaves those two open
)

// CheckNames warns of each name that the template or a style of a <script setup>
// uses and nothing declares, and of each component that is imported and never used.
//
// An application can supply names that no component declares. If the component
// has a Filename, those are looked up in the declarations of its project and of the
// packages that it depends on. Components, directives and names that start with $
// are often global without a declaration, so one of those is reported only if it
// is spelled almost as a name of the component is.
func (l *Links) CheckNames() tree.WarningList {
	n := nameCheck{Links: l}
	c := l.Component
	if hasForeignTemplate(c) {
		n.warn(NamesUnchecked, c.Blocks.Template.Element.StartTag, "names are not checked, since the template is in another file or language")
		return n.WarningList
	}
	n.checkImports()
	if c.Blocks.ScriptSetup != nil {
		n.checkUses()
	}
	slices.SortStableFunc(n.Warnings, func(a, b tree.Diagnostic) int { return cmp.Compare(a.Start, b.Start) })
	return n.WarningList
}

// hasForeignTemplate reports whether the template is in another file or language.
func hasForeignTemplate(c *Component) bool {
	t := c.Blocks.Template
	return t != nil && (t.Src != "" || t.Lang != "" && t.Lang != "html")
}

type nameCheck struct {
	*Links
	tree.WarningList
	speller spelling.Speller
}

func (n *nameCheck) warn(code tree.Code, at tree.Range, format string, texts ...string) {
	n.Warn(diagnostic(code, at, format, texts), n.limits)
}

func (n *nameCheck) checkUses() {
	gaps := n.Component.Gaps
	gap := slices.IndexFunc(gaps, func(g Gap) bool {
		return slices.Contains([]string{"", "props", "data", "setup", "computed", "methods", "inject"}, g.Option)
	})
	for i := range n.Uses {
		use := &n.Uses[i]
		isVariable := use.Role == AsVariable || use.Role == AsStyleValue
		if use.Declared() || isVariable && n.props[use.Name] != nil { // the prop may be declared as "foo-bar"
			continue
		}
		mayBeGlobal := !isVariable || strings.HasPrefix(use.Name, "$")
		near := n.nearest(use)
		if mayBeGlobal && near == "" || n.global(use) != nil { // in this order, a sound project is seldom read
			continue
		}
		if err := n.globals().Err(); err != nil {
			d := diagnostic(NamesUnchecked, use.Range, "%s and any further names are not checked, since the project may declare them: ", []string{use.Name})
			d.Message += termtext.Line(err.Error())
			n.Warn(d, n.limits)
			return
		}
		if gap >= 0 && !mayBeGlobal {
			d := diagnostic(NamesUnchecked, use.Range, "%s and any further names are not checked, since code that cannot be followed may declare them", []string{use.Name})
			d.Related = gaps[gap].Range
			n.Warn(d, n.limits)
			return
		}
		switch written := use.Name; {
		case near != "" && use.Role == AsDirective:
			n.warn(UndeclaredName, use.Range, "nothing declares the directive v-%s; did you mean %s?", written, near)
		case near != "":
			n.warn(UndeclaredName, use.Range, "nothing declares %s; did you mean %s?", written, near)
		case n.isTypeOnly(written):
			n.warn(UndeclaredName, use.Range, "%s is only a type here, and so is gone when the template runs", written)
		case slices.Contains([]string{"window", "document", "globalThis", "location", "navigator", "localStorage", "setTimeout", "alert"}, written):
			n.warn(UndeclaredName, use.Range, "a template cannot reach the browser's %s; use it in a function of the script", written)
		default:
			n.warn(UndeclaredName, use.Range, "nothing declares %s; declare or import it in <script setup>", written)
		}
	}
}

func (n *nameCheck) isTypeOnly(name string) bool {
	return n.speller.Afford(len(n.Component.Imports)) &&
		slices.ContainsFunc(n.Component.Imports, func(i Import) bool { return i.Local == name && i.TypeOnly })
}

// nearest returns the name that a use most likely misspells, or "".
func (n *nameCheck) nearest(use *Use) string {
	c := n.Component
	if !n.speller.Afford(len(c.Bindings)) {
		return ""
	}
	wanted := use.Name
	var candidates []string
	switch use.Role {
	case AsTag:
		wanted = PascalCase(wanted)
	case AsDirective:
		wanted = "v" + PascalCase(wanted)
	default:
		if sortOf(wanted) == instanceSort {
			candidates = instanceNames()
		}
		for _, name := range n.locals(use.Start, n.speller.Afford) {
			candidates = append(candidates, name.Name)
		}
	}
	for i := range c.Bindings {
		// A declared name is no rival to a global one of another sort, as route is none to $route.
		if b := &c.Bindings[i]; sortOf(b.Name) == sortOf(wanted) || use.Role != AsTag && use.Role != AsDirective && sortOf(wanted) != instanceSort {
			candidates = append(candidates, b.Name)
		}
	}
	return n.speller.Nearest(wanted, candidates)
}

// A nameSort is what a name looks as if it stood for.
type nameSort uint8

const (
	plainSort     nameSort = iota
	componentSort          // MyButton, and not MAX_SIZE
	directiveSort          // vFocus
	instanceSort           // $route
)

func sortOf(name string) nameSort {
	first, size := utf8.DecodeRuneInString(name)
	second, _ := utf8.DecodeRuneInString(name[size:])
	switch {
	case first == '$':
		return instanceSort
	case first == 'v' && unicode.IsUpper(second):
		return directiveSort
	case unicode.IsUpper(first) && strings.ContainsFunc(name, unicode.IsLower):
		return componentSort
	}
	return plainSort
}

func (n *nameCheck) checkImports() {
	c := n.Component
	if n.faulty || c.isPartlyRead(c.Blocks.Script) || c.isPartlyRead(c.Blocks.ScriptSetup) {
		return // the use may be in the code that has an error
	}
	used := n.usedOutsideScripts()
	idle := n.idleRegistrations()
	globalTags := map[string]bool{}
	for i := range n.Uses {
		if use := &n.Uses[i]; use.Role == AsTag && !use.Declared() {
			globalTags[PascalCase(use.Name)] = true
		}
	}
	for i := range c.Imports {
		imported := &c.Imports[i]
		isComponent := imported.Imported == "default" && strings.HasSuffix(imported.Source, ".vue")
		if imported.Specifier == nil || imported.TypeOnly || used[imported.Local] || !isComponent && sortOf(imported.Local) != componentSort {
			continue
		}
		symbol := n.Scopes.SymbolOf(imported.Specifier.Local)
		switch {
		case symbol == nil:
		case len(symbol.Uses) == 0 && c.Blocks.ScriptSetup == nil && globalTags[imported.Local]:
			n.warn(UnusedComponent, imported.Range, "%s is imported, and its tag does not reach it; add it to the components option", imported.Local)
		case len(symbol.Uses) == 0:
			n.warn(UnusedComponent, imported.Range, "%s is imported and never used; remove the import", imported.Local)
		case len(symbol.Uses) == 1 && idle[symbol.Uses[0].Ident]:
			n.warn(UnusedComponent, imported.Range, "%s is imported and registered, and the template never uses it; remove both", imported.Local)
		}
	}
}

// isPartlyRead reports whether a script's tree is missing, or lacks the statements that have errors.
func (c *Component) isPartlyRead(script *sfc.Block) bool {
	return script != nil && slices.Contains(c.Gaps, Gap{Range: script.Element.StartTag})
}

// usedOutsideScripts returns the declared names that the template, the styles or
// the attribute generic use, also as types.
func (n *nameCheck) usedOutsideScripts() map[string]bool {
	used := map[string]bool{}
	for i := range n.Uses {
		if imported := n.Uses[i].Import; imported != nil {
			used[imported.Local] = true
		}
	}
	return used
}

// idleRegistrations returns the values of the components option, unless more than
// the template's tags may pick among them.
func (n *nameCheck) idleRegistrations() map[js.Expr]bool {
	c := n.Component
	if len(c.Components) == 0 || c.Blocks.Template == nil {
		return nil
	}
	for e := range tree.All[*tree.Element](c.Blocks.Template.Element) {
		if e.Attr(":is") != nil {
			return nil
		}
	}
	idle := map[js.Expr]bool{}
	for _, entry := range c.Components {
		idle[entry.Value] = true
	}
	return idle
}
