package tailwind

import (
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/sheet"
)

// Leftovers is the name by which --skip lets Tailwind's directives into the output.
const Leftovers = "tailwind-directives"

// Guard is the plugin that refuses a directive of Tailwind's that nothing has compiled. A browser would ignore it.
type Guard struct{ plugin.Base }

// Transform implements plugin.Plugin.
func (Guard) Transform(m *plugin.Module) error {
	if m.Lang != plugin.CSS {
		return nil
	}
	for rule := range sheet.Rules(m.Code) {
		if isDirective(m.Code, rule) {
			what := "@" + rule.Name + " is a directive of Tailwind, and would reach the output: set up Tailwind 4, with @tailwindcss/vite or @tailwindcss/postcss"
			return m.ErrorAt(rule.Start, engine.Refusal(Leftovers, what))
		}
	}
	return nil
}

func isDirective(code string, rule sheet.Rule) bool {
	switch rule.Name {
	case "apply": // with a custom property, it was once proposed for CSS itself
		return len(rule.Prelude) > 0 && !strings.HasPrefix(strings.TrimPrefix(code[rule.Prelude[0].Start:], "("), "--")
	case "tailwind", "theme", "source", "utility", "variant", "custom-variant", "reference", "config", "plugin", "screen":
		return true
	}
	return false
}
