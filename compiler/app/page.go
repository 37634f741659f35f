package app

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/internal/tree/css/cssref"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

const pageName = "index.html"

// page is index.html, and the places in it that change.
type page struct {
	source  string
	entries []*entry
	changes []change
	headEnd int32 // the offset of </head>, or of the first element that implies it; -1 if there is neither
}

// entry is a script or a style sheet that is bundled.
type entry struct {
	input    string // as esbuild gets it
	key      string // as its metafile has it
	stem     string
	isScript bool
	inline   string // of a script in the page: its code, at its own line and column
	at       int32  // where its element starts

	output, styles string // the names of what it became, and of the CSS that it imports
}

// change replaces a range of the page. Its text is asked for once all is bundled.
type change struct {
	tree.Range
	text func() string
}

// addresses has the attributes that name a file, by tag.
func addresses(tag string) []string {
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
	}
	return nil
}

func (b *build) readPage() {
	file := filepath.Join(b.Dir, pageName)
	data, err := b.read(file)
	var root *tree.Root
	if err == nil {
		root, err = b.parsePage(string(data))
	}
	if root != nil {
		if filled := b.fillIn(root); filled != root.Source {
			root, err = b.parsePage(filled)
		}
	}
	if root == nil {
		b.fail(file, err)
		return
	}
	b.page.source, b.page.headEnd = root.Source, -1
	for e := range tree.All[*tree.Element](root) {
		b.page.findHeadEnd(e)
		b.readElement(e)
	}
}

// findHeadEnd is called for each element in turn.
func (p *page) findHeadEnd(e *tree.Element) {
	switch tag := strings.ToLower(e.Tag); {
	case p.headEnd >= 0:
	case tag == "head" && e.EndTag.Len() > 0:
		p.headEnd = e.EndTag.Start
	case !slices.Contains([]string{"html", "head", "base", "link", "meta", "script", "style", "title"}, tag):
		p.headEnd = e.Start
	}
}

// parsePage's errors come with a tree: HTML lets a page leave out much that a template may not.
func (b *build) parsePage(source string) (*tree.Root, error) {
	return tree.Parse(source, tree.Options{Delimiters: tree.Delimiters{Open: "\x00{", Close: "}\x00"}, Limits: b.Compiler.Limits})
}

var placeholder = regexp.MustCompile(`%(\w+)%`)

// fillIn returns the page with each %NAME% of the environment replaced, as text.
func (b *build) fillIn(root *tree.Root) string {
	var scripts []tree.Range
	for e := range tree.All[*tree.Element](root) {
		if strings.EqualFold(e.Tag, "script") {
			scripts = append(scripts, contentOf(e))
		}
	}
	var changes []change
	for _, at := range placeholder.FindAllStringIndex(root.Source, -1) {
		r := tree.Range{Start: int32(at[0]), End: int32(at[1])}
		value, ok := b.env.text(strings.Trim(r.In(root.Source), "%"))
		if !ok {
			continue
		}
		if slices.ContainsFunc(scripts, func(s tree.Range) bool { return s.Start <= r.Start && r.Start < s.End }) {
			value = quote(value)
			value = strings.NewReplacer("<", `\u003c`, "'", `\u0027`, "`", `\u0060`, "$", `\u0024`).Replace(value[1 : len(value)-1])
		} else {
			value = html.EscapeString(value)
		}
		changes = append(changes, change{r, func() string { return value }})
	}
	return apply(root.Source, changes)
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

// role is what the page wants of a file.
type role uint8

const (
	asset role = iota
	module
	sheet
)

func (b *build) readElement(e *tree.Element) {
	if attribute(e, "vite-ignore").Name != "" {
		return
	}
	tag, as := strings.ToLower(e.Tag), asset
	rel := strings.Fields(strings.ToLower(attribute(e, "rel").Value))
	switch {
	case tag == "script" && strings.EqualFold(strings.TrimSpace(attribute(e, "type").Value), "module"):
		as = module
		if attribute(e, "src").Name == "" {
			b.readInlineScript(e)
		}
	case tag == "link" && slices.Contains(rel, "modulepreload"):
		as = module
	case tag == "link" && slices.Contains(rel, "stylesheet"):
		as = sheet
	case tag == "style":
		b.readCSS(e, contentOf(e))
	case tag == "meta" && strings.HasSuffix(attribute(e, "property").Value+attribute(e, "name").Value, ":image"):
		b.refer(e, attribute(e, "content").ValueRange, attribute(e, "content").Value, asset)
	}
	b.readCSS(e, attribute(e, "style").ValueRange)
	for _, name := range addresses(tag) {
		a := attribute(e, name)
		if strings.HasSuffix(name, "srcset") {
			b.readSrcset(e, a.ValueRange)
		} else {
			b.refer(e, a.ValueRange, a.Value, as)
		}
	}
}

func (b *build) readCSS(e *tree.Element, css tree.Range) {
	for _, ref := range cssref.All(css.In(b.page.source)) {
		r, as := tree.Range{Start: css.Start + int32(ref.Start), End: css.Start + int32(ref.End)}, asset
		if ref.Import {
			as = sheet
		}
		b.refer(e, r, r.In(b.page.source), as)
	}
}

var srcsetAddress = regexp.MustCompile(`(?:^|,)\s*(\S*[^\s,])`)

func (b *build) readSrcset(e *tree.Element, value tree.Range) {
	for _, at := range srcsetAddress.FindAllStringSubmatchIndex(value.In(b.page.source), -1) {
		r := tree.Range{Start: value.Start + int32(at[2]), End: value.Start + int32(at[3])}
		b.refer(e, r, html.UnescapeString(r.In(b.page.source)), asset)
	}
}

var notLineEnd = regexp.MustCompile(`[^\r\n]`)

func (b *build) readInlineScript(e *tree.Element) {
	code := contentOf(e)
	blanked := notLineEnd.ReplaceAllStringFunc(b.page.source[:code.Start], func(c string) string { return strings.Repeat(" ", len(c)) })
	key := pageName + inlineSuffix + strconv.Itoa(len(b.page.entries))
	script := &entry{input: ownScheme + key, key: key, stem: "index", isScript: true, inline: blanked + code.In(b.page.source), at: e.Start}
	b.page.entries = append(b.page.entries, script)
	b.page.changes = append(b.page.changes, change{code, func() string { return "import " + quote(b.url(script.output)) }})
}

// refer notes what becomes of an address in the page.
func (b *build) refer(e *tree.Element, at tree.Range, address string, as role) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || u.Scheme != "" || u.Host != "" || u.Path == "" {
		return
	}
	name := u.Path
	u.Path, u.RawPath = "", ""
	rest := html.EscapeString(u.String()) // the query and the fragment
	replace := func(name func() string) {
		b.page.changes = append(b.page.changes, change{at, func() string { return b.url(name()) + rest }})
	}

	file := filepath.Join(b.Dir, name)
	b.inputs.addFiles(file)
	public, isPublic := b.public(name)
	switch {
	case isPublic && (path.IsAbs(name) || !isFile(file)):
		if path.IsAbs(name) && b.Base != "/" {
			replace(func() string { return public })
		}
	case !isFile(file) && as != asset && !b.isBasedPublic(name):
		b.Errors = append(b.Errors, messageAt(filepath.Join(b.Dir, pageName), b.page.source, at,
			fmt.Sprintf("there is no file %q in the project or in its folder public", name)))
	case !isFile(file) || strings.EqualFold(path.Ext(name), ".html"):
	case as == asset:
		copied := b.copyAsset(file)
		replace(func() string { return copied })
	default:
		bundled := b.entryFor(file, as, e.Start)
		replace(func() string { return bundled.output })
	}
}

