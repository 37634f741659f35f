package script

import (
	"errors"
	"fmt"

	"github.com/vuelex/vuelex/internal/base/message"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
)

// The faults that Vue's compiler refuses in a component's scripts, beside the syntax errors of package js.
const (
	MixedLanguages  tree.Code = "mixed-languages"   // the two scripts differ in lang
	ExportInSetup   tree.Code = "export-in-setup"   // <script setup> exports a value
	ImportConflict  tree.Code = "import-conflict"   // an import's name already means something else
	DuplicateMacro  tree.Code = "duplicate-macro"   // a second call of a macro that allows one, or a second model of a name
	MacroMisuse     tree.Code = "macro-misuse"      // a macro is renamed, or given what it does not take
	LocalInMacro    tree.Code = "local-in-macro"    // an argument that moves out of setup() uses a variable from inside
	BadPropsPattern tree.Code = "bad-props-pattern" // props are destructured with a computed key or a nested pattern
	DefaultMismatch tree.Code = "default-mismatch"  // a destructured prop's default is not of its type
	PropAssigned    tree.Code = "prop-assigned"     // a destructured prop is assigned to
	PropNotReactive tree.Code = "prop-not-reactive" // a destructured prop is given to watch() or toRef()
	UnresolvedType  tree.Code = "unresolved-type"   // the members of a macro's type cannot be listed
	PackageNotFound tree.Code = "package-not-found" // the same, because a package is not installed
)

// The codes of warnings. LocalInMacro is one too, where Vue accepts the code and it throws when it runs.
const (
	MemberMissedByVue    tree.Code = "member-missed-by-vue"  // a type has a prop or an event that Vue's compiler does not find
	ModelOnConst         tree.Code = "v-model-on-const"      // v-model assigns to a reactive constant
	NeedlessImport       tree.Code = "needless-import"       // a macro is imported
	DefaultsDestructured tree.Code = "defaults-destructured" // the result of withDefaults() is destructured
)

// fail reports an error. Each %s in the format stands for source text.
func (r *Reader) fail(code tree.Code, at tree.Range, format string, texts ...string) {
	r.errors.Add(diagnostic(code, at, format, texts), r.limits)
}

// failBeside is fail with a second place that explains the first.
func (r *Reader) failBeside(code tree.Code, at, related tree.Range, format string, texts ...string) {
	d := diagnostic(code, at, format, texts)
	d.Related = related
	r.errors.Add(d, r.limits)
}

func (r *Reader) warn(code tree.Code, at tree.Range, format string, texts ...string) {
	r.c.Warn(diagnostic(code, at, format, texts), r.limits)
}

func diagnostic(code tree.Code, at tree.Range, format string, texts []string) tree.Diagnostic {
	clipped := make([]any, len(texts))
	for i, text := range texts {
		clipped[i] = message.Clip(text)
	}
	return tree.Diagnostic{Code: code, Range: at, Message: fmt.Sprintf(format, clipped...)}
}

// take keeps the diagnostics of another package's error, or else the error as the reason to give up.
func (r *Reader) take(err error) {
	if list := (*tree.ErrorList)(nil); errors.As(err, &list) {
		for _, d := range list.Diagnostics {
			r.errors.Add(d, r.limits)
		}
	} else if r.refusal == nil {
		r.refusal = err
	}
}

// gap notes code that may add to an option, or to any if option is empty.
func (r *Reader) gap(n js.Node, option string) {
	r.c.Gaps = append(r.c.Gaps, Gap{n.Span(), option})
	r.count()
}
