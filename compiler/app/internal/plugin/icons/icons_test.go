package icons_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestIcons(t *testing.T) {
	p := configtest.With(t, "unplugin-icons/vite", `{ defaultClass: 'icon', customCollections: { own: FileSystemIconLoader('icons') }, iconCustomizer(_, name, props) { props.role = name } }`, folder.Files{
		"node_modules/@iconify-json/set/package.json": "{}",
		"node_modules/@iconify-json/set/icons.json": `{"width": 24, "height": 24, "icons": {"arrow-2": {"body": "<path/>", "width": 12}},
			"aliases": {"back": {"parent": "arrow-2", "hFlip": true}, "loop": {"parent": "loop"}}}`,
		"icons/fadeIn.svg": `<?xml version="1.0"?><svg viewBox="0 0 8 4" class="own"><mask id="m"/><g mask="url(#m)"/></svg>`,
	})
	configtest.Has(t, `viewBox: "0 0 12 24"`, `width: "0.6em"`, `height: "1.2em"`, `class: "icon"`, `role: "arrow2"`)(p.Module("~icons/set/arrow2", ""))
	configtest.Has(t, `translate(12 0) scale(-1 1)`, `width=\"2em\"`, `height=\"4em\"`)(p.Module("virtual:icons/set/back?raw&width=2em", ""))
	configtest.Has(t, `class: "own"`, `width: "1.2em"`, `"url(#" + _ctx.instance + "m)"`)(p.Module("~icons/own/fade-in", ""))
	configtest.Fails(t, "set/loop", "does not have it")(p.Module("~icons/set/loop", ""))
	configtest.Fails(t, "@iconify-json/absent")(p.Module("~icons/absent/a", ""))
}
