// Package tags adds to a page the elements that a plugin describes.
package tags

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
)

// Inject puts each tag where its injectTo says.
func Inject(page string, tags []any) string {
	// A place is the start of the group in the first pattern that matches.
	const (
		afterHead  = `<head(?:\s[^>]*)?>()`
		afterBody  = `<body(?:\s[^>]*)?>()`
		afterStart = `(?s)^(?:.*?<html(?:\s[^>]*)?>|.*?<!doctype[^>]*>)?()`
	)
	for _, place := range []struct {
		name     string
		patterns []string
	}{
		{"head-prepend", []string{afterHead, afterStart}},
		{"head", []string{`()</head>`, `()<body[\s>]`, afterStart}},
		{"body-prepend", []string{afterBody, `</head>()`, afterStart}},
		{"body", []string{`(?s).*()</body>`, `(?s).*()</html>`, `()$`}},
	} {
		var out strings.Builder
		for _, item := range tags {
			if tag, _ := item.(*engine.Object); tag.Text("injectTo") == place.name || tag.Text("injectTo") == "" && place.name == "head-prepend" {
				writeTag(&out, tag)
			}
		}
		if out.Len() == 0 {
			continue
		}
		for _, pattern := range place.patterns {
			if at := regexp.MustCompile("(?i)" + pattern).FindStringSubmatchIndex(page); at != nil {
				page = page[:at[2]] + out.String() + page[at[2]:]
				break
			}
		}
	}
	return page
}

func writeTag(out *strings.Builder, tag *engine.Object) {
	name := tag.Text("tag")
	if name == "" {
		return
	}
	out.WriteString("<" + name)
	if attrs := tag.Object("attrs"); attrs != nil {
		for _, key := range attrs.Keys {
			switch value := attrs.Get(key); value {
			case nil, false:
			case true:
				out.WriteString(" " + key)
			default:
				out.WriteString(" " + key + `="` + html.EscapeString(engine.Text(value)) + `"`)
			}
		}
	}
	out.WriteString(">")
	if slices.Contains([]string{"base", "link", "meta", "br", "hr", "img", "input"}, name) {
		return
	}
	for _, child := range engine.List(tag.Get("children")) {
		if inner, ok := child.(*engine.Object); ok {
			writeTag(out, inner)
		} else {
			out.WriteString(engine.Text(child)) // it is HTML, as in Vite
		}
	}
	out.WriteString("</" + name + ">")
}
