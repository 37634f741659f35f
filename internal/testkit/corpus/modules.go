package corpus

import (
	"fmt"
	"strings"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// Module is a file of JavaScript or TypeScript, or a component's script.
type Module struct {
	Name   string
	Lang   js.Lang
	Source string
}

// LoadModules returns all files of code in the packages that [Load] reads.
func LoadModules() ([]Module, error) {
	var modules []Module
	isCode := func(path string) bool {
		_, known := js.LangOf(path)
		return known
	}
	for _, p := range packages {
		err := eachFile(p.name, isCode, func(path, source string) {
			lang, _ := js.LangOf(path)
			modules = append(modules, Module{p.name + "/" + path, lang, source})
		})
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", p.name, err)
		}
	}
	return modules, nil
}

// Scripts returns the content of each <script> block in a language of package js.
func Scripts(files []File) (scripts []Module) {
	for _, f := range files {
		root, _ := tree.Parse(f.Source, tree.Options{Mode: tree.SFC, BlocksOnly: true})
		if root == nil {
			continue
		}
		for _, node := range root.Children {
			if e, ok := node.(*tree.Element); ok && e.Tag == "script" {
				name := ""
				if a := e.Attr("lang"); a != nil {
					name = a.Value
				}
				if lang, known := js.LangOf(name); known {
					scripts = append(scripts, Module{f.Name, lang, strings.Clone(e.Block.In(f.Source))})
				}
			}
		}
	}
	return scripts
}
