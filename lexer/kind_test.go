package lexer

import (
	"go/ast"
	"go/parser"
	"go/token"
	"testing"
)

// Tokens converts kinds by their number, so the two lists must agree.
func TestKindsAreThoseOfTheMachine(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "kind.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	next := Kind(0)
	ast.Inspect(file, func(n ast.Node) bool {
		if constant, ok := n.(*ast.ValueSpec); ok {
			if name := constant.Names[0].Name; next.String() != name {
				t.Errorf("%s has the number of %s", name, next)
			}
			next++
		}
		return true
	})
	if got := next.String(); got[:5] != "Kind(" {
		t.Errorf("%s has no constant", got)
	}
}
