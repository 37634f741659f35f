package compress_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"

	"github.com/vuelex/vuelex/compiler/app/internal/config/configtest"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/testkit/folder"
)

func TestCompressedCopies(t *testing.T) {
	long := strings.Repeat("a", 2000)
	var output []plugin.File
	for name, text := range map[string]string{"a.js": long, "b.js": "b", "c.png": long} {
		output = append(output, plugin.File{Name: name, Read: func() ([]byte, error) { return []byte(text), nil }})
	}
	for _, c := range [][3]string{
		{"vite-plugin-compression", "", "[a.js.gz]"},
		{"vite-plugin-compression", "{ algorithm: 'brotliCompress', filter: /png/, deleteOriginFile: true }", "[-c.png c.png.br]"},
		{"vite-plugin-compression", "{ disable: true }", "[]"},
		{"vite-plugin-compression2", "", "[a.js.br a.js.gz]"},
		{"vite-plugin-compression2", "{ algorithms: ['gzip'], filename: 'z/[path][base].gz' }", "[z/a.js.gz]"},
	} {
		files, err := configtest.With(t, c[0], c[1], folder.Files{}).Plugins.Finish(output)
		var names []string
		for _, f := range files {
			if f.Read == nil {
				names = append(names, "-"+f.Name)
				continue
			}
			names = append(names, f.Name)
			data, _ := f.Read()
			var r io.Reader = brotli.NewReader(bytes.NewReader(data))
			if strings.HasSuffix(f.Name, ".gz") {
				r, _ = gzip.NewReader(bytes.NewReader(data))
			}
			if plain, _ := io.ReadAll(r); string(plain) != long {
				t.Errorf("%s does not unpack to its original", f.Name)
			}
		}
		slices.Sort(names)
		configtest.Has(t, c[2])(fmt.Sprint(names), err)
	}
}
