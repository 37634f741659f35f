package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/vuelex/vuelex/fuzz"
	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/spec/css"
)

// readCorpus returns the inputs that the fuzzer has kept for a target, which leave out its seeds.
func readCorpus(dir string) (inputs []fuzz.Input, err error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return nil, err
		}
		var (
			source  string
			options uint32
		)
		if _, err := fmt.Sscanf(string(data), "go test fuzz v1\nstring(%q)\nuint32(%d)", &source, &options); err != nil {
			return nil, fmt.Errorf("%s has no source and options: %w", filepath.Join(dir, file.Name()), err)
		}
		if strings.HasPrefix(filepath.Base(dir), "FuzzModule") {
			inputs = append(inputs, fuzz.NewModule(source, options))
		} else {
			inputs = append(inputs, fuzz.NewInput(dialectOf(dir), source, options))
		}
	}
	return inputs, nil
}

func dialectOf(target string) lexer.Dialect {
	if strings.HasSuffix(target, "2") {
		return lexer.Vue2
	}
	return lexer.Vue3
}

// coverage tells how much the inputs fire of the spec that a target is about.
func coverage(target string, inputs []fuzz.Input) fuzz.Coverage {
	switch vue3, vue2, js := fuzz.CoverBuiltIn(inputs); {
	case strings.Contains(target, "Expressions"), strings.HasPrefix(target, "FuzzModule"):
		return js
	case target == "FuzzStyle":
		return coverageOfCSS(inputs)
	case dialectOf(target) == lexer.Vue2:
		return vue2
	default:
		return vue3
	}
}

func coverageOfCSS(inputs []fuzz.Input) fuzz.Coverage {
	program, err := css.New().Compile()
	if err != nil {
		panic(err) // go generate would have refused it
	}
	var sheets []string
	for _, in := range inputs {
		sheets = append(sheets, in.Source)
	}
	return fuzz.Cover(program, sheets)
}
