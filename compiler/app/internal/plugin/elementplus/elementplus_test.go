package elementplus_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestElementPlus(t *testing.T) {
	p := configtest.With(t, "unplugin-element-plus/vite", "", folder.Files{
		"a.ts": "import { ElMessageBox as box, ElForm, type ElTag, useLocale } from 'element-plus'\nimport './own.css'\nlet f: typeof ElForm; box(useLocale)",
	})
	configtest.Has(t, `import "element-plus/es/components/message-box/style/css";`+"\nimport './own.css'", "!form/", "!tag/", "!locale/")(p.Transform("a.ts"))
}
