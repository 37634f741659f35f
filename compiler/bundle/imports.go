package bundle

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
	"github.com/vuelex/vuelex/internal/tree/css/cssref"
	"github.com/vuelex/vuelex/tree"
)

// flattener puts imported sheets in the place of their @import, so that they are scoped as one.
type flattener struct {
	*job
	dir      string          // that the result's URLs start from
	seen     map[string]bool // each file with its conditions; it is taken once
	open     map[string]bool // the files that lead to the one in hand
	external strings.Builder // the imports that stay, which must come first
	out      strings.Builder
}

// mostImports bounds the work on a sheet, in which a file may come once for each mix of conditions.
const mostImports = 10_000

func (j *job) flatten(file, sheet string) (string, error) {
	f := &flattener{job: j, dir: filepath.Dir(file), seen: map[string]bool{}, open: map[string]bool{}}
	if err := f.add(file, sheet, ""); err != nil {
		return "", err
	}
	return f.external.String() + f.out.String(), nil
}

func (f *flattener) add(file, sheet, conditions string) error {
	if most := f.b.Compiler.Limits.WithDefaults().InputBytes; len(f.seen) > mostImports || f.out.Len() > most {
		return fmt.Errorf("%w: a style sheet may take in %d files and %d bytes with @import", tree.ErrLimit, mostImports, most)
	}
	f.open[file] = true
	defer delete(f.open, file)
	copied := 0
	for _, rule := range cssref.Imports(sheet) {
		f.out.WriteString(sheet[copied:rule.Start])
		copied = rule.End
		if err := f.follow(file, rule, rule.In(sheet), conditions); err != nil {
			return err
		}
	}
	f.out.WriteString(fileurl.RebaseSheet(sheet[copied:], filepath.Dir(file), f.dir))
	return nil
}

func (f *flattener) follow(from string, rule cssref.Import, text, conditions string) error {
	file := f.b.find(rule.Address, filepath.Dir(from), api.ResolveCSSImportRule)
	if file == "" { // it is remote, or for esbuild to report
		f.external.WriteString(text)
		return nil
	}
	conditions += strings.Join(rule.Wrappers, "")
	if f.seen[file+conditions] || f.open[file] {
		return nil
	}
	f.seen[file+conditions] = true
	sheet, err := f.styleFile(file)
	if err == nil {
		sheet, err = f.transformed(file, langOf(file), sheet)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", text, err)
	}
	for _, wrapper := range rule.Wrappers {
		f.out.WriteString(wrapper + "{")
	}
	err = f.add(file, sheet, conditions)
	f.out.WriteString("\n" + strings.Repeat("}", len(rule.Wrappers)))
	return err
}

// styleFile returns a file as CSS. One whose name tells no language is that already.
func (j *job) styleFile(file string) (string, error) {
	content, err := j.readFile(file)
	content = strings.TrimPrefix(content, "\uFEFF")
	if err != nil || !styleName.MatchString(file) {
		return content, err
	}
	out, err := j.translate(file, whole(compiler.Block{Tag: "style"}, content, langOf(file)))
	return out.Code, err
}

func (j *job) transformed(file, lang, sheet string) (string, error) {
	if j.b.TransformStyle == nil {
		return sheet, nil
	}
	sheet, files, err := j.b.TransformStyle(file, lang, sheet)
	j.watch(files...)
	return sheet, err
}

// expand applies Options.TransformStyle to a sheet, and takes in its imports if the result must stand alone.
func (j *job) expand(file, lang, sheet string, standsAlone bool) (_ string, err error) {
	if sheet, err = j.transformed(file, lang, sheet); err != nil {
		return "", err
	}
	if (standsAlone || j.b.TransformStyle != nil) && strings.Contains(sheet, "@") {
		if sheet, err = j.flatten(file, sheet); err != nil {
			return "", err
		}
	}
	return sheet, checkNesting(sheet, j.b.Compiler.Limits.WithDefaults().ExpressionDepth)
}

// checkNesting keeps from esbuild what would overflow its stack.
func checkNesting(sheet string, most int) error {
	if strings.Count(sheet, "{")+strings.Count(sheet, "(")+strings.Count(sheet, "[") <= most {
		return nil
	}
	depth := 0
	for t := range css.NewScanner(sheet).All() {
		switch t.Kind {
		case css.LBrace, css.LParen, css.LBracket, css.Function:
			depth++
		case css.RBrace, css.RParen, css.RBracket:
			depth = max(depth-1, 0)
		}
		if depth > most {
			return fmt.Errorf("%w: styles are nested more than %d deep", tree.ErrLimit, most)
		}
	}
	return nil
}
