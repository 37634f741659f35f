// Package env reads a project's .env files as Vite does: it merges them, and then fills in their references.
package env

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/generated/dotenv"
	"github.com/vuelex/vuelex/tree"
)

// mostBytes bounds all values together, which may double from line to line.
const mostBytes = 16 << 20

// Files returns the files of a mode, from the most general one on. The empty folder has none.
func Files(dir, mode string) (files []string) {
	if dir != "" {
		for _, name := range [...]string{".env", ".env.local", ".env." + mode, ".env." + mode + ".local"} {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

// Read returns the variables of those files, and over them the ones of the process.
func Read(dir, mode string, environ []string) (map[string]string, error) {
	e := expander{written: map[string]string{}, values: map[string]string{}, room: mostBytes}
	var names []string
	for _, file := range Files(dir, mode) {
		if info, err := os.Stat(file); err != nil || info.IsDir() { // a folder of that name is Python's
			continue
		}
		data, err := os.ReadFile(file)
		if err == nil && !utf8.Valid(data) {
			err = errors.New("this file is not UTF-8: save it in that encoding")
		}
		if err != nil {
			return nil, &plugin.Error{File: file, Text: err.Error()}
		}
		names = append(names, parse(string(data), e.written)...)
	}
	for _, variable := range environ {
		name, value, _ := strings.Cut(variable, "=")
		e.values[name] = value
	}
	for _, name := range names {
		e.value(name)
		if e.room < 0 {
			return nil, fmt.Errorf("%w: with %s, the values of the .env files take more than %d bytes", tree.ErrLimit, name, mostBytes)
		}
	}
	return maps.Clone(e.values), nil
}

// parse adds the variables of a file as they are written, and returns their names.
func parse(text string, written map[string]string) (names []string) {
	scanner := dotenv.NewScanner(strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r", ""))
	name := ""
	for t := range scanner.All() {
		switch text := scanner.Text(t); t.Kind {
		case dotenv.Name:
			name = strings.TrimRight(text, "= \t")
			written[name], names = "", append(names, name)
		case dotenv.Bare:
			written[name] = strings.TrimRight(text, " \t")
		case dotenv.Quoted:
			written[name] = text[1 : len(text)-1]
		case dotenv.DoubleQuoted:
			written[name] = strings.ReplaceAll(text[1:len(text)-1], `\n`, "\n")
		}
	}
	return names
}

type expander struct {
	written, values map[string]string
	room            int
}

func (e *expander) value(name string) string {
	value, known := e.values[name]
	if text, isWritten := e.written[name]; !known && isWritten {
		e.values[name] = "" // for a reference to itself
		value = e.expand(text)
		e.values[name] = value
	}
	return value
}

func (e *expander) expand(text string) string {
	var out []byte
	var open []int // where each "${" that is not yet closed starts in out
	add := func(text string) {
		e.room -= len(text)
		if e.room >= 0 {
			out = append(out, text...)
		}
	}
	scanner := dotenv.NewScanner(text)
	scanner.Seek(0, dotenv.StateInValue)
	for t := range scanner.All() {
		switch text := scanner.Text(t); {
		case e.room < 0:
			return ""
		case t.Kind == dotenv.Dollar:
			add("$")
		case t.Kind == dotenv.Variable:
			add(e.value(text[1:]))
		case t.Kind == dotenv.Open:
			open = append(open, len(out))
			add(text)
		case t.Kind == dotenv.Close && len(open) > 0 && len(out) > open[len(open)-1]+len("${"):
			start := open[len(open)-1]
			reference := string(out[start+len("${"):])
			out, open = out[:start], open[:len(open)-1]
			add(e.choose(reference))
		default:
			add(text)
		}
	}
	return string(out)
}

// choose takes NAME, NAME:-default or NAME:+alternative. The colon makes no difference.
func (e *expander) choose(reference string) string {
	i := strings.IndexAny(reference, "+-")
	if i < 0 {
		return e.value(reference)
	}
	value, other := e.value(strings.TrimSuffix(reference[:i], ":")), reference[i+1:]
	if (value == "") == (reference[i] == '-') {
		return other
	}
	return value
}
