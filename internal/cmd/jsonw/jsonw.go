// Package jsonw streams JSON. Trees nest deeper than encoding/json allows, and
// Vue's shapes need keys in a given order.
package jsonw

import (
	"io"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
)

const flushAt = 64 << 10

// Writer writes JSON about one source, and puts in the commas. Its methods
// return it, so that calls chain: w.Key("tag").String(tag).
type Writer struct {
	// Lines converts the source's byte offsets.
	Lines *lexer.Lines

	out   io.Writer
	buf   []byte
	comma bool // a value has been written at this level
	err   error
}

// New returns a Writer whose offsets refer to src.
func New(out io.Writer, src string) *Writer { return new(Writer).Reset(out, src) }

// Reset makes w like a new Writer, but keeps its buffer.
func (w *Writer) Reset(out io.Writer, src string) *Writer {
	*w = Writer{Lines: lexer.NewLines(src), out: out, buf: w.buf[:0]}
	return w
}

// End ends the line, writes what is buffered, and returns the first write error.
func (w *Writer) End() error {
	w.buf, w.comma = append(w.buf, '\n'), false
	w.flush()
	return w.err
}

func (w *Writer) flush() {
	if w.err == nil {
		_, w.err = w.out.Write(w.buf)
	}
	w.buf = w.buf[:0]
}

// next starts a key or a value.
func (w *Writer) next(comma bool) {
	if len(w.buf) >= flushAt {
		w.flush()
	}
	if w.comma {
		w.buf = append(w.buf, ',')
	}
	w.comma = comma
}

// Open starts an object or an array: bracket is '{' or '['.
func (w *Writer) Open(bracket byte) *Writer {
	w.next(false)
	w.buf = append(w.buf, bracket)
	return w
}

// Close ends an object or an array: bracket is '}' or ']'.
func (w *Writer) Close(bracket byte) *Writer {
	w.buf, w.comma = append(w.buf, bracket), true
	return w
}

// Key writes an object's key.
func (w *Writer) Key(key string) *Writer {
	w.next(false)
	w.buf = append(AppendString(w.buf, key), ':')
	return w
}

// String writes a string.
func (w *Writer) String(s string) *Writer {
	w.next(true)
	w.buf = append(w.buf, '"')
	start := 0
	for end := flushAt; end < len(s); end++ { // a string can be as long as the file, and six times that in escapes
		if utf8.RuneStart(s[end]) {
			w.buf = appendEscaped(w.buf, s, start, end)
			w.flush()
			start, end = end, end+flushAt
		}
	}
	w.buf = append(appendEscaped(w.buf, s, start, len(s)), '"')
	return w
}

// Raw writes a value that is JSON already, and has no white space between its tokens. It escapes what String would.
func (w *Writer) Raw(text string) *Writer {
	w.next(true)
	for start := 0; start < len(text); {
		at := start
		for at < min(len(text), start+flushAt) && text[at] < 0x7F && text[at] != '[' {
			at++
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		if size == 1 && text[at] < 0x7F && text[at] != '[' {
			size = 0
		}
		w.buf = appendEscaped(append(w.buf, text[start:at]...), text, at, at+size)
		if len(w.buf) >= flushAt {
			w.flush()
		}
		start = at + size
	}
	return w
}

// Int writes a number.
func (w *Writer) Int(n int) *Writer {
	w.next(true)
	w.buf = strconv.AppendInt(w.buf, int64(n), 10)
	return w
}

// Bool writes true or false.
func (w *Writer) Bool(b bool) *Writer {
	w.next(true)
	w.buf = strconv.AppendBool(w.buf, b)
	return w
}

// Null writes null.
func (w *Writer) Null() *Writer {
	w.next(true)
	w.buf = append(w.buf, "null"...)
	return w
}

// Offset writes a byte offset in UTF-16 units.
func (w *Writer) Offset(offset int32) *Writer { return w.Int(int(w.Lines.ToUTF16(offset))) }

// Loc writes a range as Vue 3's {"start", "end"}, each with offset, line and column.
func (w *Writer) Loc(r lexer.Range) *Writer {
	return w.Open('{').Key("start").position(r.Start).Key("end").position(r.End).Close('}')
}

func (w *Writer) position(offset int32) *Writer {
	p := w.Lines.PositionUTF16(offset)
	w.next(true)
	w.buf = strconv.AppendInt(append(w.buf, `{"offset":`...), int64(w.Lines.ToUTF16(offset)), 10)
	w.buf = strconv.AppendInt(append(w.buf, `,"line":`...), int64(p.Line), 10)
	w.buf = append(strconv.AppendInt(append(w.buf, `,"column":`...), int64(p.Column), 10), '}')
	return w
}

// AppendString appends s as a JSON string. It escapes all that a terminal or a
// build log would act on, and a byte that is not UTF-8 becomes U+FFFD.
func AppendString(buf []byte, s string) []byte {
	return append(appendEscaped(append(buf, '"'), s, 0, len(s)), '"')
}

// appendEscaped appends s[start:end] as a part of a string.
func appendEscaped(buf []byte, s string, start, end int) []byte {
	for start < end {
		at := start
		for at < end && isPlain(s[at]) {
			at++
		}
		buf = append(buf, s[start:at]...)
		if at == end {
			break
		}
		r, size := utf8.DecodeRuneInString(s[at:end])
		start = at + size
		switch {
		case r == '"' || r == '\\':
			buf = append(buf, '\\', byte(r))
		case r == '[' && termtext.OpensCommand(s[:at]):
			buf = appendUnit(buf, r)
		case r == '\n':
			buf = append(buf, `\n`...)
		case r == '\r':
			buf = append(buf, `\r`...)
		case r == '\t':
			buf = append(buf, `\t`...)
		case termtext.IsShown(r):
			buf = utf8.AppendRune(buf, r)
		case r > 0xFFFF:
			high, low := utf16.EncodeRune(r)
			buf = appendUnit(appendUnit(buf, high), low)
		default:
			buf = appendUnit(buf, r)
		}
	}
	return buf
}

func isPlain(c byte) bool { return c-' ' < 0x7F-' ' && c != '"' && c-'[' > '\\'-'[' }

func appendUnit(buf []byte, r rune) []byte {
	const hex = "0123456789abcdef"
	return append(buf, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
}
