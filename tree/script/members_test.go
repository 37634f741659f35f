package script_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/script"
	"github.com/vuelex/vuelex/tree/sfc"
)

func withOptions(options, template string) string {
	return inScript("export default defineComponent({"+options+"})") + "<template>" + template + "</template>"
}

// markMembers puts «» around each use of a prop, ‹› around each emitted event, and ⟦⟧ around each gap.
// A ? follows what is not declared.
func markMembers(links *script.Links) string {
	src := links.Component.Blocks.Root.Source
	before, after := map[int32]string{}, map[int32]string{}
	mark := func(at tree.Range, open, shut string, declared bool) {
		if !declared {
			shut += "?"
		}
		before[at.Start], after[at.End] = before[at.Start]+open, after[at.End]+shut
	}
	for _, use := range links.PropUses {
		mark(use.Range, "«", "»", use.Prop != nil)
	}
	for _, call := range links.EmitCalls {
		mark(call.Range, "‹", "›", call.Emit != nil)
	}
	for _, gap := range links.Gaps {
		mark(gap.Range, "⟦", "⟧", true)
	}
	var b strings.Builder
	for i := range int32(len(src)) {
		b.WriteString(after[i] + before[i] + src[i:i+1])
	}
	return b.String()
}

func TestUsesOfPropsAndEvents(t *testing.T) {
	const props, emit = "const props = defineProps<{a: 1, b: 1}>();", "const emit = defineEmits(['x', 'y-z']);"
	unmark := strings.NewReplacer("«", "", "»?", "", "»", "", "‹", "", "›?", "", "›", "", "⟦", "", "⟧", "")
	for _, want := range []string{
		withSetup(props+"props.«a»; (props as P)!['«b»'].a; props?.«c»?; let t: typeof props.«a»; props => props.a", ""),
		withSetup(props+"toRef(props, '«a»'); useModel(props, `«b»`); toRef(⟦props⟧, name); toRef(() => props.«a»)", ""),
		withSetup("import { toRefs as refs } from 'vue';"+props+"const { «a», «b»: c = 1, ...rest } = refs(props); rest.«b»; a", "{{ a + rest.«b» }}"),
		withSetup(props+"const p = props, q = p; q.«a»; f(⟦q⟧); ⟦p⟧[key]; ({ ...⟦props⟧ }); const { [⟦key⟧]: v } = p; ⟦o.p⟧ = p", ""),
		withSetup("const p = withDefaults(defineProps<{a: 1, b: 1}>(), { «a», '«b»': all => all.«a», ⟦...more⟧ })", ""),
		withSetup("withDefaults(defineProps<{a: 1}>(), ⟦defaults⟧)", ""),
		withSetup("const { «a», «b»: c } = defineProps(['a', 'b']); a + c", "{{ a + c + «b» }}"),
		withSetup("defineProps({ a: { validator: (v, p) => p.«b» }, b: { default(p) { return p.«a» } }, c: { type: Function, default: p => p.a } })", ""),
		withSetup(props, `<p :«a» :c="{ «b» }" :d="props.«a» + $props[&quot;«b»&quot;]" v-bind="⟦$props⟧" :⟦props⟧/><p v-for="(a, props) in «b»">{{ a + props.a }}</p>`),
		withSetup(props, "{{ c as typeof «a» }}") + "<style>p{c:v-bind(«a»);d:v-bind('props.«b»')}</style>",
		withSetup("defineProps(['foo-bar']); const a = defineModel('a'); ⟦getCurrentInstance⟧()", "{{ «fooBar» + a }}"),
		withSetup("defineProps(['icon', 'Tag'])", "<⟦Tag⟧/>"),
		withSetup(emit+"emit('‹x›', 1); emit(c ? '‹yZ›' : '‹w›?'); emit(⟦name⟧); f(⟦emit⟧); ⟦emit()⟧", `<p @a="emit('‹x›')" @b="$emit('‹y-z›')"/>`),

		withOptions(`props: ['a', 'b'], emits: ['x'], data: vm => ({ c: vm.«a» }),
			computed: { d() { return this.«a» + this.c + this.$props.«b» }, e: vm => vm.«b», f: { get() { return this.«a» }, set(v) { v.a } } },
			watch: { «a»() {}, '«b».c': { handler() { this.«a» } }, c: 'm' },
			methods: { m() { const { «a», $emit } = this, self = this; $emit('‹x›'); () => this.«b»; function g() { this.a; self.«a» } },
				n: debounce(function () { this.$emit('‹y›?'); this.$watch('«a».b', f); f(⟦this⟧); this.$parent.$emit('x') }) },
			directives: { v: { mounted() { this.a } } }`, "{{ «a» + this.«b» }}"),
		withOptions(`props: ['a'], emits: ['x'], setup(p, { emit }) { p.«a»; emit('‹x›') }`, ""),
		withOptions(`props: ['a'], emits: ['x'], setup(this: void, { «a» }, context) { context.emit('‹x›'); context.slots; f(⟦context⟧) }`, ""),
		inScript("export default defineComponent((p, c) => () => p.«a» + c.emit('‹x›?'), { props: ['a'] })"),
		inScript("const methods = { m() { this.«a» } }; export default { props: ['a'], methods }"),
		inScript("const more = { m() { this.«a» } }; export default { props: ['a'], methods: { ...more } }"),
	} {
		if got := markMembers(linked(t, unmark.Replace(want))); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	}
}

