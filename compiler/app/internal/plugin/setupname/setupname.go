// Package setupname stands in for vite-plugin-vue-setup-extend: <script setup name="x"> names its component.
package setupname

import (
	"html"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/sfc"
)

type setupName struct {
	plugin.Base
	inheritAttrs bool // that attribute counts too
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Only("name", true)
	return setupName{inheritAttrs: strings.HasSuffix(p.Package, "-plus")}
}

func (s setupName) Transform(m *plugin.Module) error {
	if m.Lang != plugin.Vue {
		return nil
	}
	blocks, _ := sfc.Parse(m.Code, tree.Options{}) // the compiler reports its errors
	if blocks == nil || blocks.ScriptSetup == nil || blocks.Script != nil {
		return nil
	}
	options, lang := "", ""
	if name, _ := blocks.ScriptSetup.Attr("name"); name != "" {
		options = "name: " + strings.ReplaceAll(jstext.Quote(name), "<", `\x3c`) + ","
	}
	if value, _ := blocks.ScriptSetup.Attr("inheritAttrs"); s.inheritAttrs && value == "false" {
		options += "inheritAttrs: false"
	}
	if blocks.ScriptSetup.Lang != "" {
		lang = ` lang="` + html.EscapeString(blocks.ScriptSetup.Lang) + `"`
	}
	if options != "" {
		m.Code += "\n<script" + lang + ">export default {" + options + "}</script>\n"
	}
	return nil
}
