package sourcemap

import "github.com/vuelex/vuelex/lexer"

// A File is a source that maps lead to. Those that share one count its lines once.
type File struct {
	Name, Text string
	OmitText   bool // its maps only name it

	lines *lexer.Lines
}

// Place returns the place of an offset.
func (f *File) Place(offset int32) Place {
	p := f.index().PositionUTF16(offset)
	return Place{p.Line - 1, p.Column - 1}
}

// Offset is the inverse of Place.
func (f *File) Offset(p Place) int32 {
	return f.index().OffsetUTF16(lexer.Position{Line: p.Line + 1, Column: p.Column + 1})
}

func (f *File) index() *lexer.Lines {
	if f.lines == nil {
		f.lines = lexer.NewLines(f.Text)
	}
	return f.lines
}
