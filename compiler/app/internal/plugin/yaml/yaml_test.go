package yaml_test

import (
	"testing"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestYAML(t *testing.T) {
	p := configtest.With(t, "@rollup/plugin-yaml", `{ exclude: 'raw/**' }`, folder.Files{
		"a.yml": "\uFEFFz: [1, \"2\", ~]\r\na: {b: é}\r\n", "empty.yaml": "", "raw/b.yml": "b: 1",
		"broken.yml": "a: 1\n b: [", "endless.yml": "a: .inf", "circle.yml": "a: &a [*a]",
	})
	configtest.Has(t, `{"z":[1,"2",null],"a":{"b":"é"}}`)(p.Module("a.yml", ""))
	configtest.Has(t, "null")(p.Module("empty.yaml", ""))
	configtest.Has(t, "!b")(p.Module("raw/b.yml", ""))
	configtest.Fails(t, "broken.yml", "line 2")(p.Module("broken.yml", ""))
	configtest.Fails(t, "endless.yml", "no number .inf")(p.Module("endless.yml", ""))
	configtest.Fails(t, "circle.yml", "contains itself")(p.Module("circle.yml", ""))
}
