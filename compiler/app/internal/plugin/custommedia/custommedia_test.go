package custommedia_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestCustomMedia(t *testing.T) {
	p := configtest.Load(t, folder.Files{
		"vite.config.js": "export default { css: { transformer: 'lightningcss', lightningcss: { drafts: { customMedia: true } } } }",
		"sizes.css":      "@custom-media --wide (min-width: 9px);\n@custom-media --odd (--wide) and (color), (hover);\n@custom-media --paper print;",
		"main.css":       "@import url(sizes.css); @import 'part.css'; @media (--odd) {} @media screen and (--odd), (--paper) and (--wide) {} a { content: '@media (--x)' }",
		"part.css":       "@media (--wide) {}", "bad.css": "\n@media (--none) {}", "loop.css": "@custom-media --a (--a); @media (--a) {}",
	})
	configtest.Has(t, "@media (min-width: 9px) and (color), (hover) {}", "screen and (((min-width: 9px) and (color)) or (hover)), print and (min-width: 9px)", "'@media (--x)'")(p.Transform("main.css"))
	configtest.Has(t, "@media (min-width: 9px)")(p.Transform("part.css"))
	configtest.Has(t, "!custom-media")(p.Transform("sizes.css"))
	configtest.Fails(t, "bad.css:2:1", "--none is not defined")(p.Transform("bad.css"))
	configtest.Fails(t, "refers to itself")(p.Transform("loop.css"))
}
