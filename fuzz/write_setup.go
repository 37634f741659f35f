package fuzz

import (
	"slices"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/vuelex/vuelex/tree"
)

// CompilableComponents generates an Input that is a Vue 3 component which compiles without
// errors. Its scripts mix the macros, both kinds of script and all kinds of
// binding, and its template and styles use them. It shrinks to smaller such components.
func CompilableComponents() gopter.Gen { return fromChoices(writeProgram) }

// programWriter makes up a component. In its forms, § stands for a value, ¤ for a new variable, † for a type, and ‡ for a name in quotes that may be no identifier.
type programWriter struct {
	choices
	typed     bool
	variables int      // how many have been declared
	readable  []string // what the template may read
	writable  []string // what it may assign to
}

// oddNames has starts of names, as they stand in a string literal: the characters beside the letters in ASCII, and others that a key may not have.
const oddNames = "a`b a@ a[ a{ a^ a~ a| a\\\\ a\\\" a' a\\n a\\u2028 a\\x00 1 01 1.5 a·b ·a 😀 𝒜 a\\u0301 \\u0301 ⸯ a${ é"

func writeProgram(c choices) Input {
	w := &programWriter{choices: c, readable: []string{"outside", "Math.PI"}, writable: []string{"outside", "outside.a"}}
	w.typed = w.oneIn(2)
	lang := ""
	if w.typed {
		lang = ` lang="ts"`
	}
	var blocks []string
	switch w.below(6) {
	case 4:
		blocks = append(blocks, "<script"+lang+">\n"+w.options()+"\n</script>")
	case 5:
		blocks = append(blocks, "<script"+lang+">\n"+w.companion()+"\n</script>")
		fallthrough
	default:
		blocks = append(blocks, "<script setup"+lang+">\n"+w.setup()+"\n</script>")
	}
	if !w.oneIn(6) {
		blocks = append(blocks, "<template>"+w.markup()+"</template>")
	}
	if w.oneIn(3) {
		blocks = append(blocks, w.fill(`<style`+w.pick("", " scoped")+`>p { top: v-bind("§") }`+w.pick("", " :slotted(b) { left: 0 }")+"</style>"))
	}
	if w.oneIn(3) {
		slices.Reverse(blocks)
	}
	source := strings.ReplaceAll(strings.Join(blocks, "\n"), "\n", w.pick("\n", "\n", "\r\n"))
	return Input{Source: source, Options: tree.Options{Mode: tree.SFC}, origin: &origin{choices: c}}
}

// form picks one of the forms that "¦" divides, of which those in typed need TypeScript.
func (w *programWriter) form(plain, typed string) string {
	if w.typed && typed != "" {
		plain += "¦" + typed
	}
	return w.pick(strings.Split(plain, "¦")...)
}

func (w *programWriter) fill(form string) string {
	var out strings.Builder
	var declared []string
	for _, r := range form {
		switch r {
		case '§':
			out.WriteString(w.pick(w.readable...))
		case '¤':
			w.variables++
			name := w.word("v item ñ $a") + strings.Repeat("x", w.variables)
			declared = append(declared, name)
			out.WriteString(name)
		case '‡':
			w.variables++
			out.WriteString(`"` + w.word(oddNames) + strings.Repeat("x", w.variables) + `"`)
		case '†':
			out.WriteString(w.pick("string", "boolean", "number[]", "'a' | 1", "() => void", "Unknown | boolean", "Date | null", "{ a: 1 }", "any"))
		default:
			out.WriteRune(r)
		}
	}
	w.readable = append(w.readable, declared...)
	return out.String()
}

func (w *programWriter) setup() string {
	lines := []string{"import { ref, reactive, computed as derive } from 'vue'"}
	once := []func() string{w.props, w.emits, w.models, w.otherMacros}
	for range 1 + w.below(7) {
		if i := w.below(2 * len(once)); i < len(once) && once[i] != nil {
			lines, once[i] = append(lines, once[i]()), nil
		} else {
			lines = append(lines, w.statement())
		}
	}
	return strings.Join(lines, w.pick("\n", ";\n", " // note\n", "; "))
}

func (w *programWriter) statement() string {
	if w.oneIn(4) {
		line := w.fill(w.form("const ¤ = ref(§)¦let ¤ = §¦const ¤ = outside(§)", "const ¤ = ref<†>()!"))
		w.writable = append(w.writable, w.readable[len(w.readable)-1])
		return line
	}
	return w.fill(w.form(
		"const ¤ = 1¦const ¤ = `a${1}`, ¤ = -2¦const ¤ = 'a', ¤ = §¦const ¤ = reactive({ a: § })¦const ¤ = derive(() => §)¦const ¤ = [§]¦"+
			"const { a: ¤ = §, b: [¤], ...¤ } = §¦function ¤(size) { return [size, §] }¦class ¤ { a = § }¦var ¤¦"+
			"import ¤ from './a.vue'¦import ¤, { b as ¤ } from 'b'¦import * as ¤ from 'c'¦import 'd.css'¦"+
			"await outside(§)¦const ¤ = await outside(await outside(§))¦if (§) await outside(); else { outside(); await outside(§) }¦"+
			"for (const size of [§]) outside({ size, tone: § })",
		"enum ¤ { a, b = 2 }¦enum ¤ { a = outside() }¦const ¤ = 1 as †¦interface Merged { a: † }¦declare function outside(a: †): †¦import type {} from 'e'"))
}

