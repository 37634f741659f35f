package components_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestComponents(t *testing.T) {
	p := configtest.With(t, "unplugin-vue-components/vite", `{ dts: true, resolvers: [
		name => name.startsWith('Kit') && { from: 'kit', name: name.slice(3), sideEffects: ['kit/a.css'] },
		{ type: 'directive', resolve: async name => 'kit/' + name },
	] }`, folder.Files{
		"src/components/shop/price-tag.vue": "", "src/components/card/index.vue": "", "src/components/Own.vue": "",
		"src/components/Tree.vue": "<template><Tree/></template>",
		"src/App.vue":             `<script setup>import Own from './Own.vue'; const s = '_resolveComponent("Card")'</script><template><PriceTag v-tip/><Card/><kit-box/><Own/><Later/>{{ s }}</template>`,
	})
	configtest.Has(t, `from "/src/components/shop/price-tag.vue"`, `from "/src/components/card/index.vue"`, `"Box" as`, `import "kit/a.css"`, `from "kit/Tip"`,
		"!components/Own.vue", `_resolveComponent("Later")`, `'_resolveComponent("Card")'`)(p.Transform("src/App.vue"))
	configtest.Has(t, `_resolveComponent("Tree", true)`)(p.Transform("src/components/Tree.vue"))
	configtest.Has(t, "[]")(p.Save("src/components/Unused.vue", ""))
	configtest.Has(t, "[/src/App.vue]")(p.Save("src/components/Later.vue", ""))
	configtest.Has(t, "components/Later.vue")(p.Transform("src/App.vue"))

	p = configtest.With(t, "unplugin-vue-components/vite", `{ dirs: ['ui'], directoryAsNamespace: true, collapseSamePrefixes: true, globalNamespaces: ['global'] }`, folder.Files{
		"ui/form/Input.vue": "", "ui/form/FormRow.vue": "", "ui/global/Box.vue": "", "a.vue": "<template><FormInput/><FormRow/><Box/></template>",
	})
	configtest.Has(t, "form/Input.vue", "form/FormRow.vue", "global/Box.vue")(p.Transform("a.vue"))
}
