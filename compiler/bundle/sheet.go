package bundle

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/css/cssref"
	"github.com/vuelex/vuelex/internal/tree/css/style"
	"github.com/vuelex/vuelex/internal/tree/output"
	"github.com/vuelex/vuelex/tree"
)

// sheet compiles a style file.
func (j *job) sheet() error {
	if j.b.SSR && !j.module && !j.inline {
		j.parts[""] = part{loader: api.LoaderEmpty}
		return nil
	}
	out, err := j.translate(j.path, whole(compiler.Block{Tag: "style"}, strings.TrimPrefix(j.source, "\uFEFF"), langOf(j.path)))
	if err != nil {
		return err
	}
	sheet := part{sourceMap: out.Map, loader: api.LoaderCSS}
	if sheet.code, err = j.expand(j.path, langOf(j.path), out.Code, j.inline); err != nil {
		return err
	}
	if sheet.code != out.Code {
		sheet.sourceMap = ""
	}
	switch {
	case j.module:
		j.parts[""], j.parts[sheetSuffix], err = j.cssModule(sheet, j.tag(j.path, sheet.code), strings.TrimPrefix(sheetSuffix, ownSuffix))
	case j.inline:
		j.parts[""] = asScript(sheet)
	default:
		j.parts[""] = sheet
	}
	return err
}

// compileStyle does for CSS that is not the block's own text what the compiler does for that.
func (j *job) compileStyle(css, id string, scoped bool) (string, error) {
	var out output.Buffer
	var errs tree.ErrorList
	opts := style.Options{ID: id, Scoped: scoped, Production: j.production, Limits: j.b.Compiler.Limits}
	if err := cmp.Or(new(style.Compiler).Compile(&out, style.Whole(css), opts, &errs), errs.Err()); err != nil {
		return "", fmt.Errorf("with its imports, this is not valid CSS: %s", err.Error()) // its ranges are not the file's
	}
	return out.String(), nil
}

// asScript returns a module that exports the text of a sheet, and imports the files that this names.
func asScript(sheet part) part {
	const gap = "\x00"
	var imports strings.Builder
	var addresses []string
	text := cssref.Replace(strings.ReplaceAll(sheet.code, gap, "\uFFFD"), func(ref cssref.Ref, address string) string {
		name, rest := fileurl.Split(address)
		if ref.Import || name == "" || fileurl.IsRemote(address) {
			return address
		}
		if !strings.ContainsAny(name[:1], "./@~") {
			name = "./" + name
		}
		fmt.Fprintf(&imports, "import url%d from %s\n", len(addresses), jstext.Quote(name))
		addresses = append(addresses, fmt.Sprintf(" + url%d + %s + ", len(addresses), jstext.Quote(rest)))
		return gap
	})
	code := imports.String() + "export default "
	for i, piece := range strings.Split(text, gap) {
		code += jstext.Quote(piece)
		if i < len(addresses) {
			code += addresses[i]
		}
	}
	return part{code: code, loader: api.LoaderJS, dir: sheet.dir}
}

// tag sets the classes of a file apart from those of others. In development it outlasts an edit.
func (j *job) tag(file, css string) string {
	if !j.production {
		css = fileurl.Relative(j.root, file)
	}
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(css)))
}
