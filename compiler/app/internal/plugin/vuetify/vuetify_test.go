package vuetify_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestVuetify(t *testing.T) {
	const button = "node_modules/vuetify/lib/VBtn"
	p := configtest.With(t, "vite-plugin-vuetify", `{ autoImport: { ignore: ['VApp'] }, styles: { configFile: 'settings.scss' } }`, folder.Files{
		"node_modules/vuetify/package.json": "{}", button + ".css": "", button + ".sass": "",
		"node_modules/vuetify/dist/json/importMap.json": `{"components": {"VBtn": {"from": "components/VBtn"}, "VApp": {"from": "components/VApp"}}, "directives": ["Ripple"]}`,
		"App.vue": "<template><v-app><v-btn v-ripple v-own/></v-app></template>", "settings.scss": "@use 'vuetify/settings' with ($a: 1);",
	})
	configtest.Has(t, `from "vuetify/components/VBtn"`, `"Ripple" as`, `_resolveComponent("v-app")`, `_resolveDirective("own")`)(p.Transform("App.vue"))
	configtest.Has(t, `@use "/settings.scss"`, "VBtn.sass")(p.Module("./VBtn.css", button+".js"))
	folder.Write(t, p.Dir, folder.Files{"settings.scss": "// @use 'vuetify/settings';\nb { c: d }"})
	configtest.Has(t, `@use "/settings.scss"`, "VBtn.css")(p.Module("./VBtn.css", button+".js"))
}
