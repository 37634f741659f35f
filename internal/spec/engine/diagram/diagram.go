// Package diagram draws a machine's states, in Graphviz's language or Mermaid's.
//
// Lines between constructs would make a tangle, so each construct is drawn by
// itself, with a stub for each state elsewhere that it leads to.
package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/internal/spec/engine/machine"
)

//go:generate go run generate.go

// mostLabel is how many characters of a condition are shown.
const mostLabel = 56

// Diagram is some constructs of a machine.
type Diagram struct{ panels []panel }

// panel is the states of one construct.
type panel struct {
	title string
	nodes []node
	edges []edge
}

type node struct {
	id, name    string
	lines       []string // the rules that lead to no other state
	start, stub bool
}

type edge struct {
	from, to string
	lines    []string
}

// Groups lists the machine's constructs in order. States outside any are a construct named as the machine.
func Groups(m *machine.Machine) []string {
	var groups []string
	for _, state := range m.States {
		if group := cmp.Or(state.Group, m.Name); !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

// New returns the diagram of the named constructs, or of all if there are none.
func New(m *machine.Machine, groups ...string) (Diagram, error) {
	var d Diagram
	all := Groups(m)
	for _, group := range groups {
		if !slices.Contains(all, group) {
			return d, fmt.Errorf("%s has no group %q; its groups are %q", m.Name, group, all)
		}
	}
	for i, group := range all {
		if len(groups) == 0 || slices.Contains(groups, group) {
			d.panels = append(d.panels, newPanel(m, group, i))
		}
	}
	return d, nil
}

func newPanel(m *machine.Machine, group string, number int) panel {
	p := panel{title: termtext.Line(group)}
	id := func(state int) string { return fmt.Sprintf("g%ds%d", number, state) }
	inside := func(state int) bool { return cmp.Or(m.States[state].Group, m.Name) == group }
	for from, state := range m.States {
		if !inside(from) {
			continue
		}
		n := node{id: id(from), name: state.Name, start: from == 0}
		for i, rule := range state.Rules {
			line, to := fmt.Sprintf("%d. %s", i+1, label(&rule)), rule.Target(from)
			if push, ok := rule.Find(machine.Push); ok {
				to = push.Index
			}
			if to == from {
				n.lines = append(n.lines, line)
				continue
			}
			if !inside(to) && !slices.ContainsFunc(p.nodes, func(n node) bool { return n.id == id(to) }) {
				p.nodes = append(p.nodes, node{id: id(to), name: m.States[to].Name, stub: true})
			}
			p.connect(n.id, id(to), line)
		}
		p.nodes = append(p.nodes, n)
	}
	return p
}

func (p *panel) connect(from, to, line string) {
	i := slices.IndexFunc(p.edges, func(e edge) bool { return e.from == from && e.to == to })
	if i < 0 {
		i, p.edges = len(p.edges), append(p.edges, edge{from: from, to: to})
	}
	p.edges[i].lines = append(p.edges[i].lines, line)
}

// label returns a rule's condition in few words, with its tokens and faults.
func label(rule *machine.Rule) string {
	var words []string
	items := func(word string, items []machine.Item) {
		if len(items) > 0 && word != "" {
			words = append(words, word)
		}
		for _, item := range items {
			words = append(words, item.String())
		}
	}
	switch {
	case rule.AtEOF():
		words = append(words, "EOF")
	case len(rule.Consume) == 0:
		items("at", rule.Ahead)
	case rule.Name != "":
		words = append(words, rule.Name)
		items("before", rule.Ahead)
	default:
		items("", rule.Consume)
		items("before", rule.Ahead)
	}
	items("not before", rule.NotAhead)
	if text := []rune(strings.Join(words, " ")); len(text) > mostLabel {
		words = []string{string(text[:mostLabel]) + "…"}
	}
	if len(rule.If) > 0 {
		words = append(words, "if", strings.Join(rule.If, ", "))
	}
	if len(rule.Unless) > 0 {
		words = append(words, "unless", strings.Join(rule.Unless, ", "))
	}
	for _, need := range rule.Needs {
		words = append(words, need.String())
	}
	text := cmp.Or(strings.Join(words, " "), "else")
	if effects := effects(rule); effects != nil {
		text += " → " + strings.Join(effects, ", ")
	}
	return termtext.Line(text)
}

func effects(rule *machine.Rule) []string {
	var list []string
	for _, a := range rule.Actions {
		switch a.Verb {
		case machine.Emit, machine.Flush, machine.Insert:
			if a.Keywords != nil {
				a.Name = "a keyword or " + a.Name
			}
			list = append(list, a.Name)
		case machine.Report, machine.ReportSection:
			list = append(list, "!"+a.Name)
		case machine.Skip, machine.Retract, machine.Push, machine.Pop:
			list = append(list, strings.ToLower(a.Verb.String()))
		case machine.Go:
			if rule.Has(machine.Push) {
				list = append(list, "later "+a.Name)
			}
		default:
		}
	}
	return list
}
