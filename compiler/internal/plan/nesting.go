package plan

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/internal/tree/mistake"
	"github.com/vuelex/vuelex/tree"
)

// What a browser's parser allows of one element directly in another. Each list has a space at both ends.
var (
	// onlyChildren has all that may be in some elements, but for script and style.
	onlyChildren = map[string]string{
		"colgroup": " col ", "table": " caption colgroup tbody tfoot thead ",
		"tbody": " tr ", "tfoot": " tr ", "thead": " tr ", "tr": " td th ",
		"select": " hr optgroup option ", "optgroup": " option ",
		"head":   " base bgsound link meta noframes noscript template title ",
		"iframe": "", "option": "", "textarea": "", "title": "",
	}

	// onlyParents has all that some elements may be in.
	onlyParents = map[string]string{
		"html": "", "body": " html ", "head": " html ",
		"caption": " table ", "colgroup": " table ", "tbody": " table ", "tfoot": " table ", "thead": " table ",
		"col": " colgroup ", "tr": " tbody tfoot thead ", "td": " tr ", "th": " tr ",
		"dd": " div dl ", "dt": " div dl ", "area": " map ", "figcaption": " figure ", "summary": " details ",
	}

	// neverChildren has what ends some elements.
	neverChildren = map[string]string{
		"a": " a ", "button": " button ", "form": " form ", "li": " li ",
		"h1": headings, "h2": headings, "h3": headings, "h4": headings, "h5": headings, "h6": headings,
		"p": headings + "address article aside blockquote center details dialog dir div dl fieldset figure footer form " +
			"header hgroup hr li main menu nav ol p pre section table ul ",
		"svg": headings + "b blockquote br code div dl em embed hr i img li menu meta ol p pre ruby s small span " +
			"strong sub sup table u ul var ",
	}
)

const headings = " h1 h2 h3 h4 h5 h6 "

func canNest(parent, child string) bool {
	listed := func(list, tag string) bool { return list != "" && strings.Contains(list, " "+tag+" ") }
	if parent == "template" {
		return true
	}
	if list, limited := onlyChildren[parent]; limited {
		return listed(list, child) || child == "script" || child == "style"
	}
	if list, limited := onlyParents[child]; limited {
		return listed(list, parent)
	}
	return !listed(neverChildren[parent], child)
}

// checkNesting warns of an element that a browser would move, were it to parse the server's HTML.
func (p *Planner) checkNesting(e, parent *tree.Element) {
	if p.Production || p.target == server || parent == nil || parent.Kind != tree.PlainElement || canNest(parent.Tag, e.Tag) {
		return
	}
	p.Warn(tree.Diagnostic{
		Code: mistake.InvalidNesting, Range: e.StartTag, Related: parent.StartTag,
		Message: fmt.Sprintf("HTML allows no <%s> directly in <%s>, so a page from the server would be parsed otherwise; change one of them",
			message.Clip(e.Tag), message.Clip(parent.Tag)),
	}, p.Limits)
}
