// Package i18n stands in for @intlify/unplugin-vue-i18n: files of messages, and <i18n> blocks.
//
// The messages stay text, which vue-i18n compiles when it first shows one.
package i18n

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin/yaml"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

const (
	messages   = "@intlify/unplugin-vue-i18n/messages"
	messagesID = plugin.Virtual + messages
)

type i18n struct {
	plugin.Base
	dir         string
	globs, only []string
	lang        string
	global      bool
	host        plugin.Host
}

// New returns the plugin.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	// These choose how messages are checked and when they are compiled.
	o.Ignore("strictMessage allowDynamic jitCompilation dropMessageCompiler runtimeOnly optimizeTranslationDirective treeShaking useVueI18nImportName hmr")
	o.Only("module", "vue-i18n", "petite-vue-i18n")
	for _, key := range [...]string{"escapeHtml", "forceStringify", "ssr", "useClassComponent", "bridge", "legacy"} {
		o.Only(key, false)
	}
	for flag, value := range map[string]bool{
		"__VUE_I18N_LEGACY_API__": !o.Bool("compositionOnly", true), "__VUE_I18N_FULL_INSTALL__": o.Bool("fullInstall", true),
		"__INTLIFY_JIT_COMPILATION__": true, "__INTLIFY_DROP_MESSAGE_COMPILER__": false, "__INTLIFY_PROD_DEVTOOLS__": false,
	} {
		p.Define[flag] = strconv.FormatBool(value)
	}
	i := &i18n{dir: p.Dir, globs: o.Strings("include"), only: o.Strings("onlyLocales"), lang: o.String("defaultSFCLang", "json"), global: o.Bool("globalSFCScope", false)}
	for _, glob := range o.Strings("exclude") {
		i.globs = append(i.globs, "!"+glob)
	}
	return i
}

func (i *i18n) Start(host plugin.Host) error {
	i.host = host
	return nil
}

func (i *i18n) Resolve(specifier, _ string) (string, error) {
	if specifier == messages {
		return messagesID, nil
	}
	return "", nil
}

func (i *i18n) Changed(file string) []string {
	if plugin.MayMatch(i.dir, i.globs, file) {
		return []string{messagesID}
	}
	return nil
}

func (i *i18n) Load(id string) (*plugin.Module, error) {
	switch isJSON5 := strings.HasSuffix(id, ".json5"); {
	case id == messagesID:
		return i.all()
	case !isJSON5 && !yaml.IsFile(id) || len(i.globs) > 0 && !plugin.MayMatch(i.dir, i.globs, id):
		return nil, nil
	case isJSON5:
		text, err := plugin.ReadText(id)
		return &plugin.Module{ID: id, Code: "export default (" + text + "\n)", Lang: plugin.JS, Files: []string{id}}, err
	}
	return yaml.Load(id)
}

// all returns the module that has the messages of all files, by the names of those.
func (i *i18n) all() (*plugin.Module, error) {
	files, err := plugin.Glob(i.dir, i.globs, i.host.Watch)
	code := `const isObject = value => typeof value === 'object' && value !== null && !Array.isArray(value)
const merge = (a, b) => isObject(a) && isObject(b) ? { ...a, ...Object.fromEntries(Object.keys(b).map(key => [key, merge(a[key], b[key])])) } : b
let all = {}
`
	for n, file := range files {
		extension := filepath.Ext(file)
		locale := strings.TrimSuffix(filepath.Base(file), extension)
		if slices.Contains([]string{".json", ".json5", ".yaml", ".yml", ".js", ".ts"}, extension) && (len(i.only) == 0 || slices.Contains(i.only, locale)) {
			code += fmt.Sprintf("import m%d from %s\nall = merge(all, { [%s]: m%[1]d })\n", n, jstext.Quote(filepath.ToSlash(file)), jstext.Quote(locale))
		}
	}
	return &plugin.Module{ID: messagesID, Code: code + "export default all", Lang: plugin.JS}, err
}

func (i *i18n) CustomBlock(_ string, block compiler.Block) (resource string, err error) {
	if block.Tag != "i18n" {
		return "", nil
	}
	switch resource = cmp.Or(strings.TrimSpace(strings.TrimPrefix(block.Content, "\uFEFF")), "{}"); cmp.Or(block.Lang, i.lang) {
	case "json":
		err = json.Unmarshal([]byte(resource), new(any))
	case "yaml", "yml":
		resource, err = yaml.ToJSON(block.Content)
	case "json5":
	default:
		err = fmt.Errorf("its messages must be in JSON, JSON5 or YAML, not %q", block.Lang)
	}
	if err != nil {
		return "", err
	}
	list := "__i18n"
	if _, ok := block.Attrs["global"]; ok || i.global {
		list = "__i18nGlobal"
	}
	return fmt.Sprintf("export default component => { (component.%s ||= []).push({ locale: %s, resource: %s\n}) }", list, jstext.Quote(block.Attrs["locale"]), resource), nil
}
