package values_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	generated "github.com/vuelex/vuelex/internal/generated/values"
	"github.com/vuelex/vuelex/internal/spec/values"
	"github.com/vuelex/vuelex/spec"
)

// startingIn returns the program whose first state is an entry, since the interpreter starts in the first.
func startingIn(t *testing.T, entry int) *spec.Program {
	s := values.New()
	s.States[0], s.States[entry] = s.States[entry], s.States[0]
	program, err := s.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestGeneratedCodeEqualsTheInterpreter(t *testing.T) {
	pieces := strings.Split("a~b.c~1~ in ~of~function~?~<~*~=>~|~||~/~\\~\"~'~`~(~)~[~]~{~}~{{~}}~:~;~,~/*~*/~ ~\r~\n~\u2028~\u00A0~é~\xFF", "~")
	random := rand.New(rand.NewPCG(1, 2))
	for _, entry := range []generated.State{generated.StateInLoop, generated.StateInText, generated.StateBeforeOperand,
		generated.StateTargetStart, generated.StateHandlerStart, generated.StateAmongComments, generated.StateInProperty,
		generated.StateBeforeAddress, generated.StateInPattern} {
		program, tokens := startingIn(t, int(entry)), 0
		for range 3000 {
			src := ""
			for range random.IntN(14) {
				src += pieces[random.IntN(len(pieces))]
			}
			scanner := generated.NewScanner(src)
			scanner.Seek(0, entry)
			var got []spec.Token
			for token := range scanner.All() {
				got = append(got, spec.Token{Kind: spec.Kind(token.Kind.String()), Start: token.Start, End: token.End})
			}
			if want, _ := program.Scan(src); !slices.Equal(got, want) {
				t.Fatalf("%q from state %d:\n got %v\nwant %v", src, entry, got, want)
			}
			tokens += len(got)
		}
		if tokens == 0 {
			t.Errorf("state %d gave no token", entry)
		}
	}
}
