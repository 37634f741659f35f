package i18n_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestMessages(t *testing.T) {
	p := configtest.With(t, "@intlify/unplugin-vue-i18n/vite", `{ include: __dirname + '/locales/**' }`, folder.Files{
		"locales/en.json": "{}", "locales/de.yml": "z: &z {n: 1, no: 2020-01-01}\r\na: {<<: *z, n: true}", "locales/bad.yaml": "a: 1\na: 2", "other.yaml": "a: 1",
	})
	configtest.Has(t, `{"z":{"n":1,"no":"2020-01-01"},"a":{"n":true,"no":"2020-01-01"}}`)(p.Module("locales/de.yml", ""))
	configtest.Has(t, "!1")(p.Module("other.yaml", ""))
	configtest.Fails(t, "bad.yaml", "line 2")(p.Module("locales/bad.yaml", ""))
	configtest.Has(t, `["de"]`, `from "/locales/en.json"`)(p.Module("@intlify/unplugin-vue-i18n/messages", ""))
	configtest.Has(t, `__i18nGlobal`, `locale: "de", resource: {"a":"b"}`)(p.Plugins.CustomBlock("", compiler.Block{Tag: "i18n", Lang: "yaml", Content: "a: b", Attrs: map[string]string{"locale": "de", "global": ""}}))
	configtest.Fails(t, "invalid character")(p.Plugins.CustomBlock("", compiler.Block{Tag: "i18n", Content: "{a}"}))
}
