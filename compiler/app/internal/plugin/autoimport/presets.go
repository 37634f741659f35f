package autoimport

import (
	"cmp"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
)

// presets returns the names that each preset imports from the package of its name.
func presets() map[string]string {
	return map[string]string{
		"vue": `EffectScope computed createApp customRef defineAsyncComponent defineComponent effectScope getCurrentInstance getCurrentScope
			getCurrentWatcher h inject isProxy isReactive isReadonly isRef isShallow markRaw nextTick onActivated onBeforeMount onBeforeUnmount
			onBeforeUpdate onDeactivated onErrorCaptured onMounted onRenderTracked onRenderTriggered onScopeDispose onServerPrefetch onUnmounted
			onUpdated onWatcherCleanup provide reactive readonly ref resolveComponent shallowReactive shallowReadonly shallowRef toRaw toRef toRefs
			toValue triggerRef unref useAttrs useCssModule useCssVars useId useModel useSlots useTemplateRef watch watchEffect watchPostEffect watchSyncEffect`,
		"vue-router": "onBeforeRouteLeave onBeforeRouteUpdate useLink useRoute useRouter",
		"pinia": `acceptHMRUpdate createPinia defineStore getActivePinia mapActions mapGetters mapState mapStores mapWritableState
			setActivePinia setMapStoreSuffix storeToRefs`,
		"vue-i18n":     "useI18n",
		"vuex":         "createLogger createNamespacedHelpers createStore mapActions mapGetters mapMutations mapState useStore",
		"@vueuse/head": "useHead useSeoMeta",
		"quasar":       "useDialogPluginComponent useFormChild useMeta useQuasar",
		"vee-validate": `FieldContextKey FormContextKey configure defineRule useField useFieldArray useFieldError useFieldValue useForm useFormErrors
			useFormValues useIsFieldDirty useIsFieldTouched useIsFieldValid useIsFormDirty useIsFormTouched useIsFormValid useIsSubmitting
			useResetForm useSubmitCount useSubmitForm useValidateField useValidateForm validate`,
		"vitest": "", // its names are for tests
	}
}

// readImports returns what the options imports and packagePresets list. A later name wins.
func readImports(root string, o *option.Set) map[string]export {
	listed := map[string]export{}
	addPackage := func(key, name string) {
		found, err := packageExports(name, root)
		if err != nil {
			o.Refuse(key, err.Error())
		}
		for _, exported := range found {
			if _, taken := listed[exported]; !taken && exported != "toRef" && exported != "toRefs" && exported != "toValue" { // those are Vue's
				listed[exported] = export{name, exported}
			}
		}
	}
	for _, item := range engine.List(o.Get("imports")) {
		name, _ := item.(string)
		object, _ := item.(*engine.Object)
		names, isPreset := presets()[name]
		switch {
		case isPreset:
			for exported := range strings.FieldsSeq(names) {
				listed[exported] = export{name, exported}
			}
		case name == "@vueuse/core" || name == "@vueuse/math" || name == "date-fns":
			addPackage("imports", name)
		case object == nil:
			o.Refuse("imports."+cmp.Or(name, "preset"), "list its names, as in { package: ['name'] }")
		case object.Text("from") != "" && object.Get("type") == true:
		case object.Text("from") != "":
			addNames(listed, object.Text("from"), object.Get("imports"))
		default:
			for _, from := range object.Keys {
				addNames(listed, from, object.Get(from))
			}
		}
	}
	for _, name := range o.Strings("packagePresets") {
		addPackage("packagePresets", name)
	}
	return listed
}

// addNames adds a list whose items are a name, a pair of a name and an alias, or an object with those.
func addNames(listed map[string]export, from string, list any) {
	items, _ := list.([]any)
	for _, item := range items {
		names, _ := option.Strings(item)
		if object, ok := item.(*engine.Object); ok && object.Get("type") != true {
			listed[cmp.Or(object.Text("as"), object.Text("name"))] = export{cmp.Or(object.Text("from"), from), object.Text("name")}
		} else if len(names) > 0 {
			listed[names[min(1, len(names)-1)]] = export{from, names[0]}
		}
	}
}
