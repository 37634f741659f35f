// Package message has the wording that all parsers share.
package message

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// longest is how many characters of source text a message repeats.
const longest = 40

// Clip makes source text fit a one-line message: it is shortened, and
// characters that a terminal would act on are written as escapes.
func Clip(text string) string {
	var b strings.Builder
	count := 0
	for _, r := range text {
		count++
		if count > longest {
			return b.String() + "…"
		}
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// TooLarge wraps limit, which is tree.ErrLimit, for an input of too many bytes.
func TooLarge(limit error, size, most int) error {
	return fmt.Errorf("%w: the input has %d bytes, and at most %d are allowed", limit, size, most)
}

// TooDeep wraps limit, which is tree.ErrLimit, for things that nest too deeply at an offset.
func TooDeep(limit error, things string, offset int32, most int) error {
	return &OffsetError{offset, fmt.Errorf("%w: %s nest more than %d deep", limit, things, most)}
}

// OffsetError is a refusal with the place in the source that brings it about.
type OffsetError struct {
	Offset int32
	Err    error
}

func (e *OffsetError) Error() string { return fmt.Sprintf("%v at byte %d", e.Err, e.Offset) }

// Unwrap returns e.Err.
func (e *OffsetError) Unwrap() error { return e.Err }

// OpenValue words the error for an attribute whose value lacks its closing quote.
func OpenValue(name, quote string) string {
	return fmt.Sprintf("the value of %s is never closed; end it with %s", Clip(name), quote)
}
