// Package strict checks a template's code as the module that it is compiled into will be read. Vue
// reads it as TypeScript outside strict mode, and so lets through 010, "with", and a type in a JavaScript component.
package strict

import (
	"errors"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Verify says why code cannot stand in a module, or returns "". The caller has
// made properties of the free names that will be such, since those may be reserved words.
func Verify(p *js.Parser, code string, place tree.Place, opts js.Options) (problem string) {
	before, after := "(", ")"
	switch {
	case place == tree.InParameters:
		before, after = "[(", ")=>{}]"
	case place == tree.InHandler && strings.Contains(code, ";"):
		before, after = "$event=>{", "\n}"
	}
	module := before + code + after
	_, err := p.Parse(module, opts)
	var list *tree.ErrorList
	if !errors.As(err, &list) {
		return ""
	}
	opts.Lang = js.TS
	if _, err := p.Parse(module, opts); err == nil {
		return `this code is TypeScript, and the component is not; add lang="ts" to its <script>`
	}
	return "this code is not valid in a module: " + list.Diagnostics[0].Message
}
