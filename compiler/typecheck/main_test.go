package typecheck_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/lexer"
)

// TestMain lets the test's own program be the mapper, and a stand-in for the compiler.
func TestMain(m *testing.M) {
	switch {
	case slices.Contains(os.Args, "mapper"):
		if err := typecheck.ServeMapper(os.Stdin, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(2)
		}
	case slices.Contains(os.Args, "--runExternalCode"):
		os.Exit(standInCompiler())
	case slices.Contains(os.Args, "--version"):
		fmt.Println("Version 7.1.2")
	default:
		m.Run()
	}
}

func self(t *testing.T) string {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// errorsOf lists a report's errors as "file:line code".
func errorsOf(report *typecheck.Report) (list []string) {
	for _, file := range report.Files {
		lines := lexer.NewLines(file.Source)
		for _, d := range file.Errors.Diagnostics {
			list = append(list, fmt.Sprintf("%s:%d %s", filepath.Base(file.Name), lines.Position(d.Start).Line, d.Code))
		}
	}
	return list
}

func wantErrors(t *testing.T, report *typecheck.Report, want ...string) {
	t.Helper()
	if got := errorsOf(report); !slices.Equal(got, want) {
		t.Errorf("got the errors\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}
