package config

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/tree"
)

// readVue applies the options of Vue's plugin.
func (l *loader) readVue(o *option.Set) {
	o.Ignore("isProduction")
	o.Only("reactivityTransform", false)
	if include := o.Filter("include"); include != nil && (!include(filepath.Join(l.Root, "src/a.vue")) || include(filepath.Join(l.Root, "src/a.md"))) {
		o.Refuse("include", "components are the files that end in .vue")
	}
	o.Object("style").Ignore("trim")

	script := o.Object("script")
	script.Ignore("defineModel babelParserPlugins hoistStatic fs sourceMap")
	script.Only("propsDestructure", true)

	features := o.Object("features")
	features.Ignore("componentIdGenerator")
	features.Only("propsDestructure", true)
	features.Only("vapor", false)
	for key, flag := range map[string]string{
		"optionsAPI": "__VUE_OPTIONS_API__", "prodDevtools": "__VUE_PROD_DEVTOOLS__", "prodHydrationMismatchDetails": "__VUE_PROD_HYDRATION_MISMATCH_DETAILS__",
	} {
		if features.Get(key) != nil {
			l.Define[flag] = strconv.FormatBool(features.Bool(key, false))
		}
	}
	for _, group := range [...]*option.Set{o, features} {
		if all, ok := group.Get("customElement").(bool); ok {
			l.Vue.CustomElement = func(string) bool { return all }
		} else if filter := group.Filter("customElement"); filter != nil {
			l.Vue.CustomElement = filter
		}
	}

	template := o.Object("template")
	template.Ignore("preprocessOptions") // a template in Pug is refused
	l.readAssetURLs(template)
	l.readCompilerOptions(template.Object("compilerOptions"))
}

func (l *loader) readCompilerOptions(o *option.Set) {
	c := &l.Vue.Compiler
	o.Ignore("hoistStatic cacheHandlers prefixIdentifiers expressionPlugins sourceMap onWarn")
	o.Only("whitespace", "condense", "preserve")
	if o.Get("whitespace") == "preserve" {
		c.Whitespace = tree.Preserve
	}
	if o.Get("comments") != nil {
		c.Comments = map[bool]tree.Comments{false: tree.DropComments, true: tree.KeepComments}[o.Bool("comments", false)]
	}
	if delimiters := o.Strings("delimiters"); len(delimiters) == 2 {
		c.Delimiters = tree.Delimiters{Open: delimiters[0], Close: delimiters[1]}
	} else if delimiters != nil {
		o.Refuse("delimiters", "it must be two strings")
	}
	if decide := o.Func("isCustomElement"); decide != nil {
		var answers sync.Map // it is asked for each tag of each template
		c.IsCustomElement = func(tag string) bool {
			answer, known := answers.Load(tag)
			if !known {
				tag = strings.Clone(tag) // or the whole file would be kept
				answer = decide.Test(tag)
				answers.Store(tag, answer)
			}
			return answer == true
		}
	}
}

func (l *loader) readAssetURLs(template *option.Set) {
	const key = "transformAssetUrls"
	assets := &l.Vue.Compiler.Assets
	if on, ok := template.Get(key).(bool); ok {
		assets.Off = !on
		return
	}
	o := template.Object(key)
	tags := o
	if !slices.ContainsFunc(o.Keys(), func(name string) bool { _, isList := o.Get(name).([]any); return isList }) {
		assets.Base, assets.IncludeAbsolute = o.String("base", ""), o.Bool("includeAbsolute", assets.IncludeAbsolute)
		if _, ok := o.Get("tags").(*engine.Object); !ok {
			return
		}
		tags = o.Object("tags")
	}
	assets.Tags = map[string][]string{}
	for _, tag := range tags.Keys() {
		assets.Tags[tag] = tags.Strings(tag)
	}
}
