package gen

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/engine/explore"
	"github.com/vuelex/vuelex/internal/engine/machine"
	"github.com/vuelex/vuelex/internal/engine/machine/machinetest"
	"github.com/vuelex/vuelex/spec"
)

var (
	randomSpecs = flag.Int("specs", 40, "how many random specs to compile")
	firstSeed   = flag.Int("seed", 0, "the seed of the first")
)

// driver prints a line for each input. The size of the buffer varies, so that
// scans pause everywhere, and flag 0 is flipped at the first yields: a caller
// that did so for ever could keep a sound machine from advancing.
const driver = `
func init() {
	s := %[1]s.NewScanner("")
	s.MaxErrors = 1 << 30
	for i, src := range %#[2]v {
		s.Reset(src)
		flips := 50
		s.Flags = %[1]s.Flags(i %% 2)
		for buf := make([]%[1]s.Token, 0, i%%9); !s.Done(); {
			for _, t := range s.Scan(buf) {
				fmt.Fprint(out, int(t.Kind)-1, t.Start, t.End, ";")
			}
			if y, ok := any(s).(interface{ Yielded() bool }); ok && y.Yielded() && flips > 0 {
				flips--
				s.Flags ^= 1
			}
		}
		for _, e := range s.Errors {
			fmt.Fprint(out, int(e.Fault)-1, e.Start, e.End, "!")
		}
		fmt.Fprintln(out)
	}
}
`

// interpret returns the driver's line.
func interpret(t *testing.T, m *machine.Machine, src string, flags uint32) string {
	run := m.Start(src)
	run.Flags = flags
	for steps, flips, limit := 0, 50, 1000*(1+len(src)); !run.Done; steps++ {
		rule := run.Step()
		if rule != nil && rule.Has(machine.Yield) && flips > 0 {
			flips--
			run.Flags ^= 1
		}
		if steps > limit {
			t.Errorf("%s is stuck at byte %d of %.40q: %s", m.Name, run.Pos, src, rule)
		}
		if steps > limit+4 {
			t.FailNow()
		}
	}
	var line strings.Builder
	for _, t := range run.Tokens {
		fmt.Fprint(&line, t.Kind, t.Start, t.End, ";")
	}
	for _, e := range run.Errors {
		fmt.Fprint(&line, e.Fault, e.Start, e.End, "!")
	}
	return line.String()
}

func TestCompiledRandomSpecsAgreeWithTheInterpreter(t *testing.T) {
	type trial struct {
		m         *machine.Machine
		src, want string
	}
	var trials []trial
	var imports, drivers string
	mod := newModule(t, "random")
	for seed := *firstSeed; seed < *firstSeed+*randomSpecs; seed++ {
		random := machinetest.New(seed)
		m := random.Sound()
		m.Name = fmt.Sprint("seed", seed)
		text, err := source(m)
		if err != nil {
			t.Fatalf("%s: %.2000v", m.Name, err)
		}
		var inputs []string
		witnesses := explore.Witnesses(m)
		for _, id := range slices.Sorted(maps.Keys(witnesses)) {
			inputs = append(inputs, witnesses[id].Input, witnesses[id].Input+random.Input(5))
		}
		for i := range 100 {
			inputs = append(inputs, random.Input(1+i*i/40))
		}
		for i, src := range inputs {
			trials = append(trials, trial{m, src, interpret(t, m, src, uint32(i%2))})
		}
		mod.write(m.Name+"/scanner.go", string(text))
		imports += fmt.Sprintf("import %q\n", "random/"+m.Name)
		drivers += fmt.Sprintf(driver, m.Name, inputs)
	}
	mod.write("main.go", "package main\nimport (\"bufio\"; \"fmt\"; \"os\")\n"+imports+
		"var out = bufio.NewWriter(os.Stdout)\nfunc main() { out.Flush() }\n"+drivers)

	lines := strings.Split(mod.run("run", "."), "\n")
	if len(lines) != len(trials)+1 {
		t.Fatalf("%d lines for %d inputs", len(lines)-1, len(trials))
	}
	for i, trial := range trials {
		if lines[i] != trial.want {
			for state, rule := range trial.m.Rules() {
				t.Log(trial.m.States[state].Name, rule)
			}
			t.Fatalf("%s on %q:\n got %s\nwant %s", trial.m.Name, trial.src, lines[i], trial.want)
		}
	}
}

// With no memory of failures, this scan would take trillions of steps.
func TestPatternsThatBackUpFinishOnLongInput(t *testing.T) {
	const token = spec.Kind("Piece")
	for name, pattern := range map[string]string{"coded": `a*b|a|(éa)*b`, "tables": `a*b|a|(éa)*b|c{600}`} {
		mod := newModule(t, "long")
		text, err := Source(spec.Spec{Name: "main", Names: []spec.Decl{token.Means("")}, States: []spec.StateDef{
			spec.State("only", spec.Match(pattern).Emit(token)),
		}})
		if err != nil {
			t.Fatal(err)
		}
		mod.write("scanner.go", string(text))
		mod.write("main.go", `package main
import ("fmt"; "strings")
func main() {
	counts := map[Kind]int{}
	for t := range NewScanner(strings.Repeat("a", 2e6) + strings.Repeat("éa", 1e6) + " aaab").All() {
		counts[t.Kind]++
	}
	fmt.Print(counts)
}`)
		if got, want := mod.run("run", "."), "map[Piece:3000001 Unmatched:1000001]"; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
