package typecheck

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/typecheck/internal/mapper"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/project"
	"github.com/vuelex/vuelex/compiler/typecheck/internal/vueopts"
)

// judge runs the compiler. In two rare cases the first run shows that components must be mapped otherwise, and a second follows.
func (opts *Options) judge(ctx context.Context, p *project.Project, config project.Object, settings vueopts.Settings) (*verdict, error) {
	mapping := mapper.Options{Settings: settings}
	v, err := opts.compile(ctx, p, config, mapping)
	if err != nil {
		return nil, err
	}
	mapping.Unparsed = v.unparsed(settings.Extensions())
	if p.RefusesImplicitAny() {
		mapping.Undeclared = v.undeclared()
	}
	if len(mapping.Unparsed)+len(mapping.Undeclared) == 0 {
		return v, nil
	}
	second, err := opts.compile(ctx, p, config, mapping)
	if err != nil {
		return nil, err
	}
	if len(mapping.Unparsed) == 0 {
		v.Errors = nil
	}
	for _, e := range second.Errors {
		var module string // the message has it as a string literal
		_ = json.Unmarshal([]byte(strings.TrimSuffix(strings.TrimPrefix(e.Message, "Module '"), "' has no default export.")), &module)
		if slices.Contains(mapping.Undeclared, module) {
			e.Code, e.Message = "TS7016", filepath.Base(module)+` is in JavaScript, and so implicitly has an 'any' type. Give its script lang="ts", or set allowJs.`
		}
		v.Errors = append(v.Errors, e)
	}
	return v, nil
}

// unparsed returns the components whose syntax only TypeScript refuses. It has then checked no types at all.
func (v *verdict) unparsed(extensions []string) (files []string) {
	for _, e := range v.Errors {
		if e.IsSyntax() && slices.Contains(extensions, filepath.Ext(e.File)) {
			files = append(files, e.File)
		}
	}
	return slices.Compact(files)
}

var componentsDeclared = regexp.MustCompile(`declare\s+module\s+['"][^'"]*\.vue['"]`)

// undeclared returns the components that have no type: they are in JavaScript, which the project
// does not allow, and it declares none for "*.vue". TypeScript does not know to refuse their imports.
func (v *verdict) undeclared() (files []string) {
	for _, note := range v.Notes {
		if note.Untyped {
			files = append(files, note.File)
		}
	}
	for _, file := range slices.Backward(v.Files) { // the project's own come last
		if len(files) > 0 && strings.HasSuffix(file, ".ts") {
			if text, _ := os.ReadFile(file); componentsDeclared.Match(text) {
				return nil
			}
		}
	}
	return files
}
