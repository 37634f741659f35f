package fuzz

import (
	"testing"

	"github.com/vuelex/vuelex/tree/js"
)

func TestDamagedModulesAreCaught(t *testing.T) {
	const src = "let a = `b`; { let a; a } a; // c"
	fresh := func() *js.Module {
		m, err := js.Parse(src, js.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	first := func(m *js.Module) *js.Assign { return m.Body[0].(*js.Declaration).List[0].(*js.Assign) }
	falsify(t, src, fresh, (*judge).module, map[string]damaged[*js.Module]{
		"swapped statements": {ranges, func(m *js.Module) { m.Body[0], m.Body[1] = m.Body[1], m.Body[0] }},
		"a wrong name":       {ranges, func(m *js.Module) { first(m).Target.(*js.Ident).Name = "b" }},
		"a lost text":        {ranges, func(m *js.Module) { first(m).Value.(*js.Template).Texts = nil }},
		"a name as comment":  {ranges, func(m *js.Module) { m.Comments[0] = js.Comment{Range: first(m).Target.Span(), Text: "a"} }},
	})
	falsify(t, src, func() *js.Scopes { return newJudge(src).resolve(new(js.Resolver), fresh()) }, (*judge).scopes, map[string]damaged[*js.Scopes]{
		"a symbol from an inner scope": {scopes, func(s *js.Scopes) { s.Refs[1].Symbol = s.Refs[0].Symbol }},
		"a use that is not listed":     {scopes, func(s *js.Scopes) { s.Refs[0].Symbol.Uses = nil }},
		"a wrong scope":                {scopes, func(s *js.Scopes) { s.Refs[1].Scope = s.Refs[0].Scope }},
	})
}
