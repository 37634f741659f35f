package plan

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/compiler/internal/code"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/lexer/srcset"
	"github.com/vuelex/vuelex/tree"
)

// Assets has the fields of compiler.Assets.
type Assets struct {
	Tags            map[string][]string
	Base            string
	IncludeAbsolute bool
	Off             bool
}

func (o *Assets) holdsURL(tag, attribute string) bool {
	if o.Tags != nil {
		return slices.Contains(o.Tags[tag], attribute) || slices.Contains(o.Tags["*"], attribute)
	}
	switch attribute {
	case "src":
		return tag == "img" || tag == "video" || tag == "source"
	case "poster":
		return tag == "video"
	case "href", "xlink:href":
		return tag == "image" || tag == "use"
	}
	return false
}

// isLocal reports whether an address names a file of the project.
func (o *Assets) isLocal(address string) bool {
	if address == "" || address == "#" {
		return false
	}
	if strings.IndexByte(".~@#", address[0]) >= 0 {
		return true
	}
	remote := strings.HasPrefix(strings.TrimPrefix(strings.TrimPrefix(address, "https:"), "http:"), "//")
	start := jstext.TrimStart(address)
	return o.IncludeAbsolute && !remote && !strings.EqualFold(start[:min(len(start), len("data:"))], "data:")
}

// assetURL returns what an attribute that names assets becomes, or nil for any other.
// A URL that is Varying is plain text, joined to the base.
func (p *Planner) assetURL(tag string, a *tree.Attribute) (u *URL) {
	switch o := &p.Assets; {
	case o.Off:
	case o.holdsURL(tag, a.Name):
		// In SVG, # starts the id of an element. Elsewhere it starts a package's own alias.
		if o.isLocal(a.Value) && (a.Value[0] != '#' || tag == "img" || tag == "video" || tag == "source") {
			u = p.singleURL(a.Value)
		}
	case a.Name == "srcset" && (tag == "img" || tag == "source"):
		u = p.sourceSet(a.Value)
	}
	for len(p.ImportedAt) < len(p.Imports) {
		p.ImportedAt = append(p.ImportedAt, a.ValueRange.Start)
	}
	return u
}

func (p *Planner) singleURL(address string) *URL {
	u := &URL{Parts: p.appendAddress(nil, address), Const: code.Foldable}
	switch {
	case p.joinsBase(address):
		u.Const = code.Varying
	case len(u.Parts) > 1 && p.target == browser:
		key := URLPart{u.Parts[0].Import, u.Parts[1].Text}
		if same := p.urls[key]; same != nil {
			return same
		}
		if p.urls == nil {
			p.urls = map[URLPart]*URL{}
		}
		u.Const, p.urls[key] = code.Shared, u
		p.hoistURL(u)
	}
	return u
}

func (p *Planner) hoistURL(u *URL) {
	p.URLs = append(p.URLs, u)
	u.Number = len(p.URLs)
}

func (p *Planner) joinsBase(address string) bool { return p.Assets.Base != "" && address[0] == '.' }

func text(s string) URLPart { return URLPart{Import: -1, Text: s} }

// appendAddress appends the parts of a local address: its import and its fragment, or else text.
func (p *Planner) appendAddress(parts []URLPart, address string) []URLPart {
	file, fragment := splitAddress(address)
	switch {
	case p.joinsBase(address):
		return append(parts, text(joinBase(p.Assets.Base, escape(file)+fragment)))
	case file == "":
		return append(parts, text(""))
	}
	if decoded, err := url.PathUnescape(file); err == nil && utf8.ValidString(decoded) {
		file = decoded
	} else {
		file = escape(file)
	}
	index, known := p.imports[file]
	if !known {
		if p.imports == nil {
			p.imports = map[string]int{}
		}
		index, p.imports[file], p.Imports = len(p.Imports), len(p.Imports), append(p.Imports, file)
	}
	parts = append(parts, URLPart{Import: index})
	if fragment != "" {
		parts = append(parts, text(fragment))
	}
	return parts
}

// splitAddress returns the file that an address names, with its query, and the fragment with its "#".
func splitAddress(address string) (file, fragment string) {
	if inPackage, ok := strings.CutPrefix(address, "~"); ok {
		address = strings.TrimPrefix(inPackage, "/")
	}
	file = jstext.Trim(address)
	if at := strings.IndexByte(file, '#'); at > 0 {
		file, fragment = file[:at], escape(file[at:])
	}
	name, _, _ := strings.Cut(file, "?")
	return strings.ReplaceAll(name, `\`, "/") + file[len(name):], fragment
}

// escape percent-encodes the characters that cannot stand in a URL.
func escape(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		if strings.IndexByte("\t\n\r \"'<>\\^`{|}", c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

func joinBase(base, address string) string {
	origin := ""
	if u, err := url.Parse(base); err == nil && u.Host != "" {
		origin, base = "//"+u.Host, "/"+u.EscapedPath()
		if u.Scheme != "" {
			origin = u.Scheme + ":" + origin
		}
	}
	return origin + path.Join(base, address)
}

// sourceSet plans a srcset, which is a list of addresses that may each have a descriptor.
func (p *Planner) sourceSet(value string) *URL {
	var list []srcset.Candidate
	p.spendOnList(value, ",")
	for c := range srcset.AtEveryComma(value) {
		// The comma of a data URL parts no candidates.
		if last := len(list) - 1; last >= 0 && strings.HasPrefix(list[last].Address, "data:") && !strings.Contains(list[last].Address, ",") {
			list[last].Address, list[last].Descriptor = list[last].Address+","+c.Address, c.Descriptor
		} else {
			list = append(list, c)
		}
	}
	u := &URL{Const: code.Foldable}
	local, imported := false, false
	for i, c := range list {
		if p.Assets.isLocal(c.Address) {
			u.Parts = p.appendAddress(u.Parts, c.Address)
			local, imported = true, imported || !p.joinsBase(c.Address)
		} else {
			u.Parts = append(u.Parts, text(c.Address))
		}
		after := ""
		if c.Descriptor != "" {
			after = " " + c.Descriptor
		}
		if i+1 < len(list) {
			after += ", "
		}
		if after != "" {
			u.Parts = append(u.Parts, text(after))
		}
	}
	switch {
	case !local:
		return nil
	case !imported:
		var joined strings.Builder
		for _, part := range u.Parts {
			joined.WriteString(part.Text)
		}
		return &URL{Parts: []URLPart{text(joined.String())}}
	case p.target == browser:
		p.hoistURL(u)
	}
	return u
}
