// Package tagname says what the name of a tag or of a directive stands for in Vue 3.
package tagname

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
)

// IsDynamic reports whether a tag is <component>, whose attribute "is" says what it is.
func IsDynamic(tag string) bool { return tag == "component" || tag == "Component" }

// Spellings returns the names that Vue tries for a tag or a directive, in its order.
func Spellings(name string) [3]string {
	camel := casing.Camel(name)
	return [...]string{name, camel, casing.Capital(camel)}
}

// Kind is script.BindingKind, whose package imports this one. Its zero value stands for no binding.
type Kind interface {
	comparable
	fmt.Stringer
}

// precedence has the kinds of binding that a tag may name, from the weakest up.
var precedence = []string{"props", "setup-maybe-ref", "setup-ref", "setup-let", "literal-const", "setup-reactive-const", "setup-const"}

// Binding returns the binding of a <script setup> that a tag names, or "". For <Kit.Row> that may be Kit, with the member "Row".
func Binding[K Kind](tag string, kindOf func(name string) K) (name, member string) {
	if name = strongest(tag, kindOf); name != "" {
		return name, ""
	}
	if namespace, member, dotted := strings.Cut(tag, "."); dotted {
		return strongest(namespace, kindOf), member
	}
	return "", ""
}

// DirectiveBinding is Binding for the name of a directive, without its "v-".
func DirectiveBinding[K Kind](directive string, kindOf func(name string) K) string {
	return strongest("v-"+directive, kindOf)
}

func strongest[K Kind](name string, kindOf func(string) K) (best string) {
	var none K
	rank, previous := -1, ""
	for _, spelling := range Spellings(name) {
		if spelling == previous {
			continue
		}
		previous = spelling
		if kind := kindOf(spelling); kind != none {
			if r := slices.Index(precedence, kind.String()); r > rank {
				best, rank = spelling, r
			}
		}
	}
	return best
}