func TestDeclarationsOfMembersAndTypes(t *testing.T) {
	generic := func(parameters, code, template string) string {
		return `<script setup lang="ts" generic="` + parameters + `">` + code + "</script><template>" + template + "</template>"
	}
	// The declaration is the name after ▸. Without that mark there is none.
	for _, marked := range []string{
		withSetup("const p = defineProps<{▸a: 1}>(); p.‸a", ""),
		withSetup("const p = defineProps<{▸a: 1}>()", "{{ p.‸a }}"),
		withSetup("const p = defineProps<{▸a: 1}>(); toRef(p, '‸a')", ""),
		withSetup("withDefaults(defineProps<{▸a: 1}>(), {‸a: 1})", ""),
		withSetup("const p = defineProps<{a: 1}>(); p.‸b", ""),
		withSetup("const e = defineEmits<{▸x: []}>(); e('‸x')", ""),
		withSetup("defineEmits<{▸x: []}>()", `<p @a="$emit('‸x')"/>`),
		withOptions("props: {▸a: {}}, created() { this.‸a }", ""),
		withOptions("data() { return {▸a: 1} }, created() { this.‸a }", ""),
		withSetup("let a", `<p v-for="▸b in a">{{ c => ‸b }}</p>`),
		withSetup("const T = 1; type ▸T = 1", "{{ a as ‸T }}"),
		withSetup("const ▸T = 1; type T = 1", "{{ a as typeof ‸T }}"),
		withSetup("import type {▸N} from 'n'", `<A #default="{ a }: ‸N.B"/>`),
		withSetup("let a", `<p v-for="▸a in b" @c="f<typeof ‸a>(); g()"/>`),
		withSetup("type T = 1", "{{ f(<▸T,>(a: ‸T) => a) }}"),
		withSetup("", "{{ a as ‸HTMLElement }}"),
		generic("T extends ‸Item", "import type {▸Item} from 'i'", ""),
		generic("▸T, U extends ‸T", "let a", ""),
		generic("▸T", "defineProps<{a: ‸T}>()", ""),
		generic("S extends A&lt;1&gt;, ▸T", "let a", "{{ a as ‸T }}"),
	} {
		want := strings.Index(strings.Replace(marked, "‸", "", 1), "▸")
		src, offset := atCursor(strings.Replace(marked, "▸", "", 1))
		links := linked(t, src)
		got, found := links.DeclarationAt(offset)
		if found != (want >= 0) || found && (int(got.Start) != want || got.In(src) != got.Name) {
			t.Errorf("%s: got %+v, %v", marked, got, found)
		}
		roots := []js.Node{links.Component.Script, links.Component.Setup}
		for _, e := range links.Template.Expressions {
			roots = append(roots, e.Root)
		}
		for _, root := range roots {
			for name := range js.All[*js.Ident](root) {
				if byNode, _ := links.DeclarationOf(name); name.Start == offset && byNode != got {
					t.Errorf("%s: by its node, got %+v", marked, byNode)
				}
			}
		}
	}
}

func TestALongChainOfVariables(t *testing.T) {
	const length = 20_000
	var code strings.Builder
	for i := range length {
		fmt.Fprintf(&code, "const a%d = a%d;", i+1, i)
	}
	fmt.Fprintf(&code, "var a0 = defineProps(['x']); a0 = a%[1]d; a%[1]d.x", length)
	if links := linked(t, withSetup(code.String(), "")); len(links.PropUses) != 1 {
		t.Errorf("got %v", links.PropUses)
	}
}

func TestPlainScriptAsJSX(t *testing.T) {
	blocks, _ := sfc.Parse("<script>export default { props: ['a'], render() { return <p>{this.a}</p> } }</script>", tree.Options{})
	if _, err := script.Read(blocks, script.Options{}); err == nil {
		t.Error("JSX is read without being asked for")
	}
	c, err := script.Read(blocks, script.Options{JSX: true})
	if err != nil {
		t.Fatal(err)
	}
	if links, _ := script.Join(c, tree.Options{}); c.Lang != js.JSX || len(links.PropUses) != 1 {
		t.Errorf("got %v and %v", c.Lang, links.PropUses)
	}
	blocks, _ = sfc.Parse(inScript("<T>a"), tree.Options{})
	if _, err := script.Read(blocks, script.Options{JSX: true}); err != nil {
		t.Errorf("TypeScript has lost its casts: %v", err)
	}
}

func TestParent(t *testing.T) {
	links := linked(t, withSetup("f(a)", "{{ b.c }}"))
	call := slices.Collect(js.All[*js.Call](links.Component.Setup))[0]
	member := links.Template.Expressions[0].Root.(*js.Member)
	if links.Parent(call.Args[0]) != js.Node(call) || links.Parent(member.X) != js.Node(member) || links.Parent(member) != nil {
		t.Error("a node does not lead to its parent")
	}
}
