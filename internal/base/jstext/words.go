package jstext

import (
	"slices"
	"strings"
)

// Words is a set of words that mostly tells by the first byte and the length of another word that it lacks that.
type Words struct {
	shapes [256]uint32 // by first byte, a bit for each length
	first  [256]uint8  // by first byte, where in list its words start
	list   []string    // sorted
}

// NewWords returns the set of the words in a text. They must be at most 256, of at most 31 bytes each.
func NewWords(text string) (w Words) {
	w.list = strings.Fields(text)
	slices.Sort(w.list)
	for i, word := range slices.Backward(w.list) {
		w.shapes[word[0]] |= 1 << len(word)
		w.first[word[0]] = uint8(i)
	}
	return w
}

// MayHave is false for most words that w lacks. The word must not be empty.
func (w *Words) MayHave(word string) bool { return w.shapes[word[0]]>>uint(len(word))&1 != 0 }

// Has reports whether w has a word.
func (w *Words) Has(word string) bool { return word != "" && w.MayHave(word) && w.search(word) }

func (w *Words) search(word string) bool {
	for _, known := range w.list[w.first[word[0]]:] {
		if known[0] != word[0] {
			break
		} else if known == word {
			return true
		}
	}
	return false
}

var special = NewWords(`arguments async await break case catch class const continue debugger default delete do
	else enum eval export extends false finally for function if implements import in instanceof interface let new null package
	private protected public return static super switch this throw true try typeof using var void while with yield`)

// IsSpecial reports whether a word is not always a plain variable.
func IsSpecial(word string) bool { return special.Has(word) }

// IsOrdinary is a quick test that most variables pass, and no special word. The word must not be empty.
func IsOrdinary(word string) bool { return !special.MayHave(word) }
