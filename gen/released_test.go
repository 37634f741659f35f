package gen

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/gen/scan"
)

func TestStoredSpecsGiveTheTokensOfTheirRelease(t *testing.T) {
	t.Parallel()
	mod := newModule(t, "stored")
	for _, format := range []string{"format1", "format2"} {
		folder := filepath.Join(mod.folder, format)
		if err := os.CopyFS(folder, os.DirFS("testdata/"+format)); err != nil {
			t.Fatal(err)
		}
		specs, _ := filepath.Glob(filepath.Join(folder, "*", "spec"))
		for _, path := range specs {
			mod.run("-C", filepath.Dir(path), "run", "./spec")
		}
		want := strings.ReplaceAll(read(t, "testdata/"+format+"/output.txt"), "\r\n", "\n")
		if got := mod.run("run", "./"+format); got != want {
			t.Errorf("the lexers of %s print\n%s\nwant\n%s", format, got, want)
		}
	}
}

func TestAStaleLexerSaysToGenerateAgain(t *testing.T) {
	t.Parallel()
	current := read(t, "../examples/calc/lexer/scanner.go")
	withVersion := func(version int) string {
		return strings.Replace(current, fmt.Sprint("scan.Version ^ ", scan.Version), fmt.Sprint("scan.Version ^ ", version), 1)
	}
	mod := newModule(t, "stale")
	for name, text := range map[string]string{
		"older": withVersion(scan.Version - 1),
		"newer": withVersion(scan.Version + 1),
		// Lexers from before there were versions all make this call.
		"unversioned": `package lexer
import "` + scanPath + `"
func position(lines scan.Lines, src string, offset int) (int, int) { return lines.Position(src, offset) }`,
	} {
		mod.write(name+"/scanner.go", text)
		if out, err := mod.try("build", "./"+name); err == nil || !strings.Contains(out, "run go generate again") {
			t.Errorf("building the %s lexer gives %v\n%s", name, err, out)
		}
	}
}

// Specs import package spec by a dot, so a new name there would break each spec that declares it too.
func TestPackageSpecGainsNoName(t *testing.T) {
	released := strings.Fields(`Any At AtEOF AttrCharRef Between Chars Class Decl EOF Error Fault Flag Fold Group
		Item Kind Lit Many Match Named Needle Not On Or Part Problem Problems Program Register RegisterItem Rule
		Some Spec State StateDef StateName TextCharRef Token Unicode Until`)
	paths, _ := filepath.Glob("../spec/*.go")
	var names []string
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		names = slices.AppendSeq(names, maps.Keys(file.Scope.Objects))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !ast.IsExported(name) })
	slices.Sort(names)
	if !slices.Equal(names, released) {
		t.Errorf("package spec exports\n%v\nwant\n%v\nMake the new construct a method.", names, released)
	}
}
