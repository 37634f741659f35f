package plugin

import "fmt"

// An Error has a place in a file. Several come joined, as by errors.Join.
type Error struct {
	File         string
	Line, Column int // from 1, or 0 if unknown
	Text         string
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Text
	case e.Line == 0:
		return e.File + ": " + e.Text
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Text)
}
