package tsc

import (
	"bufio"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/internal/base/lazyregexp"
)

// Output is what the compiler has printed.
type Output struct {
	Errors []Error
	Files  []string // of the program

	summed bool // the count of errors was printed, which comes last
}

// An Error is one of the compiler's.
type Error struct {
	File         string // empty if it has no place
	Line, Column int    // from 1, in UTF-16 units
	Width        int    // on that line, likewise
	Code         string // such as "TS2322"
	Message      string // with its explanation on further lines
}

// IsSyntax reports whether the error is one of the parser's usual ones, after which the compiler checks no types.
func (e Error) IsSyntax() bool {
	n, _ := strconv.Atoi(strings.TrimPrefix(e.Code, "TS"))
	for _, codes := range [][2]int{{1002, 1005}, {1109, 1110}, {1121, 1140}, {1160, 1161}, {1434, 1443}, {1477, 1477}, {2819, 2819}, {17002, 17002}, {17008, 17008}} {
		if codes[0] <= n && n <= codes[1] {
			return true
		}
	}
	return false
}

// The compiler's colours tell the parts of its output apart, whatever a user's text holds.
var (
	heading = lazyregexp.New("^(?:\x1b\\[96m(.*)\x1b\\[0m:\x1b\\[93m(\\d+)\x1b\\[0m:\x1b\\[93m(\\d+)\x1b\\[0m - )?\x1b\\[91merror\x1b\\[0m\x1b\\[90m (\\w+): \x1b\\[0m(.*)")
	summary = lazyregexp.New(`^Found \d+ errors?\b`)
)

const (
	gutter      = "\x1b[7m"
	longestLine = 256 << 20 // a frame has a whole line of the source
)

// read reads to the end. Dir is what the paths are relative to.
func read(r io.Reader, dir string) (*Output, error) {
	out := new(Output)
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), longestLine)
	var latest *Error
	inMessage, frameLines := false, 0
	for lines.Scan() {
		line := lines.Text()
		var parts []string
		if strings.HasPrefix(line, "\x1b[9") {
			parts = heading.FindStringSubmatch(line)
		}
		switch {
		case parts != nil:
			out.Errors = append(out.Errors, errorOf(parts, dir))
			latest, inMessage, frameLines = &out.Errors[len(out.Errors)-1], true, 0
			continue
		case inMessage && strings.HasPrefix(line, "  This location is in virtual code"): // so its line and column are not the file's
			latest.Line, latest.Column = 0, 0
			continue
		case inMessage && strings.HasPrefix(line, "  ") && !strings.HasPrefix(line, "  \x1b"):
			latest.Message += "\n" + line
			continue
		case strings.HasPrefix(line, gutter) && latest != nil:
			frameLines++
			if frameLines == 2 {
				latest.Width = strings.Count(line, "~")
			}
		case summary.MatchString(line):
			out.summed = true
		case filepath.IsAbs(line):
			out.Files = append(out.Files, line)
		}
		inMessage = false
	}
	_, _ = io.Copy(io.Discard, r) // or the compiler would wait forever
	return out, lines.Err()
}

func errorOf(parts []string, dir string) Error {
	e := Error{File: parts[1], Code: parts[4], Message: parts[5]}
	e.Line, _ = strconv.Atoi(parts[2])
	e.Column, _ = strconv.Atoi(parts[3])
	if e.File != "" && !filepath.IsAbs(e.File) {
		e.File = filepath.ToSlash(filepath.Join(dir, e.File))
	}
	return e
}
