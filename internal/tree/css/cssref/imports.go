package cssref

import (
	"strings"

	"github.com/vuelex/vuelex/generated/css"
)

// Import is an @import rule.
type Import struct {
	Start, End int
	Address    string
	Wrappers   []string // its conditions as the heads of rules, such as "@layer a", from the outermost on
}

// In returns the rule's text, with its semicolon.
func (i Import) In(sheet string) string { return strings.TrimSuffix(sheet[i.Start:i.End], ";") + ";" }

// Imports returns the rules that count, which are those before the first block.
func Imports(sheet string) (rules []Import) {
	var rule []css.Token
	scanner := css.NewScanner(sheet)
	for t := range scanner.All() {
		switch {
		case t.Kind == css.LBrace:
			return rules
		case t.Kind == css.Semicolon && rule != nil:
			rules, rule = appendImport(rules, sheet, rule, t.End), nil
		case rule != nil && t.Kind != css.Whitespace && t.Kind != css.Comment, strings.EqualFold(scanner.Text(t), "@import"):
			rule = append(rule, t)
		}
	}
	if rule != nil {
		rules = appendImport(rules, sheet, rule, len(sheet))
	}
	return rules
}

func appendImport(rules []Import, sheet string, tokens []css.Token, end int) []Import {
	start, last := tokens[0].Start, tokens[len(tokens)-1].End
	refs := All(sheet[start:last])
	if len(refs) == 0 {
		return rules
	}
	rule := Import{Start: start, End: end, Address: refs[0].Address(sheet[start:last])}
	_, tokens = nextValue(sheet, tokens[1:])
	for len(tokens) > 0 {
		value, rest := nextValue(sheet, tokens)
		switch name, inside, _ := strings.Cut(value, "("); strings.ToLower(name) {
		case "layer":
			rule.Wrappers = append(rule.Wrappers, "@layer "+strings.TrimSuffix(inside, ")"))
		case "supports":
			rule.Wrappers = append(rule.Wrappers, "@supports ("+inside)
		default:
			rule.Wrappers, rest = append(rule.Wrappers, "@media "+sheet[tokens[0].Start:last]), nil
		}
		tokens = rest
	}
	return append(rules, rule)
}

// nextValue cuts off a token, or a function with all inside it.
func nextValue(sheet string, tokens []css.Token) (value string, rest []css.Token) {
	depth := 0
	for i, t := range tokens {
		switch t.Kind {
		case css.Function, css.LParen:
			depth++
		case css.RParen:
			depth--
		}
		if depth <= 0 || i == len(tokens)-1 {
			return sheet[tokens[0].Start:t.End], tokens[i+1:]
		}
	}
	return "", nil
}
