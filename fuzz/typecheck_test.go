package fuzz_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/vuelex/vuelex/compiler/typecheck"
	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/internal/testkit/folder"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

func FuzzComponentTypes3(f *testing.F) {
	addComponentSeeds(f)
	for _, src := range folder.Read(f, "../compiler/typecheck/testdata/app/src") {
		f.Add(src, uint32(tree.SFC))
	}
	f.Add(`<script setup>1</script><template><slot name="*/ a" /><a-*/ ref="*/" @*/="b" #*/ /></template><style module="*/">.a{}</style>`, uint32(tree.SFC))
	target(f, lexer.Vue3, checkTypeScript)
}

func TestTypeScriptOfComponents(t *testing.T) {
	holds(t, fuzz.Damaged(fuzz.CompilableComponents()), checkTypeScript)
	holds(t, fuzz.Damaged(fuzz.Components(lexer.Vue3)), checkTypeScript)
}

// canary is planted in what is only text. It must never be the name of a variable in the module.
const canary = "canary"

func checkTypeScript(in fuzz.Input) error {
	src := strings.ReplaceAll(strings.ToValidUTF8(in.Source, "é"), canary, "") // TypeScript sends nothing else
	if _, err := checkModuleOf(src); err != nil {
		return err
	}
	planted := plantCanaries(src)
	module, err := checkModuleOf(planted)
	if module == nil || err != nil {
		return err
	}
	scopes, err := js.Resolve(module)
	if err != nil {
		return nil //nolint:nilerr // a limit
	}
	for _, ref := range scopes.Refs {
		if ref.Ident.Name == canary {
			return fmt.Errorf("text has become code at %d of\n%s", ref.Ident.Start, module.Source)
		}
	}
	return nil
}

// plantCanaries ends each text, comment and quoted static value of a template that has no errors with one.
func plantCanaries(src string) string {
	root, err := tree.Parse(src, tree.Options{Mode: tree.SFC})
	if err != nil {
		return src
	}
	var b strings.Builder
	var from int32
	plant := func(at int32) {
		b.WriteString(src[from:at] + " " + canary + " ")
		from = at
	}
	for _, block := range root.Children {
		if e, ok := block.(*tree.Element); !ok || e.Tag != "template" {
			continue
		}
		for node := range tree.Preorder(block) {
			switch node := node.(type) {
			case *tree.Text:
				plant(node.End)
			case *tree.Comment:
				plant(node.Body.End)
			case *tree.Attribute:
				if node.Directive == nil && node.Quote >= tree.SingleQuoted {
					plant(node.ValueRange.End)
				}
			}
		}
	}
	return b.String() + src[from:]
}

// notSyntax matches the errors of package js that TypeScript leaves to its checker, where they hide no other.
var notSyntax = regexp.MustCompile(`already declared|declared twice|exported twice|not declared|does not declare`)

// checkModuleOf returns the tree of a component's module, unless that passes a limit or has an error that is not of syntax.
func checkModuleOf(src string) (*js.Module, error) {
	m, err := typecheck.Component(src, typecheck.ComponentOptions{})
	if errors.Is(err, tree.ErrLimit) {
		return nil, nil
	}
	isIn := func(r tree.Range, text string) bool {
		return 0 <= r.Start && r.Start <= r.End && int(r.End) <= len(text) && utf8.ValidString(r.In(text))
	}
	var end int32
	for _, to := range m.Mappings {
		if to.Generated.Start < end || !isIn(to.Generated, m.Code) || !isIn(to.Original, src) {
			return nil, fmt.Errorf("the mapping %v is out of order or range", to)
		}
		if to.Verbatim && to.Generated.In(m.Code) != to.Original.In(src) {
			return nil, fmt.Errorf("the verbatim mapping %v joins different texts", to)
		}
		end = to.Generated.End
	}
	end = 0
	for _, r := range m.Ignored {
		if r.Start < end || !isIn(r, m.Code) {
			return nil, fmt.Errorf("the ignored %v is out of order or range", r)
		}
		end = r.End
	}
	lang, _ := js.LangOf(m.Lang)
	module, err := js.Parse(m.Code, js.Options{Lang: lang})
	if err != nil && !errors.Is(err, tree.ErrLimit) && !notSyntax.MatchString(err.Error()) {
		return nil, fmt.Errorf("%w, in\n%s", err, m.Code)
	}
	return module, nil
}
