package main

import (
	"go/scanner"
	"go/token"
	"strings"

	"github.com/vuelex/vuelex/examples/golang"
	"github.com/vuelex/vuelex/internal/testkit/goroot"
)

// goContest sets the lexer that examples/golang generates against go/scanner, on some of Go's own packages.
func goContest(name string) (contest, error) {
	inputs, err := goSources()
	var buffers [][]byte
	for _, src := range inputs {
		buffers = append(buffers, []byte(src))
	}
	sum := 0 // each side reads the kind, start and end of each token, and passes over comments
	ours := golang.NewScanner("")
	var theirs scanner.Scanner
	return contest{name, size(inputs), []side{
		inGo("examples/golang", inputs, func(src string) {
			n := 0
			ours.Reset(src)
			for t := range ours.All() {
				n += int(t.Kind) + t.Start + t.End
			}
			sum += n
		}),
	}, []side{
		inGo("go/scanner", buffers, func(src []byte) {
			n, file := 0, token.NewFileSet().AddFile("", -1, len(src))
			theirs.Init(file, src, nil, 0)
			for pos, kind, text := theirs.Scan(); kind != token.EOF; pos, kind, text = theirs.Scan() {
				if text == "" {
					text = kind.String()
				}
				start := int(pos) - file.Base()
				n += int(kind) + start + (start + len(text))
			}
			sum += n
		}),
	}}, err
}

func goSources() (inputs []string, err error) {
	err = goroot.Walk(func(path, src string) {
		if strings.HasPrefix(path, "src/go/") || strings.HasPrefix(path, "src/net/") || strings.HasPrefix(path, "src/encoding/") {
			inputs = append(inputs, src)
		}
	})
	return inputs, err
}
