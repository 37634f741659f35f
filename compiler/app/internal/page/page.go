// Package page finds the places where an HTML page names other files, and writes the page with new addresses.
package page

import (
	"errors"
	"html"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/splice"
	"github.com/vuelex/vuelex/internal/lexer/srcset"
	"github.com/vuelex/vuelex/internal/tree/css/cssref"
	"github.com/vuelex/vuelex/tree"
)

// A Page is an HTML file with its variables filled in.
type Page struct {
	Source string
	Refs   []*Ref // in the order of the page

	headEnd int32 // the offset of </head>, or of the first element that implies it; -1 if there is neither
}

// Role is what a page wants of a file.
type Role uint8

// The roles.
const (
	Asset        Role = iota
	Script            // a module
	InlineScript      // one that is written in the page; its range is its code
	Sheet             // a <link> that applies always, and may move
	PlacedSheet       // one that must stay where it is
)

// A Ref is a place that names a file.
type Ref struct {
	tree.Range
	Role    Role
	Address string // as a browser reads it

	element *tree.Element
	escape  func(address string) string
}

// Read parses a page. It has each %NAME% that is a variable replaced first, as text.
func Read(source string, variable func(name string) (string, bool), limits tree.Limits) (*Page, error) {
	if strings.Contains(source[:min(len(source), 64)], "\x00") {
		return nil, errors.New("this file is not UTF-8: save it in that encoding")
	}
	// Errors come with a tree: HTML lets a page leave out much that a template may not.
	opts := tree.Options{Delimiters: tree.Delimiters{Open: "\x00{", Close: "}\x00"}, Limits: limits}
	root, err := tree.Parse(source, opts)
	if root != nil {
		if filled := fillIn(root, variable); filled != root.Source {
			root, err = tree.Parse(filled, opts)
		}
	}
	if root == nil {
		return nil, err
	}
	p := &Page{Source: root.Source, headEnd: -1}
	for e := range tree.All[*tree.Element](root) {
		p.findHeadEnd(e)
		if attribute(e, "vite-ignore").Name == "" {
			p.readElement(e)
		}
	}
	return p, nil
}

// findHeadEnd is called for each element in turn.
func (p *Page) findHeadEnd(e *tree.Element) {
	switch tag := strings.ToLower(e.Tag); {
	case p.headEnd >= 0:
	case tag == "head" && e.EndTag.Len() > 0:
		p.headEnd = e.EndTag.Start
	case !slices.Contains([]string{"html", "head", "base", "link", "meta", "script", "style", "title"}, tag):
		p.headEnd = e.Start
	}
}

func contentOf(e *tree.Element) tree.Range {
	return tree.Range{Start: e.StartTag.End, End: max(e.StartTag.End, e.EndTag.Start)}
}

// attribute ignores the case of names, as HTML does. Without a match it returns an empty one.
func attribute(e *tree.Element, name string) *tree.Attribute {
	for i := range e.Attrs {
		if strings.EqualFold(e.Attrs[i].Name, name) {
			return &e.Attrs[i]
		}
	}
	return new(tree.Attribute)
}

// addresses has the attributes that name a file.
func addresses(e *tree.Element, tag string) []string {
	switch tag {
	case "script", "audio", "embed", "input", "track":
		return []string{"src"}
	case "img", "source":
		return []string{"src", "srcset"}
	case "video":
		return []string{"src", "poster"}
	case "link":
		return []string{"href", "imagesrcset"}
	case "image", "use":
		return []string{"href", "xlink:href"}
	case "object":
		return []string{"data"}
	case "meta":
		if namesFile(strings.ToLower(attribute(e, "property").Value)) || namesFile(strings.ToLower(attribute(e, "name").Value)) {
			return []string{"content"}
		}
	}
	return nil
}

func namesFile(meta string) bool {
	medium := strings.TrimSuffix(strings.TrimSuffix(meta, ":url"), ":secure_url")
	return slices.Contains([]string{"og:image", "og:audio", "og:video", "twitter:image", "msapplication-tileimage", "msapplication-config"}, medium) ||
		strings.HasPrefix(meta, "msapplication-") && strings.HasSuffix(meta, "logo")
}

