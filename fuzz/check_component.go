package fuzz

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	vuescript "github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

const (
	sameVerdict invariant = "same verdict"
	oneModule   invariant = "one module"
)

// component checks the compilation of a whole Vue 3 component.
func (j *judge) component(in Input) {
	var reused compiler.Compiler
	for i, opts := range in.compilerOptions() {
		opts.Project = vuescript.NewProject(noFiles{})
		result, err := compiler.Component(j.src, opts)
		faults, ok := j.outcome(result != nil, err, opts.Limits)
		if !ok {
			return
		}
		j.diagnostics(result.Warnings)
		again, errAgain := reused.Component(j.src, opts)
		j.claim(reflect.DeepEqual(result, again) && reflect.DeepEqual(err, errAgain), reuse, "a reused compiler gives another result")
		if j.claim((err == nil) == (result.Code != ""), diagnosis, "there is code only without errors, but got %v", err) && err == nil {
			j.componentCode(result, in.Options)
		}
		opts.CheckOnly = true
		if i == 0 && in.Options.Limits == (tree.Limits{}) {
			_, checked := reused.Component(j.src, opts)
			j.verdicts(faults, checked)
		}
	}
}

// verdicts claims that a check finds the errors of a compilation, but for those that it is documented to let pass.
func (j *judge) verdicts(compiled *tree.ErrorList, checked error) {
	want := tree.ErrorList{Diagnostics: slices.DeleteFunc(slices.Clone(compiled.Diagnostics), func(d tree.Diagnostic) bool {
		return d.Code == compiler.UnreadableBlock || d.Code == compiler.UnlinkedModule || d.Code == compiler.ReservedName ||
			d.Code == vuescript.PackageNotFound
	})}
	// Past the limit, nothing says which errors were left out. So the check's list need only start with the others.
	if got := new(tree.ErrorList); compiled.Omitted > 0 && errors.As(checked, &got) && len(got.Diagnostics) >= len(want.Diagnostics) {
		checked = (&tree.ErrorList{Diagnostics: got.Diagnostics[:len(want.Diagnostics)]}).Err()
	}
	j.claim(reflect.DeepEqual(want.Err(), checked), sameVerdict, "a check gives %v, and compiling %v", checked, want.Err())
}

// componentCode claims that a component's code is a valid module with one default export, and that the bindings are those that a tool is told of.
func (j *judge) componentCode(result *compiler.Result, opts tree.Options) {
	blocks, _ := sfc.Parse(j.src, tree.Options{Delimiters: opts.Delimiters})
	declared, err := vuescript.Read(blocks, vuescript.Options{})
	if !j.claim(err == nil, sameVerdict, "it compiles, and its scripts give %v", err) {
		return
	}
	j.claim(len(result.Bindings)+len(declared.Kinds()) == 0 || reflect.DeepEqual(result.Bindings, declared.Kinds()),
		oneModule, "the compiler has the bindings %v, and package script %v", result.Bindings, declared.Kinds())

	usersCode := []string{j.codeOf(tree.Options{Mode: tree.SFC, Delimiters: opts.Delimiters}), "Object"}
	for _, p := range declared.Props {
		usersCode = append(usersCode, p.Runtime...)
	}
	for _, module := range []*js.Module{declared.Script, declared.Setup} {
		if module != nil {
			usersCode = append(usersCode, module.In(j.src))
		}
	}
	for _, variable := range blocks.CSSVars {
		usersCode = append(usersCode, variable.Content)
	}
	j.program(result, strings.Join(usersCode, "\n"))
	j.claim(strings.Contains(result.Code, "const _sfc_main = ") && strings.Contains(result.Code, "\nexport default "),
		oneModule, "the component is not declared and exported in\n%s", result.Code)
}

// noFiles is an empty file system, so that no input can lead to the disk.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }
