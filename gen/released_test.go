package gen

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestReleasedLexersAndSpecsKeepWorking(t *testing.T) {
	t.Parallel()
	mod := newModule(t, "released")
	if err := os.CopyFS(mod.folder, os.DirFS("testdata/released")); err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(read(t, "testdata/released/output.txt"), "\r\n", "\n")
	if got := mod.run("run", "."); got != want {
		t.Errorf("as released, the lexers print\n%s\nwant\n%s", got, want)
	}
	for _, name := range []string{"calc", "sampler"} {
		if err := os.RemoveAll(filepath.Join(mod.folder, name, "lexer")); err != nil {
			t.Fatal(err)
		}
		mod.run("-C", name, "run", "./spec")
	}
	if got := mod.run("run", "."); got != want {
		t.Errorf("generated again, the lexers print\n%s\nwant\n%s", got, want)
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
