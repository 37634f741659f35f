package gen

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/spec/engine/explore"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	. "github.com/vuelex/vuelex/spec"
)

// Each flag doubles the cases, and only an input that sets them all gets to the rule for "!".
func TestChecksSayWhenTheyGiveUp(t *testing.T) {
	t.Parallel()
	s := Spec{Name: "many"}
	var rules []Rule
	var flags []Flag
	for i := range 9 {
		flag := Flag(fmt.Sprint("F", i))
		flags, s.Names = append(flags, flag), append(s.Names, flag.Means(""))
		rules = append(rules, On(Lit(rune('a'+i))).Set(flag).Skip())
	}
	s.States = []StateDef{State("a", append(rules, On(Lit("!")).If(flags...).Skip(), On(Any).Skip(), AtEOF())...)}

	program, err := s.Compile()
	if err != nil || program.Unchecked() != nil {
		t.Fatal("with the full budget, the checks must pass: ", err)
	}
	m := machine.Handle(*program).Machine()
	_, m.Unchecked = (explore.FullBudget / 1000).Check(m) // to use up all of it takes seconds

	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	path := filepath.Join(t.TempDir(), "scanner.go")
	if err := writeFile(path, program); err != nil {
		t.Fatal(err)
	}
	const want = `the spec has too many cases to follow, so this check gave up on On("!").If(F0, F1, `
	header, _, _ := strings.Cut(read(t, path), "package many")
	for _, text := range []string{logged.String(), header} {
		if !strings.Contains(text, want) || strings.Count(text, "(dead-rule)") != 1 {
			t.Errorf("got %s\nwant %s", text, want)
		}
	}
}
