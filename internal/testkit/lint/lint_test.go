// Package lint has the one rule of style that golangci-lint lacks. Its initClause
// finds an if that begins with a call, and this finds one that begins with a stray assignment.
package lint

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// strayInits returns the assignments that open an if, and that its condition does not read.
func strayInits(file *ast.File) (found []ast.Stmt) {
	for n := range ast.Preorder(file) {
		stmt, ok := n.(*ast.IfStmt)
		if !ok {
			continue
		}
		init, ok := stmt.Init.(*ast.AssignStmt)
		if !ok {
			continue
		}
		unread := slices.DeleteFunc(slices.Clone(init.Lhs), func(target ast.Expr) bool { return reads(stmt.Cond, target) })
		sideBySide := init.Tok != token.DEFINE && len(init.Rhs) > 1 // one call's results belong together, and these do not
		if len(unread) == len(init.Lhs) || sideBySide && len(unread) > 0 {
			found = append(found, init)
		}
	}
	return found
}

func reads(cond, target ast.Expr) bool {
	for n := range ast.Preorder(cond) {
		if x, ok := n.(ast.Expr); ok && types.ExprString(x) == types.ExprString(target) {
			return true
		}
	}
	return false
}

func TestAnIfTestsWhatItAssigns(t *testing.T) {
	files := token.NewFileSet()
	err := filepath.WalkDir("../../..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", "bin", "node_modules", "testdata"}, entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go"):
			return nil
		}
		file, err := parser.ParseFile(files, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil || ast.IsGenerated(file) {
			return err
		}
		for _, init := range strayInits(file) {
			t.Errorf("%v: the condition does not read this: put it on a line of its own", files.Position(init.Pos()))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestPlantedFaultsAreFound(t *testing.T) {
	for header, stray := range map[string]bool{
		"a = 1; b":            true,
		"a := f(); b":         true,
		"a.x, b = 1, 2; b":    true,
		"a.x += 1; a.y":       true,
		"a.x += 1; a.x > 2":   false,
		"a, ok = f(); ok":     false,
		"a, b := 1, 2; a > 0": false,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func f() { if "+header+" {} }", 0)
		if err != nil || (strayInits(file) != nil) != stray {
			t.Errorf("if %s: want a finding: %v (%v)", header, stray, err)
		}
	}
}