// isBasedPublic reports whether an address is that of a public file with the base already before it.
func (b *build) isBasedPublic(name string) bool {
	rest, based := strings.CutPrefix(name, b.Base)
	_, isPublic := b.public(rest)
	return based && isPublic
}

func (b *build) entryFor(file string, as role, at int32) *entry {
	if target, err := resolved(file); err == nil {
		file = target // as esbuild will know it
	}
	input := importPath(b.Dir, file)
	if i := slices.IndexFunc(b.page.entries, func(e *entry) bool { return e.input == input }); i >= 0 {
		return b.page.entries[i]
	}
	stem := strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
	e := &entry{input: input, key: strings.TrimPrefix(input, "./"), stem: stem, isScript: as == module, at: at}
	b.page.entries = append(b.page.entries, e)
	return e
}

func (b *build) copyAsset(file string) (name string) {
	contents, err := b.read(file)
	if err != nil {
		b.fail(file, err)
	}
	extension := filepath.Ext(file)
	name = b.assetName(strings.TrimSuffix(filepath.Base(file), extension) + "-" + hash(contents) + extension)
	b.files[name] = contents
	return name
}

// writePage links the CSS that scripts import at the end of the head, or else before its script.
func (b *build) writePage() {
	changes := b.page.changes
	for _, e := range b.page.entries {
		if e.styles != "" {
			at := b.page.headEnd
			if at < 0 {
				at = e.at
			}
			changes = append(changes, change{tree.Range{Start: at, End: at}, func() string {
				return `<link rel="stylesheet" href="` + b.url(e.styles) + `">`
			}})
		}
	}
	b.files[pageName] = []byte(apply(b.page.source, changes))
}

// apply makes the changes, but for one that lies inside another.
func apply(source string, changes []change) string {
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.Start, b.Start) })
	var changed strings.Builder
	copied := int32(0)
	for _, c := range changes {
		if c.Start >= copied {
			changed.WriteString(source[copied:c.Start])
			changed.WriteString(c.text())
			copied = c.End
		}
	}
	return changed.String() + source[copied:]
}

func messageAt(file, source string, r tree.Range, text string) api.Message {
	at := lexer.NewLines(source).Position(r.Start)
	line, _, _ := strings.Cut(source[int(r.Start)-(at.Column-1):], "\n")
	return api.Message{Text: text, Location: &api.Location{File: file, Line: at.Line, Column: at.Column - 1, Length: r.Len(), LineText: line}}
}
