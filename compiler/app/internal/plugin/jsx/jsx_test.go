package jsx_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestJSX(t *testing.T) {
	p := configtest.With(t, "@vitejs/plugin-vue-jsx", "", folder.Files{
		"good.tsx": "import A from './A'; export default () => <A {...rest} value={1}><p class='a' /></A>",
		"bad.tsx":  "export default () =>\n<router-link v-show={a} class='a' {...rest} />",
	})
	configtest.Has(t, "<A")(p.Transform("good.tsx"))
	configtest.Fails(t, "bad.tsx:2:", "<router-link>", "v-show", "mergeProps")(p.Transform("bad.tsx"))
}
