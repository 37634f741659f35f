// Package vueopts reads "vueCompilerOptions", the settings of vue-tsc.
package vueopts

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/internal/base/casing"
	"github.com/vuelex/vuelex/internal/tree/tsconfig"
)

// Settings are options as they are written. One of the wrong type counts as absent.
type Settings map[string]json.RawMessage

// Of returns the settings that a configuration states or inherits.
func Of(config *tsconfig.Config) Settings {
	settings := Settings{}
	for _, name := range config.Keys("vueCompilerOptions") {
		value, _ := config.Setting("vueCompilerOptions." + name)
		settings[name] = json.RawMessage(value)
	}
	isOn := func(name string, otherwise bool) bool {
		value, _ := config.Setting("compilerOptions." + name)
		return string(value) == "true" || value == nil && otherwise
	}
	if !isOn("allowJs", isOn("checkJs", false) || path.Base(config.Path) == tsconfig.JavaScript) {
		settings[untypedJS] = json.RawMessage("true")
	}
	return settings
}

// untypedJS carries the one option of TypeScript's that matters here: that allowJs is off.
const untypedJS = "vuelex.untypedJs"

// WithComment returns the settings after a comment at the top level of a component, such as <!-- @strictTemplates true -->.
func (s Settings) WithComment(comment string) Settings {
	words := strings.Fields(comment)
	if len(words) < 2 || words[0][0] != '@' {
		return s
	}
	value := json.RawMessage(strings.Join(words[1:], " "))
	if !json.Valid(value) {
		return s
	}
	changed := Settings{}
	maps.Copy(changed, s)
	changed[words[0][1:]] = value
	return changed
}

func get[T any](s Settings, name string, otherwise T) T {
	var value *T
	if s[name] == nil || json.Unmarshal(s[name], &value) != nil || value == nil {
		return otherwise
	}
	return *value
}

// Extensions returns the endings of the files that are components.
func (s Settings) Extensions() []string { return get(s, "extensions", []string{".vue"}) }

// Unsupported names the plugins, and the options that are set and would change a verdict, but have no effect here.
func (s Settings) Unsupported() (names []string) {
	for _, plugin := range tsconfig.Value(s["plugins"]).List() {
		names = append(names, cmp.Or(plugin.Text(), plugin.Object().Get("name").Text(), "plugins"))
	}
	for _, name := range []string{
		"experimentalModelPropName", "macros", "optionsWrapper", "petiteVueExtensions", "vapor", "vitePressExtensions",
	} {
		if !slices.Contains([]string{"", "null", "false", "[]", "{}"}, strings.Join(strings.Fields(string(s[name])), "")) {
			names = append(names, name)
		}
	}
	return names
}

// Options are settings with their defaults. Each field with no comment is the option of that name.
type Options struct {
	Lib string

	// UntypedJS says that a component in JavaScript has no type of its own for those who import it.
	UntypedJS bool

	VModelPropName ModelProps

	CheckUnknownProps, CheckUnknownEvents, CheckUnknownComponents, CheckUnknownDirectives bool
	StrictVModel, StrictCSSModules, JSXSlots, SkipTemplateCodegen                         bool

	ResolveStyleImports bool

	FallthroughAttributes, CheckRequiredFallthroughAttributes bool
	FallthroughComponentNames                                 []string

	InferComponentDollarEl, InferComponentDollarRefs bool
	InferTemplateDollarEl, InferTemplateDollarRefs   bool
	InferTemplateDollarAttrs                         bool
	InferTemplateDollarSlots                         bool

	DataAttributes, HTMLAttributes Globs

	// Composables leads from a function's name to that of Vue's own that it acts like.
	Composables map[string]string
}

// Options applies the defaults.
func (s Settings) Options() Options {
	strict := get(s, "strictTemplates", false)
	opts := Options{
		Lib:            get(s, "lib", "vue"),
		UntypedJS:      get(s, untypedJS, false),
		VModelPropName: ModelProps{},

		CheckUnknownProps:      get(s, "checkUnknownProps", strict),
		CheckUnknownEvents:     get(s, "checkUnknownEvents", strict),
		CheckUnknownComponents: get(s, "checkUnknownComponents", strict),
		CheckUnknownDirectives: get(s, "checkUnknownDirectives", strict),
		StrictVModel:           get(s, "strictVModel", strict),
		StrictCSSModules:       get(s, "strictCssModules", false),
		ResolveStyleImports:    get(s, "resolveStyleImports", false),
		JSXSlots:               get(s, "jsxSlots", false),
		SkipTemplateCodegen:    get(s, "skipTemplateCodegen", false),

		FallthroughAttributes:              get(s, "fallthroughAttributes", false),
		CheckRequiredFallthroughAttributes: get(s, "checkRequiredFallthroughAttributes", false),
		FallthroughComponentNames:          append(get[[]string](s, "fallthroughComponentNames", nil), "Transition", "KeepAlive", "Teleport", "Suspense"),

		InferComponentDollarEl:   get(s, "inferComponentDollarEl", false),
		InferComponentDollarRefs: get(s, "inferComponentDollarRefs", false),
		InferTemplateDollarEl:    get(s, "inferTemplateDollarEl", false),
		InferTemplateDollarRefs:  get(s, "inferTemplateDollarRefs", false),
		InferTemplateDollarAttrs: get(s, "inferTemplateDollarAttrs", false),
		InferTemplateDollarSlots: get(s, "inferTemplateDollarSlots", false),

		DataAttributes: get[Globs](s, "dataAttributes", nil),
		HTMLAttributes: get(s, "htmlAttributes", Globs{"aria-*"}),
		Composables:    map[string]string{},
	}
	for tag, prop := range get[map[string]any](s, "vModelPropName", nil) {
		opts.VModelPropName[casing.Pascal(tag)], _ = prop.(string)
	}
	names := map[string][]string{
		"useAttrs": {"useAttrs"}, "useCssModule": {"useCssModule"}, "useSlots": {"useSlots"}, "useTemplateRef": {"useTemplateRef", "templateRef"},
	}
	maps.Copy(names, get[map[string][]string](s, "composables", nil))
	for _, own := range slices.Sorted(maps.Keys(names)) {
		for _, name := range names[own] {
			opts.Composables[name] = own
		}
	}
	return opts
}

// ModelProps leads from a tag, in Pascal case, to the prop that a v-model without an argument sets. That is empty for none.
type ModelProps map[string]string

// Globs are patterns for the names of attributes.
type Globs []string

// Match reports whether any pattern fits.
func (g Globs) Match(name string) bool {
	return slices.ContainsFunc(g, func(glob string) bool {
		matched, _ := path.Match(glob, name)
		return matched
	})
}
