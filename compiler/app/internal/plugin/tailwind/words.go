package tailwind

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

// A wordCache finds the words of a file that have the shape of a class. It errs toward too
// many, since Tailwind drops what it does not know; but each costs time there.
type wordCache struct {
	run, class *regexp.Regexp
	files      map[string][]string
	fields     map[string][]string // most runs of text between spaces recur
}

func newWordCache() *wordCache {
	const (
		inner     = `[^\[\]]*`
		bracketed = `\[` + inner + `(?:\[` + inner + `(?:\[` + inner + `\]` + inner + `)*\]` + inner + `)*\]`
		arbitrary = bracketed + `|\((?:[a-z-]+:)?--[^()]*(?:\([^()]*\)[^()]*)*\)`
		name      = `[a-z0-9@*][\w.%*@-]*`
		part      = `(?:` + name + `(?:[-@](?:` + arbitrary + `))?|@?` + bracketed + `)(?:/(?:[\w.-]+|` + arbitrary + `))?`
	)
	return &wordCache{
		run:   regexp.MustCompile(`(?:[\w@!*:/.%-]|` + arbitrary + `)+`),
		class: regexp.MustCompile(`^(?:--[\w.-]+|(?:` + part + `:)*!?-?` + part + `!?)$`),
		files: map[string][]string{}, fields: map[string][]string{},
	}
}

func (w *wordCache) forget(file string) {
	delete(w.files, file)
	clear(w.fields) // or it would grow with each save
}

// wordsOf returns the words of a file, and never nil.
func (w *wordCache) wordsOf(file string) []string {
	if words, ok := w.files[file]; ok {
		return words
	}
	text, _ := plugin.ReadText(file) // one that cannot be read has none
	if strings.Contains(text[:min(len(text), 1024)], "\x00") {
		text = ""
	}
	found := map[string]bool{}
	for field := range strings.FieldsSeq(text) {
		words, ok := w.fields[field]
		if !ok {
			field = strings.Clone(field)
			words = w.split(field)
			w.fields[field] = words
		}
		for _, word := range words {
			found[word] = true
		}
	}
	w.files[file] = slices.AppendSeq([]string{}, maps.Keys(found))
	return w.files[file]
}

// split returns the words in a run of text without spaces.
func (w *wordCache) split(field string) (words []string) {
	isForeign := func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') && !strings.ContainsRune("_@!*:/.%-", c)
	}
	runs := strings.FieldsFunc(field, isForeign)
	if strings.Contains(field, "[") && strings.Contains(field, "]") || strings.Contains(field, "(") && strings.Contains(field, "--") {
		// A bracket may be a class's, and hold quotes, or a script's, and hold classes.
		runs = append(runs, w.run.FindAllString(field, -1)...)
		for _, quote := range [...]string{`"`, "'", "`"} {
			if !strings.Contains(field, quote) {
				continue
			}
			for part := range strings.SplitSeq(field, quote) {
				runs = append(runs, w.run.FindAllString(part, -1)...)
			}
		}
	}
	const longest = 1000
	add := func(word string) {
		if len(word) > 1 && len(word) < longest && isLikely(word) && (isPlain(word) || w.class.MatchString(word)) {
			words = append(words, word)
		}
	}
	for _, run := range runs {
		run = strings.TrimRight(strings.TrimLeft(run, ":./"), ":./-")
		add(run)
		if key, value, ok := strings.Cut(run, ":"); ok && !strings.ContainsAny(value, "-:[") { // as in {italic:true}
			add(key)
		}
		if strings.Count(run, ".") > 0 && !strings.Contains(run, "[") { // as in a selector, or in Pug
			for part := range strings.SplitSeq(run, ".") {
				if strings.Contains(part, "-") && (part[len(part)-1] > '9' || strings.HasSuffix(run, part)) {
					add(part)
				}
			}
		}
	}
	return words
}

// isLikely is a quick test that all classes pass, and few numbers and names of variables.
func isLikely(word string) bool {
	if strings.ContainsAny(word, "[(") || strings.HasPrefix(word, "--") {
		return true
	}
	utility := strings.TrimLeft(word[strings.LastIndexByte(word, ':')+1:], "!-@")
	for i := range len(utility) {
		if utility[i] == '.' && (i == 0 || i+1 == len(utility) || utility[i-1] > '9' || utility[i+1] > '9') {
			return false
		}
	}
	return utility != "" && 'a' <= utility[0] && utility[0] <= 'z'
}

// isPlain spares most words the regular expression, which takes any such name.
func isPlain(word string) bool {
	return 'a' <= word[0] && word[0] <= 'z' && !strings.ContainsAny(word, "!:/[(")
}