func roleOf(e *tree.Element, tag string) Role {
	switch rel := strings.Fields(strings.ToLower(attribute(e, "rel").Value)); {
	case tag == "script" && strings.EqualFold(strings.TrimSpace(attribute(e, "type").Value), "module"):
		return Script
	case tag != "link":
	case slices.Equal(rel, []string{"stylesheet"}) && attribute(e, "media").Name+attribute(e, "disabled").Name == "":
		return Sheet
	case slices.Contains(rel, "stylesheet") || attribute(e, "as").Value == "style":
		return PlacedSheet
	}
	return Asset
}

func (p *Page) readElement(e *tree.Element) {
	tag := strings.ToLower(e.Tag)
	role := roleOf(e, tag)
	switch {
	case tag == "script" && role == Script && attribute(e, "src").Name == "":
		p.Refs = append(p.Refs, &Ref{Range: contentOf(e), Role: InlineScript, element: e})
	case tag == "style":
		p.readCSS(e, contentOf(e), func(text string) string { return text })
	}
	p.readCSS(e, attribute(e, "style").ValueRange, html.UnescapeString)
	for _, name := range addresses(e, tag) {
		a := attribute(e, name)
		if !strings.HasSuffix(name, "srcset") {
			p.add(e, a.QuotedRange(), role, a.Value, func(address string) string { return quoted(address, p.Source[a.QuotedRange().Start]) })
			continue
		}
		for c := range srcset.All(a.ValueRange.In(p.Source)) {
			start := a.ValueRange.Start + int32(c.Start)
			p.add(e, tree.Range{Start: start, End: start + int32(len(c.Address))}, Asset, html.UnescapeString(c.Address), escapeText)
		}
	}
}

func (p *Page) readCSS(e *tree.Element, css tree.Range, decode func(string) string) {
	sheet := css.In(p.Source)
	for _, ref := range cssref.All(sheet) {
		at, role := tree.Range{Start: css.Start + int32(ref.Start), End: css.Start + int32(ref.End)}, Asset
		if ref.Import {
			role = PlacedSheet
		}
		p.add(e, at, role, strings.Trim(decode(ref.Address(sheet)), `"'`), escapeInCSS)
	}
}

func (p *Page) add(e *tree.Element, at tree.Range, role Role, address string, escape func(string) string) {
	if address = strings.TrimSpace(address); address != "" {
		p.Refs = append(p.Refs, &Ref{Range: at, Role: role, Address: address, element: e, escape: escape})
	}
}

// An Edit gathers the changes to a page.
type Edit struct {
	*Page
	changes splice.List
	head    strings.Builder
	first   int32 // where the first script or sheet starts, or -1
}

// Edit begins to change the page.
func (p *Page) Edit() *Edit { return &Edit{Page: p, first: -1} }

// SetAddress has a place name another file.
func (e *Edit) SetAddress(r *Ref, address string) {
	if e.first < 0 && r.Role != Asset {
		e.first = r.element.Start
	}
	if r.Role == InlineScript {
		e.changes.Replace(tree.Range{Start: r.Start - int32(len(">")), End: r.End}, " src="+quoted(address, '"')+">")
	} else {
		e.changes.Replace(r.Range, r.escape(address))
	}
}

// Remove takes out the element of a script or a Sheet.
func (e *Edit) Remove(r *Ref) {
	if e.first < 0 {
		e.first = r.element.Start
	}
	e.changes.Replace(r.element.Range, "")
}

// AddLink adds a <link> at the end of the head.
func (e *Edit) AddLink(rel, address string) {
	e.head.WriteString(`<link rel="` + rel + `" href=` + quoted(address, '"') + `>`)
}

// AddScript adds a module there.
func (e *Edit) AddScript(address string) {
	e.head.WriteString(`<script type="module" src=` + quoted(address, '"') + `></script>`)
}

// String returns the new page.
func (e *Edit) String() string {
	at := e.headEnd
	if at < 0 {
		at = max(e.first, 0)
	}
	e.changes.Insert(at, e.head.String())
	return e.changes.Apply(e.Source)
}
