package batch

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/vuelex/vuelex/internal/base/budget"
	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
)

// reader reads one file after another into the same memory.
type reader struct {
	stdin     io.Reader
	maxBytes  int
	maxMemory int
	share     int // the size from which files are read one at a time
	buf       bytes.Buffer
}

// read returns a file's text, which is valid until the next call. It calls
// waitTurn before it reads anything large or of unknown size.
func (r *reader) read(path string, waitTurn func()) (string, error) {
	r.buf.Reset()
	if path == Stdin {
		waitTurn()
		return r.readAll(r.stdin)
	}
	file, size, err := open(path)
	if err != nil {
		return "", cause(err)
	}
	defer func() { _ = file.Close() }() // nothing was written
	if size > int64(r.maxBytes) {
		return "", message.TooLarge(tree.ErrLimit, int(min(size, math.MaxInt)), r.maxBytes)
	}
	if size > int64(r.maxMemory) {
		return "", &budget.Error{Most: int64(r.maxMemory)}
	}
	if size >= int64(r.share) || size == 0 { // which is what pipes and devices say
		waitTurn()
	}
	r.buf.Grow(int(size) + bytes.MinRead)
	return r.readAll(file)
}

func (r *reader) readAll(from io.Reader) (string, error) {
	if _, err := r.buf.ReadFrom(io.LimitReader(from, int64(min(r.maxBytes, r.maxMemory))+1)); err != nil {
		return "", cause(err)
	}
	if r.buf.Len() > r.maxBytes {
		return "", fmt.Errorf("%w: the input has more than the %d bytes allowed", tree.ErrLimit, r.maxBytes)
	}
	if r.buf.Len() > r.maxMemory {
		return "", &budget.Error{Most: int64(r.maxMemory)}
	}
	source := unsafe.String(unsafe.SliceData(r.buf.Bytes()), r.buf.Len())
	if !utf8.ValidString(source) {
		return "", notUTF8(source)
	}
	return source, nil
}

func notUTF8(source string) error {
	if strings.HasPrefix(source, "\xFF\xFE") || strings.HasPrefix(source, "\xFE\xFF") {
		return errors.New("not UTF-8: it starts with the byte order mark of UTF-16; save it as UTF-8")
	}
	at := 0
	for {
		r, size := utf8.DecodeRuneInString(source[at:])
		if r == utf8.RuneError && size == 1 {
			line := 1 + strings.Count(source[:at], "\n")
			return fmt.Errorf("not UTF-8: line %d has the stray byte 0x%02X; save it as UTF-8", line, source[at])
		}
		at += size
	}
}

// cause drops the operation and the path, as the caller names the file.
func cause(err error) error {
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		return pathError.Err
	}
	return err
}
