package setupname_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestSetupName(t *testing.T) {
	p := configtest.With(t, "vite-plugin-vue-setup-extend", "", folder.Files{"a.vue": `<script setup lang="ts" name="Users">const a = 1</script>`})
	configtest.Has(t, `name: "Users"`)(p.Transform("a.vue"))
}
