package gen

import (
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/internal/spec/engine/machine"
	"github.com/vuelex/vuelex/internal/spec/engine/machine/machinetest"
	"github.com/vuelex/vuelex/spec"
)

var (
	randomSpecs = flag.Int("specs", 12, "how many random specs to compile, besides those that it takes to fire each construct")
	firstSeed   = flag.Int("seed", 0, "the seed of the first")
)

// driver prints a line for each input. The size of the buffer varies, so that
// scans pause everywhere, and flag 0 is flipped at the first yields: a caller
// that did so for ever could keep a sound machine from advancing. For every third
// input, the line also has what is wrong with streams, resuming or edits.
const driver = `
func init() {
	s := %[1]s.NewScanner("")
	s.MaxErrors = 1 << 30
	lexer := conform.New(%[1]s.NewScanner, %[1]s.NewStream)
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
		if i %% 3 == 0 || len(src) > 4<<10 {
			if err := lexer.AgreesWithItself(conform.Trial{Source: src, Flags: uint32(i / 2 %% 2), Seed: uint64(i)}); err != nil {
				fmt.Fprintf(out, "%%.3000q", err)
			}
		}
		fmt.Fprintln(out)
	}
}
`

// constructs are rules, as they are written, of which the random specs must fire at least one each.
var constructs = []string{
	`^Match.*\.If\(`, `^Match.*\.Unless\(`, `^Match.*\.Before\(`, `^Match.*\.NotBefore\(`, `^Match.*Pushed\(`, `^Match.*Queued\(`,
	`^On.*\.IfPushed`, `^On.*\.UnlessPushed`, `^On.*\.IfQueued`, `^On.*\.UnlessQueued`, `\.Enqueue`, `\.Dequeue`,
	`\.Captures`, `Captures\(.*\.Or\(`, `\.Or\(`, `\.Then\(`, `\.Optional`, `\.EmitKeyword`, `\.EmitFoldedKeyword`, `\.Insert`,
	`\.IfZero`, `\.UnlessZero`, `\.Increment`, `\.Decrement`, `\.Zero`, `^Match.*Zero\(`,
	`\.Measure`, `\.IfDeeper`, `\.IfShallower`, `\.Indent`, `\.Dedent`, `^Match.*IfDeeper`,
}

// without returns the constructs that none of the rules has.
func without(constructs []string, rules []*machine.Rule) []string {
	return slices.DeleteFunc(slices.Clone(constructs), func(construct string) bool {
		written := regexp.MustCompile(construct)
		return slices.ContainsFunc(rules, func(rule *machine.Rule) bool { return written.MatchString(rule.String()) })
	})
}

// interpret returns the driver's line.
func interpret(t *testing.T, m *machine.Machine, src string, flags uint32, fired map[*machine.Rule]bool) string {
	run := m.Start(src)
	run.Flags = flags
	for steps, flips, limit := 0, 50, 1000*(1+len(src)); !run.Done; steps++ {
		rule := run.Step()
		fired[rule] = true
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
	t.Parallel()
	type trial struct {
		m         *machine.Machine
		src, want string
	}
	var trials []trial
	imports, drivers := fmt.Sprintf("import %q\n", modulePath+"/internal/spec/engine/conform"), ""
	missing, plainLoop := slices.Clone(constructs), false
	mod := newModule(t, modulePath+"/random") // inside, so that it may import conform
	for n := 0; n < *randomSpecs || len(missing) > 0 || !plainLoop; n++ {
		if n > *randomSpecs+1000 {
			t.Fatalf("no rule like %s has fired, or no spec has a plain loop", missing)
		}
		random := machinetest.New(*firstSeed + n)
		draw := random.Sound
		if n%4 == 3 {
			draw = random.Usual
		}
		m := draw()
		m.Name = fmt.Sprint("seed", *firstSeed+n)
		var rules []*machine.Rule
		for _, rule := range m.Rules() {
			rules = append(rules, rule)
		}
		if n >= *randomSpecs && plainLoop && len(without(missing, rules)) == len(missing) {
			continue
		}
		text, err := source(m)
		if err != nil {
			t.Fatalf("%s: %.2000v", m.Name, err)
		}
		plainLoop = plainLoop || strings.Contains(string(text), "s.plain0(")
		fired := map[*machine.Rule]bool{}
		var inputs []string
		witnesses := machinetest.Budget.Witnesses(m)
		for _, id := range slices.Sorted(maps.Keys(witnesses)) {
			inputs = append(inputs, witnesses[id].Input, witnesses[id].Input+random.Input(5))
		}
		for i := range 100 {
			inputs = append(inputs, random.Input(1+i*i/40))
		}
		inputs = append(inputs, strings.Repeat(random.Input(300)+"c", 6)) // more than a stream's first buffer
		for _, run := range []string{" ", "a", "b"} {                     // that cross from one window into the next
			inputs = append(inputs, random.Input(10)+strings.Repeat(run, 1100)+random.Input(400))
		}
		for i, src := range inputs {
			trials = append(trials, trial{m, src, interpret(t, m, src, uint32(i%2), fired)})
		}
		missing = without(missing, slices.DeleteFunc(rules, func(rule *machine.Rule) bool { return !fired[rule] }))
		mod.write(m.Name+"/scanner.go", string(text))
		imports += fmt.Sprintf("import %q\n", modulePath+"/random/"+m.Name)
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

// With no memory of failures, these scans would take trillions of steps.
func TestPatternsThatBackUpFinishOnLongInput(t *testing.T) {
	t.Parallel()
	const piece, odd = spec.Kind("Token"), spec.Flag("Odd") // the generated package has a type Token, too
	const input = `strings.Repeat("a", 1e6) + strings.Repeat("éa", 5e5) + " aaab"`
	mod := newModule(t, "long")
	var imports, calls string
	for name, rules := range map[string][]spec.Rule{
		"coded":  {spec.Match(`a*b|a|(éa)*b`).Emit(piece)},
		"tables": {spec.Match(`a*b|a|(éa)*b|c{600}`).Emit(piece)},
		"guarded": { // whose guards change with each token
			spec.Match(`a*b|a`).If(odd).Clear(odd).Emit(piece), spec.Match(`a*b|a`).Set(odd).Emit(piece),
			spec.Match(`a+|(éa)+`).Before(spec.Many(spec.Chars("aé")), spec.Lit("!")).Skip(),
		},
	} {
		text, err := Source(spec.Spec{Name: name, Names: []spec.Decl{piece.Means(""), odd.Means("")}, States: []spec.StateDef{spec.State("only", rules...)}})
		if err != nil {
			t.Fatal(err)
		}
		mod.write(name+"/scanner.go", string(text))
		imports += fmt.Sprintf("import %q\n", "long/"+name)
		calls += fmt.Sprintf(`{
	counts := map[%[1]s.Kind]int{}
	for t := range %[1]s.NewScanner(%[2]s).All() { counts[t.Kind]++ }
	fmt.Println(counts)
}
`, name, input)
	}
	mod.write("main.go", "package main\nimport (\"fmt\"; \"strings\")\n"+imports+"func main() {\n"+calls+"}")
	if got, want := mod.run("run", "."), strings.Repeat("map[Token:1500001 Unmatched:500001]\n", 3); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
