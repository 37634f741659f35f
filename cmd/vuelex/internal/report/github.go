package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vuelex/vuelex/internal/base/termtext"
	"github.com/vuelex/vuelex/lexer"
)

// GitHub writes the workflow commands that annotate a pull request. GitHub finds
// a file by its path from the workspace, which is empty outside a workflow.
//
// It keeps ten annotations a step and logs only the message of the rest, so each
// message starts with its place.
func (f File) GitHub(out io.Writer, workspace string) error {
	lines, path := lexer.NewLines(f.source), pathFrom(workspace, f.name)
	file, name := fileProperty(path), termtext.Line(path)
	for kind, list := range f.lists {
		for _, d := range list.Diagnostics {
			start, end := lines.PositionUTF16(d.Start), lines.PositionUTF16(d.End)
			place := fmt.Sprintf("line=%d,col=%d", start.Line, start.Column)
			if end.Line == start.Line { // GitHub ignores the columns of a range that spans lines
				place += fmt.Sprintf(",endColumn=%d", end.Column)
			}
			text := percentEncode(fmt.Sprintf("%s:%v: %s", name, start, termtext.Line(d.Message)), "%")
			if _, err := fmt.Fprintf(out, "::%s %s%s,title=%s::%s\n", kind.name, file, place, d.Code, text); err != nil {
				return err
			}
		}
		if list.Omitted > 0 {
			text := percentEncode(name+": "+kind.omission(list), "%")
			if _, err := fmt.Fprintf(out, "::%s %s::%s\n", kind.name, strings.TrimSuffix(file, ","), text); err != nil {
				return err
			}
		}
	}
	return nil
}

// pathFrom returns the path of a file from the workspace if it lies there, with forward slashes.
func pathFrom(workspace, name string) string {
	if absolute, err := filepath.Abs(name); err == nil && workspace != "" && name != "-" {
		for _, root := range []string{workspace, resolved(workspace)} { // the working folder may be known by either
			if path, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(path) {
				return filepath.ToSlash(path)
			}
		}
	}
	return filepath.ToSlash(filepath.Clean(name))
}

func resolved(folder string) string {
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		return target
	}
	return folder
}

// fileProperty returns "file=path,". It returns nothing for a path with a
// control character that the runner has no escape for: the message still names that file.
func fileProperty(path string) string {
	path = percentEncode(path, "%:,\r\n")
	if !utf8.ValidString(path) || strings.ContainsFunc(path, func(r rune) bool { return r != '\t' && unicode.IsControl(r) }) {
		return ""
	}
	return "file=" + path + ","
}

func percentEncode(text, special string) string {
	for _, c := range special {
		text = strings.ReplaceAll(text, string(c), fmt.Sprintf("%%%02X", c))
	}
	return text
}
