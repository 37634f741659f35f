package scout_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	generated "github.com/vuelex/vuelex/internal/generated/scout"
	"github.com/vuelex/vuelex/internal/spec/scout"
	"github.com/vuelex/vuelex/spec"
)

func TestGeneratedCodeEqualsTheInterpreter(t *testing.T) {
	pieces := strings.Split("a~<~</~<!--~-->~<![CDATA[~]]>~>~/~=~\"~'~`~\\~[~]~{{~}}~:~ ~\n~é~\xFF", "~")
	random := rand.New(rand.NewPCG(1, 2))
	for entry := range scout.New().States {
		s := scout.New()
		s.States[0], s.States[entry] = s.States[entry], s.States[0] // the interpreter starts in the first
		program, err := s.Compile()
		if err != nil {
			t.Fatal(err)
		}
		for range 1000 {
			src := ""
			for range random.IntN(12) {
				src += pieces[random.IntN(len(pieces))]
			}
			scanner := generated.NewScanner(src)
			scanner.Seek(0, generated.State(entry))
			want, _ := program.Scan(src)
			if got := slices.Collect(scanner.All()); !slices.EqualFunc(got, want, func(a generated.Token, b spec.Token) bool {
				return a.Kind.String() == string(b.Kind) && a.Start == b.Start && a.End == b.End
			}) {
				t.Fatalf("%q from %v: got %v, want %v", src, generated.State(entry), got, want)
			}
		}
	}
}
