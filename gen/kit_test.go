package gen

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheKitFindsPlantedFaults(t *testing.T) {
	t.Parallel()
	plants := []struct{ old, planted, complaint string }{
		{"", "", "<nil>"},
		{"kind = Number", "kind = Name", "the lexer gives Name"},
		{"s.report(FaultUnmatched, p, q)", "s.report(FaultUnmatched, p, p)", "the lexer has the errors"},
		{"s.stack = append(s.stack, StateQuoted)", "s.stack = append(s.stack, StateCode)", "the interpreter"},
		{"} else if s.in.More {", "} else if false {", "a stream"},
		{"scan.Ints(c, &s.stack)", "", "a fresh scan"},
		{"Window: &s.window,", "", "a fresh scan"},
		{"return s.queue.Tokens[s.queue.Head], true", "return s.queue.Tokens[0], true", "Peek"},
	}
	mod, sound := newModule(t, "planted"), read(t, "../examples/calc/lexer/scanner.go")
	mod.write("spec.go", strings.Replace(read(t, "../examples/calc/spec/main.go"), "func main()", "func generate()", 1))
	imports, calls := fmt.Sprintf("import %q\n", modulePath+"/fuzz/lexertest"), ""
	for i, plant := range plants {
		if !strings.Contains(sound, plant.old) {
			t.Fatalf("the generated code has no %q", plant.old)
		}
		name := fmt.Sprint("lexer", i)
		mod.write(name+"/scanner.go", strings.ReplaceAll(sound, plant.old, plant.planted))
		imports += fmt.Sprintf("import %s %q\n", name, "planted/"+name)
		calls += fmt.Sprintf("fmt.Println(lexertest.Check(calc(), %[1]s.NewScanner, %[1]s.NewStream))\n", name)
	}
	mod.write("main.go", "package main\nimport \"fmt\"\n"+imports+"func main() {\n"+calls+"}")
	complaints := strings.Split(mod.run("run", "."), "\n")
	for i, plant := range plants {
		if !strings.Contains(complaints[i], plant.complaint) {
			t.Errorf("with %q for %q, the kit says %s", plant.planted, plant.old, complaints[i])
		}
	}
}

// The spec has more kinds than a byte can number, and some that are named as parts of a generated package are.
func TestManyKindsWithAnyName(t *testing.T) {
	t.Parallel()
	const program = `package main
import (
	. "` + modulePath + `/spec"
	"fmt"
)
func many() Spec {
	s := Spec{Name: "many", Names: []Decl{Kind("Name").Means("")}}
	var rules []Rule
	kinds := []Kind{"Stream", "NewStream", "Kinds", "Snapshot", "Document", "Change", "NewScannerBytes"}
	for len(kinds) < 470 {
		kinds = append(kinds, Kind(fmt.Sprint("K", len(kinds))))
	}
	for _, kind := range kinds {
		s.Names, rules = append(s.Names, kind.Means("")), append(rules, Match(string(kind)).Emit(kind))
	}
	s.States = []StateDef{State("code", append(rules, Match("\\w+").Emit("Name"), Match(" +").Skip())...)}
	return s
}
`
	mod := newModule(t, "kinds")
	mod.write("spec/spec.go", program)
	mod.write("spec/main.go", `package main
import "`+modulePath+`/gen"
func main() { if err := gen.WriteFile("many/scanner.go", many()); err != nil { panic(err) } }`)
	mod.run("run", "./spec")
	mod.write("main.go", `package main
import ("fmt"; "kinds/many"; "slices"; "strings")
func main() {
	fmt.Println(len(many.LexerKinds()), slices.Collect(many.LexerNewStream(strings.NewReader("K469 Stream K470 K256")).All()))
}`)
	if got, want := mod.run("run", "."), "472 [{K469 0 4} {Stream 5 11} {Name 12 16} {K256 17 21}]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}
