package syntax2

import "strings"

// Kind is what an attribute is, by the start of its name.
type Kind uint8

// The kinds of attribute.
const (
	Plain     Kind = iota
	Bind           // ":" or "v-bind:"
	On             // "@" or "v-on:"
	Directive      // "#" or any other "v-", with v-bind and v-on that have no argument
)

// KindOf returns the kind of a name that is not empty, and the length of the prefix that tells it.
func KindOf(name string) (kind Kind, prefix int) {
	switch name[0] {
	case ':':
		return Bind, 1
	case '@':
		return On, 1
	case '#':
		return Directive, 1
	case 'v':
		switch {
		case strings.HasPrefix(name, "v-bind:"):
			return Bind, len("v-bind:")
		case strings.HasPrefix(name, "v-on:"):
			return On, len("v-on:")
		case strings.HasPrefix(name, "v-"):
			return Directive, len("v-")
		}
	}
	return Plain, 0
}

// CutModifiers takes each ".word" after the last "]" out of a name, and appends
// the words to list. A dot without a word stays, at the name's end.
func CutModifiers(name string, list []string) (string, []string) {
	if strings.IndexByte(name, '.') < 0 {
		return name, list
	}
	brackets := strings.LastIndexByte(name, ']') + 1
	head, rest, more := strings.Cut(name[brackets:], ".")
	lone := 0
	for more {
		var word string
		if word, rest, more = strings.Cut(rest, "."); word == "" {
			lone++
		} else {
			list = append(list, word)
		}
	}
	return name[:brackets+len(head)] + strings.Repeat(".", lone), list
}

// lineEnds are the characters that end a line in JavaScript. Brackets can bring them into a name.
const lineEnds = "\n\r\u2028\u2029"

// Unbracket returns the code in a dynamic argument, or else the argument as it is.
func Unbracket(arg string) (code string, dynamic bool) {
	if len(arg) >= 2 && arg[0] == '[' && arg[len(arg)-1] == ']' && !strings.ContainsAny(arg, lineEnds) {
		return arg[1 : len(arg)-1], true
	}
	return arg, false
}

// CutArgument splits the name of a Directive, without its prefix and its
// modifiers, at the first colon of its last line. If nothing follows the colon, it stays in the name.
func CutArgument(s string) (name, arg string, hasColon bool) {
	if strings.IndexByte(s, ':') < 0 {
		return s, "", false
	}
	line := strings.LastIndexAny(s, lineEnds) + 1
	_, arg, hasColon = strings.Cut(s[line:], ":")
	if arg == "" {
		return s, "", hasColon
	}
	return s[:len(s)-len(arg)-1], arg, true
}

// SlotArgument returns what follows "#" or "v-slot:" in a name, dots included,
// and whether the name is a form of v-slot.
func SlotArgument(name string) (arg string, isSlot bool) {
	if arg, isSlot = strings.CutPrefix(name, "#"); isSlot {
		return arg, true
	}
	if arg, isSlot = strings.CutPrefix(name, "v-slot:"); isSlot {
		return arg, true
	}
	return "", name == "v-slot"
}