func (w *programWriter) props() string {
	declaration := w.form(
		"(['size', 'tone', 'is-on'])¦({ size: Number, tone: { type: String, default: 'a' }, 'is-on': Boolean })",
		"<{ size?: number, tone: †, 'is-on'?: †, 1: †, ‡: †, ‡?: † }>()¦<Partial<{ size: number | null }> & { tone?: † }>()")
	call := "defineProps" + w.fill(declaration)
	switch n := w.below(5); {
	case n == 1:
		return w.fill("const ¤ = ") + call
	case n == 2 && declaration[0] == '<':
		defaults := w.form("{ size: 1 }¦{ tone() { return [] }, 'is-on': undefined }¦{ ...outside }¦outside", "")
		return w.fill(w.pick("", "const ¤ = ")) + "withDefaults(" + call + ", " + defaults + ")"
	case n >= 2:
		line := w.fill("const { size"+w.pick("", " = 1", " = outside")+", tone: ¤"+w.pick("", " = outside.a", " = outside")+w.pick("", ", ‡: ¤", ", ‡: ¤ = outside")+w.pick("", ", ...¤")+" } = ") + call
		w.readable = append(w.readable, "size")
		return line
	}
	return call
}

func (w *programWriter) emits() string {
	return w.fill(w.pick("", "const ¤ = ") + "defineEmits" + w.form("(['a', 'b:c'])¦({ a: null })", "<{ a: [], 'b:c': [†], ‡: [] }>()¦<(e: 'a' | 'b', c: †) => void>()"))
}

func (w *programWriter) models() string {
	var lines []string
	for _, name := range []string{"", "'page-size'", w.pick("`open`", "‡")}[:1+w.below(3)] {
		args := []string{name, w.form("¦{ required: true }¦{ default: 1, get: a => a + §, set(a) { return a } }¦{ ...outside }", "")}
		call := "defineModel" + w.form("", "<†>¦<†>") + "(" + strings.Join(slices.DeleteFunc(args, func(a string) bool { return a == "" }), ", ") + ")"
		lines = append(lines, w.fill(w.pick("const ¤ = ", "const [¤, ¤] = ", "")+call))
	}
	return strings.Join(lines, "\n")
}

func (w *programWriter) otherMacros() string {
	return w.fill(w.form("defineExpose({ a: § })¦defineOptions({ name: 'A', inheritAttrs: false })¦const ¤ = defineSlots()", "defineSlots<{ default(): † }>()"))
}

// companion is a plain script beside <script setup>.
func (w *programWriter) companion() string {
	return w.fill(w.form("export const ¤ = 1¦import { ref } from 'vue'; let ¤¦function ¤() {}", "export interface Shared { a: † }")) + "\n" +
		w.form("¦export default { inheritAttrs: false }¦export default outside({ name: 'B' })¦const main = {}; export { main as default }", "")
}

// options is a plain script on its own.
func (w *programWriter) options() string {
	object := w.fill("{ props: " + w.pick("['size']", "{ size: Number }") + ", " +
		w.form("data() { return { ¤: 1 } }¦data: () => ({ ¤: 1 })¦setup() { return { ¤: 1 } }¦computed: { ¤() {} }, inject: ['a']¦methods: { ...outside, ¤: 1 }", "") + " }")
	w.readable = append(w.readable, "size")
	return strings.Replace(w.form("export default *¦export default outside(*)¦const main = *; export { main as default }¦export default class Main { a = * }", ""), "*", object, 1)
}

func (w *programWriter) markup() string {
	var out strings.Builder
	for range 1 + w.below(3) {
		form := w.form(`<p :title="§">{{ § }}</p>¦<input v-model="*">¦<b @click="* = §" @keyup="*++"/>¦<Card v-if="§" :a="{ b: § }" #default="{ size }">{{ size + § }}</Card>¦`+
			`<i v-for="item in §" :key="item" :class="[item, §]"/>¦<slot :a="§"/>¦<component :is="§" v-focus/>`, `<p>{{ (§ as any)!.a }}</p>`)
		out.WriteString(w.fill(strings.ReplaceAll(form, "*", w.pick(w.writable...))))
	}
	return out.String()
}
