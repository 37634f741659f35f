package spec

import (
	"slices"

	"github.com/vuelex/vuelex/internal/spec/engine/explore"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

// Program is a spec that has passed its checks. It is safe for concurrent use.
type Program machine.Handle

// Compile checks the spec. Its error is a [Problems].
func (s Spec) Compile() (*Program, error) {
	m := s.machine()
	found := slices.Concat(s.problems, m.Resolve())
	if len(found) == 0 && runsChecks {
		found, m.Unchecked = explore.FullBudget.Check(m)
	}
	if len(found) > 0 {
		return nil, problems(found)
	}
	p := Program(machine.Wrap(m))
	return &p, nil
}

// Unchecked returns a note for each check that gave up because the spec has too
// many cases, or nil if none did. The spec may have faults of those kinds.
func (p *Program) Unchecked() Problems { return problems(machine.Handle(*p).Machine().Unchecked) }

// Token is a piece of the input, in bytes.
type Token struct {
	Kind       Kind
	Start, End int
}

// Error is a fault that a rule reported, and where.
type Error struct {
	Fault      Fault
	Start, End int
}

// Scan interprets the program over src. It gives what generated code gives, much more slowly.
func (p *Program) Scan(src string) ([]Token, []Error) {
	m := machine.Handle(*p).Machine()
	run := m.Start(src)
	for !run.Done {
		run.Step()
	}
	tokens := make([]Token, len(run.Tokens))
	for i, t := range run.Tokens {
		tokens[i] = Token{Kind(m.Kinds[t.Kind].Name), t.Start, t.End}
	}
	var errs []Error
	for _, e := range run.Errors {
		errs = append(errs, Error{Fault(m.Faults[e.Fault].Name), e.Start, e.End})
	}
	return tokens, errs
}
