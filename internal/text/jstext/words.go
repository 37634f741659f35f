package jstext

import "strings"

// specialShapes has, for each first letter, a bit for the length of each word that is not always a plain variable.
var specialShapes = func() (table [256]uint16) {
	for _, word := range strings.Fields(`arguments async await break case catch class const continue debugger default delete do
		else enum eval export extends false finally for function if implements import in instanceof interface let new null package
		private protected public return static super switch this throw true try typeof using var void while with yield`) {
		table[word[0]] |= 1 << len(word)
	}
	return table
}()

// IsOrdinary is a quick test that most variables pass, and no word with a meaning of its own. The word must not be empty.
func IsOrdinary(word string) bool { return specialShapes[word[0]]>>uint(len(word))&1 == 0 }

// IsPath reports whether code is surely a variable, with or without properties
// after it, such as item.id. It knows only ordinary words in ASCII, with no space between them.
func IsPath(code string) bool {
	word, first := 0, len(code) // where the last word starts, and where the first ends
	for i := range len(code) {
		switch c := code[i]; {
		case c|0x20-'a' < 26, c == '_', c == '$':
		case i == word:
			return false
		case c == '.':
			word, first = i+1, min(first, i)
		case c-'0' > 9:
			return false
		}
	}
	return word < len(code) && IsOrdinary(code[:first])
}
