// Package custommedia expands @custom-media, as Lightning CSS and postcss-custom-media do.
package custommedia

import (
	"errors"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/internal/sheet"
	"github.com/vuelex/vuelex/generated/css"
)

// queries are the definitions that a sheet sees, by name.
type queries map[string]string

type expander struct {
	plugin.Base
	host      plugin.Host
	inherited sync.Map // from a file to the queries of a sheet that imports it
}

// New returns the plugin.
func New(_ plugin.Project, o *option.Set) plugin.Plugin {
	o.Only("preserve", false)
	return new(expander)
}

func (x *expander) Start(host plugin.Host) error {
	x.host = host
	return nil
}

func (x *expander) Transform(m *plugin.Module) error {
	if m.Lang != plugin.CSS {
		return nil
	}
	file, _ := plugin.SplitID(m.ID)
	defined, imported := queries{}, map[string]bool{}
	if above, ok := x.inherited.Load(file); ok {
		maps.Copy(defined, above.(queries))
	}
	x.collect(m.Code, file, defined, imported)
	for other := range imported {
		if len(defined) > 0 {
			m.Files = append(m.Files, other)
			x.inherited.Store(other, defined)
		}
	}
	var edits []plugin.Edit
	for rule := range sheet.Rules(m.Code) {
		if rule.Name == "custom-media" {
			edits = append(edits, plugin.Edit{Start: rule.Start, End: rule.End})
		} else if prelude := textOf(m.Code, rule.Prelude); rule.Name == "media" && strings.Contains(prelude, "--") {
			expanded, err := defined.expand(prelude, new(0))
			if err != nil {
				return m.ErrorAt(rule.Start, err.Error())
			}
			edits = append(edits, plugin.Edit{Start: rule.Prelude[0].Start, End: rule.Prelude[0].Start + len(prelude), Text: expanded})
		}
	}
	m.Apply(edits)
	return nil
}

// collect adds the definitions of a sheet and of all that it imports.
func (x *expander) collect(code, file string, defined queries, imported map[string]bool) {
	for rule := range sheet.Rules(code) {
		if rule.Name == "custom-media" && len(rule.Prelude) > 1 {
			defined[textOf(code, rule.Prelude[:1])] = strings.Join(strings.Fields(textOf(code, rule.Prelude[1:])), " ")
		}
		address := rule.Import(code)
		if address == "" {
			continue
		}
		if other := x.host.Resolve(address, filepath.Dir(file), plugin.StyleImport); other != "" && !imported[other] {
			imported[other] = true
			text, _ := plugin.ReadText(other) // the build reports what is wrong with it
			x.collect(text, other, defined, imported)
		}
	}
}

func textOf(code string, tokens []css.Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return code[tokens[0].Start:tokens[len(tokens)-1].End]
}

// expand returns a list of media queries without custom ones. steps counts those that it has replaced.
func (q queries) expand(list string, steps *int) (string, error) {
	var tokens []css.Token
	for t := range css.NewScanner(list).All() {
		if t.Kind != css.Whitespace && t.Kind != css.Comment {
			tokens = append(tokens, t)
		}
	}
	var edits []plugin.Edit
	for i := 0; i+2 < len(tokens); i++ {
		name := textOf(list, tokens[i+1:i+2])
		if tokens[i].Kind != css.LParen || !strings.HasPrefix(name, "--") || tokens[i+2].Kind != css.RParen {
			continue
		}
		const most = 1000
		*steps++
		if *steps > most {
			return "", errors.New("the custom media query " + name + " refers to itself, or is past the limit of 1000 parts")
		}
		definition, ok := q[name]
		if !ok {
			return "", errors.New("the custom media query " + name + " is not defined")
		}
		definition, err := q.expand(definition, steps)
		if err != nil {
			return "", err
		}
		isFirst, isLast := i == 0 || tokens[i-1].Kind == css.Comma, i+3 == len(tokens) || tokens[i+3].Kind == css.Comma
		if !isFirst || !isLast {
			if definition, ok = asCondition(definition, isFirst); !ok {
				return "", errors.New("the custom media query " + name + " names a media type, and so cannot be joined with others here")
			}
		}
		edits = append(edits, plugin.Edit{Start: tokens[i].Start, End: tokens[i+2].End, Text: definition})
	}
	m := plugin.Module{Code: list}
	m.Apply(edits)
	return m.Code, nil
}

// asCondition returns a list of queries as one part of a larger query. Only the first part may name a media type.
func asCondition(list string, isFirst bool) (string, bool) {
	parts := strings.Split(list, ",")
	for i, part := range parts {
		part = strings.TrimSpace(part)
		if !strings.HasPrefix(part, "(") && !strings.HasPrefix(part, "not (") {
			return list, isFirst && len(parts) == 1 && !strings.HasPrefix(part, "not ")
		}
		parts[i] = part
		if part[0] != '(' || strings.Count(part, "(") > 1 {
			parts[i] = "(" + part + ")"
		}
	}
	if len(parts) == 1 {
		return parts[0], true
	}
	return "(" + strings.Join(parts, " or ") + ")", true
}
