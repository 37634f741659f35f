package code

import (
	"math/bits"
	"strings"

	"github.com/vuelex/vuelex/internal/tree/output"
)

// Helper is something that compiled code imports from Vue, under its name with "_" before it.
type Helper uint8

// The helpers: those of templates, of scripts, and of the server's renderer.
const (
	NoHelper Helper = iota
	BaseTransition
	Fragment
	KeepAlive
	Suspense
	Teleport
	Transition
	TransitionGroup
	Camelize
	CreateBlock
	CreateCommentVNode
	CreateElementBlock
	CreateElementVNode
	CreateSlots
	CreateStaticVNode
	CreateTextVNode
	CreateVNode
	GuardReactiveProps
	IsMemoSame
	IsRef
	MergeProps
	NormalizeClass
	NormalizeProps
	NormalizeStyle
	OpenBlock
	RenderList
	RenderSlot
	ResolveComponent
	ResolveDirective
	ResolveDynamicComponent
	SetBlockTracking
	ToDisplayString
	ToHandlerKey
	ToHandlers
	Unref
	VModelCheckbox
	VModelDynamic
	VModelRadio
	VModelSelect
	VModelText
	VShow
	WithCtx
	WithDirectives
	WithKeys
	WithMemo
	WithModifiers

	CreatePropsRestProxy
	DefineComponent
	MergeDefaults
	MergeModels
	UseCSSVars
	UseModel
	UseSlots
	WithAsyncContext

	SSRGetDirectiveProps
	SSRGetDynamicModelProps
	SSRIncludeBooleanAttr
	SSRInterpolate
	SSRLooseContain
	SSRLooseEqual
	SSRRenderAttr
	SSRRenderAttrs
	SSRRenderClass
	SSRRenderComponent
	SSRRenderDynamicAttr
	SSRRenderDynamicModel
	SSRRenderList
	SSRRenderSlot
	SSRRenderSlotInner
	SSRRenderStyle
	SSRRenderSuspense
	SSRRenderTeleport
	SSRRenderVNode

	helperCount
	firstOfServer = SSRGetDirectiveProps
)

var localNames = [helperCount]string{
	BaseTransition:          "_BaseTransition",
	Fragment:                "_Fragment",
	KeepAlive:               "_KeepAlive",
	Suspense:                "_Suspense",
	Teleport:                "_Teleport",
	Transition:              "_Transition",
	TransitionGroup:         "_TransitionGroup",
	Camelize:                "_camelize",
	CreateBlock:             "_createBlock",
	CreateCommentVNode:      "_createCommentVNode",
	CreateElementBlock:      "_createElementBlock",
	CreateElementVNode:      "_createElementVNode",
	CreateSlots:             "_createSlots",
	CreateStaticVNode:       "_createStaticVNode",
	CreateTextVNode:         "_createTextVNode",
	CreateVNode:             "_createVNode",
	GuardReactiveProps:      "_guardReactiveProps",
	IsMemoSame:              "_isMemoSame",
	IsRef:                   "_isRef",
	MergeProps:              "_mergeProps",
	NormalizeClass:          "_normalizeClass",
	NormalizeProps:          "_normalizeProps",
	NormalizeStyle:          "_normalizeStyle",
	OpenBlock:               "_openBlock",
	RenderList:              "_renderList",
	RenderSlot:              "_renderSlot",
	ResolveComponent:        "_resolveComponent",
	ResolveDirective:        "_resolveDirective",
	ResolveDynamicComponent: "_resolveDynamicComponent",
	SetBlockTracking:        "_setBlockTracking",
	ToDisplayString:         "_toDisplayString",
	ToHandlerKey:            "_toHandlerKey",
	ToHandlers:              "_toHandlers",
	Unref:                   "_unref",
	VModelCheckbox:          "_vModelCheckbox",
	VModelDynamic:           "_vModelDynamic",
	VModelRadio:             "_vModelRadio",
	VModelSelect:            "_vModelSelect",
	VModelText:              "_vModelText",
	VShow:                   "_vShow",
	WithCtx:                 "_withCtx",
	WithDirectives:          "_withDirectives",
	WithKeys:                "_withKeys",
	WithMemo:                "_withMemo",
	WithModifiers:           "_withModifiers",
	CreatePropsRestProxy:    "_createPropsRestProxy",
	DefineComponent:         "_defineComponent",
	MergeDefaults:           "_mergeDefaults",
	MergeModels:             "_mergeModels",
	UseCSSVars:              "_useCssVars",
	UseModel:                "_useModel",
	UseSlots:                "_useSlots",
	WithAsyncContext:        "_withAsyncContext",
	SSRGetDirectiveProps:    "_ssrGetDirectiveProps",
	SSRGetDynamicModelProps: "_ssrGetDynamicModelProps",
	SSRIncludeBooleanAttr:   "_ssrIncludeBooleanAttr",
	SSRInterpolate:          "_ssrInterpolate",
	SSRLooseContain:         "_ssrLooseContain",
	SSRLooseEqual:           "_ssrLooseEqual",
	SSRRenderAttr:           "_ssrRenderAttr",
	SSRRenderAttrs:          "_ssrRenderAttrs",
	SSRRenderClass:          "_ssrRenderClass",
	SSRRenderComponent:      "_ssrRenderComponent",
	SSRRenderDynamicAttr:    "_ssrRenderDynamicAttr",
	SSRRenderDynamicModel:   "_ssrRenderDynamicModel",
	SSRRenderList:           "_ssrRenderList",
	SSRRenderSlot:           "_ssrRenderSlot",
	SSRRenderSlotInner:      "_ssrRenderSlotInner",
	SSRRenderStyle:          "_ssrRenderStyle",
	SSRRenderSuspense:       "_ssrRenderSuspense",
	SSRRenderTeleport:       "_ssrRenderTeleport",
	SSRRenderVNode:          "_ssrRenderVNode",
}

// spellings has, for each helper, the code that calls it and the code that imports it after another.
var spellings = func() (table [helperCount]struct{ call, entry string }) {
	for h, name := range localNames {
		table[h].call = name + "(" + strings.Repeat(" ", output.Wide) // for Buffer.WriteStart
		table[h].entry = ", " + strings.TrimPrefix(name, "_") + " as " + name
	}
	return table
}()

// Helpers is a set of helpers. The zero value is empty.
type Helpers struct{ bits [2]uint64 } // those of Vue, and those of the server's renderer

// Use adds h to the set, and returns the name that code calls it by.
func (set *Helpers) Use(h Helper) string {
	if h < firstOfServer {
		set.bits[0] |= 1 << (h % 64)
	} else {
		set.bits[1] |= 1 << ((h - firstOfServer) % 64)
	}
	return localNames[h]
}

// The helpers of Vue must fit in one word.
const _ uint64 = 1 << (firstOfServer - 1)

// WriteImports writes the statements that import the set from Vue's two modules.
func (set *Helpers) WriteImports(out *output.Buffer, runtime, serverRuntime string) {
	writeImport(out, set.bits[0], 0, runtime)
	writeImport(out, set.bits[1], firstOfServer, serverRuntime)
}

func writeImport(out *output.Buffer, used uint64, first Helper, module string) {
	if used == 0 {
		return
	}
	out.Write("import {")
	for skip := len(","); used != 0; used, skip = used&(used-1), 0 {
		out.Write(spellings[first+Helper(bits.TrailingZeros64(used))].entry[skip:])
	}
	out.Write(" } from ")
	out.Quote(module)
	out.Byte('\n')
}
