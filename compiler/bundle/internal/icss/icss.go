// Package icss reads the parts of a CSS module that esbuild does not know: @value and :export.
package icss

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/generated/css"
	"github.com/vuelex/vuelex/tree"
)

// Values are texts by their names.
type Values map[string]string

type reader struct {
	source  string
	tokens  []css.Token
	values  Values // of @value, which stand for their names in the sheet
	exports Values
	load    func(specifier string) (Values, error)
	room    int // how many bytes the values may still add
}

// Extract returns a sheet without those rules and with its values filled in, and
// what they export. Lines stay where they are. load returns the exports of another module.
func Extract(sheet string, mostBytes int, load func(specifier string) (Values, error)) (string, Values, error) {
	if !strings.Contains(sheet, "@value") && !strings.Contains(sheet, ":export") && !strings.Contains(sheet, ":import") {
		return sheet, nil, nil
	}
	r := &reader{source: sheet, values: Values{}, exports: Values{}, load: load, room: mostBytes}
	for t := range css.NewScanner(sheet).All() {
		r.tokens = append(r.tokens, t)
	}
	var rest, blocks []css.Token
	for tokens := r.tokens; len(tokens) > 0; {
		var rule []css.Token
		rule, tokens = nextRule(tokens)
		switch text := r.text(rule); {
		case r.text(rule[:1]) == "@value":
			if err := r.define(rule[1:]); err != nil {
				return "", nil, fmt.Errorf("%s: %w", text, err)
			}
		case strings.HasPrefix(text, ":export"):
			blocks = append(blocks, rule...)
		case strings.HasPrefix(text, ":import("):
			return "", nil, errors.New(`:import is not built in: write @value name from "./file"`)
		default:
			rest = append(rest, rule...)
			continue
		}
		for _, t := range rule {
			if t.Kind == css.Whitespace {
				rest = append(rest, t)
			}
		}
	}
	r.export(blocks)
	sheet = r.filledIn(rest)
	if r.room < 0 {
		return "", nil, fmt.Errorf("%w: its values take more than %d bytes", tree.ErrLimit, mostBytes)
	}
	return sheet, r.exports, nil
}

// nextRule cuts off one rule, or what lies between two.
func nextRule(tokens []css.Token) (rule, rest []css.Token) {
	depth := 0
	for i, t := range tokens {
		switch t.Kind {
		case css.LBrace:
			depth++
		case css.RBrace:
			depth--
		}
		if depth <= 0 && (t.Kind == css.RBrace || t.Kind == css.Semicolon) || i == 0 && isBlank(t) {
			return tokens[:i+1], tokens[i+1:]
		}
	}
	return tokens, nil
}

func isBlank(t css.Token) bool { return t.Kind == css.Whitespace || t.Kind == css.Comment }

func (r *reader) text(tokens []css.Token) string {
	return r.source[tokens[0].Start:tokens[len(tokens)-1].End]
}

// define reads "name: text" or "a, b as c from file".
func (r *reader) define(tokens []css.Token) error {
	var words []string
	first := 0
	for i, t := range tokens {
		if !isBlank(t) && !slices.Contains([]css.Kind{css.LParen, css.RParen, css.Comma, css.Semicolon}, t.Kind) {
			if words = append(words, r.text(tokens[i:i+1])); len(words) == 1 {
				first = i
			}
		}
	}
	if len(words) == 0 {
		return errors.New("it needs a name")
	}
	if n := len(words); n >= 3 && words[n-2] == "from" && words[1] != ":" {
		return r.defineFrom(words[:n-2], words[n-1])
	}
	text := strings.TrimSpace(strings.TrimSuffix(r.filledIn(tokens[first+1:]), ";"))
	r.set(words[0], strings.TrimSpace(strings.TrimPrefix(text, ":")))
	return nil
}

func (r *reader) set(name, value string) { r.values[name], r.exports[name] = value, value }

func (r *reader) defineFrom(names []string, file string) error {
	if value, ok := r.values[file]; ok {
		file = value
	}
	others, err := r.load(strings.Trim(file, `"'`))
	for ; err == nil && len(names) > 0; names = names[1:] {
		value, ok := others[names[0]]
		if !ok {
			return fmt.Errorf("%s has no value %q", file, names[0])
		}
		if len(names) >= 3 && names[1] == "as" {
			names = names[2:]
		}
		r.set(names[0], value)
	}
	return err
}

// export reads the declarations of :export blocks.
func (r *reader) export(tokens []css.Token) {
	start := 0
	for i, t := range tokens {
		if t.Kind != css.LBrace && t.Kind != css.Semicolon && t.Kind != css.RBrace {
			continue
		}
		if name, value, ok := strings.Cut(r.withoutComments(tokens[start:i]), ":"); ok && t.Kind != css.LBrace {
			r.exports[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
		start = i + 1
	}
}

func (r *reader) withoutComments(tokens []css.Token) string {
	var kept []css.Token
	for _, t := range tokens {
		if t.Kind != css.Comment {
			kept = append(kept, t)
		}
	}
	return r.filledIn(kept)
}

// filledIn replaces each name of a value, unless it is that of a property.
func (r *reader) filledIn(tokens []css.Token) string {
	var out strings.Builder
	for i, t := range tokens {
		text := r.text(tokens[i : i+1])
		isProperty := i+1 < len(tokens) && tokens[i+1].Kind == css.Colon
		if value, ok := r.values[text]; ok && t.Kind == css.Ident && !isProperty {
			if r.room -= len(value); r.room >= 0 {
				text = value
			}
		}
		out.WriteString(text)
	}
	return out.String()
}
