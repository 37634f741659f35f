package types

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/js"
	"github.com/vuelex/vuelex/tree/sfc"
)

// A sample is a component, or the content of its <script setup>, and then " ## name: content" for each other file.
type sample string

func (s sample) split() (source string, files fstest.MapFS) {
	parts := strings.Split(strings.ReplaceAll(string(s), "⏎", "\n"), " ## ")
	files = fstest.MapFS{}
	for _, file := range parts[1:] {
		name, content, _ := strings.Cut(file, ": ")
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	if strings.HasPrefix(parts[0], "<") {
		return parts[0], files
	}
	return `<script setup lang="ts">` + parts[0] + "</script>", files
}

// resolve answers the one macro of a component.
func resolve(t testing.TB, project *Project, source string, limits tree.Limits) (*Resolver, []Member, error) {
	t.Helper()
	blocks, err := sfc.Split(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	c := Component{Filename: "X.vue", Source: source, Limits: limits}
	var macro *js.Call
	for _, block := range []*sfc.Block{blocks.Script, blocks.ScriptSetup} {
		if block == nil {
			continue
		}
		script, err := js.ParseRange(source, block.Range, js.Options{Lang: js.TS})
		if err != nil {
			return nil, nil, err
		}
		c.Scripts = append(c.Scripts, script)
		for node := range js.Preorder(script) {
			if call, ok := node.(*js.Call); ok {
				macro = call
			}
		}
	}
	r := New(project, c)
	ask := r.Props
	if macro.Callee.Span().In(source) == "defineEmits" {
		ask = r.Events
	}
	members, err := ask(macro.TypeArgs.Args()[0])
	return r, members, err
}

func (s sample) resolve(t testing.TB) (*Resolver, []Member, error) {
	t.Helper()
	source, files := s.split()
	return resolve(t, &Project{System: tsconfig.System{FS: files}}, source, tree.Limits{})
}

// asCompiled spells members as testdata/vue.txt does.
func asCompiled(members []Member, areEvents bool) string {
	var words []string
	for _, m := range members {
		known := slices.DeleteFunc(slices.Clone(m.Runtime), func(name string) bool { return name == "Unknown" })
		runtime := strings.Join(known, "|")
		switch {
		case len(m.Runtime) == 0:
			runtime = "undefined"
		case len(known) == len(m.Runtime):
		case slices.Contains(known, "Boolean") || slices.Contains(known, "Function"):
			runtime += "|Unknown"
		default:
			runtime = "null"
		}
		switch {
		case areEvents:
			words = append(words, "@"+m.Name)
		case m.Optional:
			words = append(words, m.Name+"?:"+runtime)
		default:
			words = append(words, m.Name+":"+runtime)
		}
	}
	return strings.Join(words, " ")
}

func TestAgainstRecordedAnswersOfVue(t *testing.T) {
	data, err := os.ReadFile("testdata/vue.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		input, want, ok := strings.Cut(line, " ⇒")
		if !ok {
			continue
		}
		_, members, err := sample(input).resolve(t)
		got := asCompiled(members, strings.Contains(input, "defineEmits"))
		if err != nil {
			got = "refused"
		}
		if want = strings.TrimSpace(want); got != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", input, got, err, want)
		}
	}
}

func TestMembersSayWhereAndHowTheyAreWritten(t *testing.T) {
	const other = "export interface P {\r\n  /**\r\n   * One.\r\n   *\r\n   *   Two.\r\n   */\r\n  // aside\r\n  'a-b'?: 1 | 2\r\n  f(x: 1): void\r\n}"
	s := sample(`import {P} from './p'; defineProps<P & {/** Own. */ c, /* plain */ 'a-b': 3}>() ## p.ts: ` + other)
	source, _ := s.split()
	_, members, err := s.resolve(t)
	var got []string
	for _, m := range members {
		in := map[string]string{"": source, "p.ts": other}[m.File]
		got = append(got, fmt.Sprintf("%s %s %q %q", m.File, m.NameRange.In(in), m.Type, m.Doc))
	}
	want := []string{`p.ts 'a-b' "(1 | 2) & 3" "One.\n\n  Two."`, `p.ts f "(x: 1): void" ""`, ` c "" "Own."`}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestErrorsPointIntoTheComponent(t *testing.T) {
	const imports = "import {P} from './p'; defineProps<{a: 1} & P>()"
	for _, test := range []struct {
		sample      sample
		at, message string
		uninstalled bool
	}{
		{imports, "'./p'", "no such file", false},
		{imports + " ## p.ts: export type Q = 1", "'./p'", "exports no type P", false},
		{imports + " ## p.ts: ⏎let = =", "'./p'", "p.ts:2:", false},
		{imports + " ## p.ts: export * from 'gone'", "'./p'", "p.ts:1:15: the types of 'gone'", true},
		{imports + " ## p.ts: export {P} from './q' ## q.ts: export {P} from './p'", "'./p'", "cycle", false},
		{imports + " ## p.ts: export * from './q' ## q.ts: export * from './p'", "'./p'", "exports no type P", false},
		{imports + " ## p.ts: import {Q} from './q'; export interface P extends Q {} ## q.ts: import {P} from './p'; export type Q = P", "'./p'", "cycle", false},
		{"import {P} from 'p'; defineProps<{a: 1} & P>()", "'p'", "no such file or package", true},
		{"import * as N from './p'; defineProps<{a: 1} & N.P>() ## p.ts: export type P = {}", "'./p'", "import * as N", false},
		{"type A = A; defineProps<{a: 1} & A>()", "A", "cycle", false},
		{"defineProps<Pick<{a: 1}, 'a' | keyof X>>()", "keyof X", "cannot list the keys", false},
	} {
		source, _ := test.sample.split()
		_, members, err := test.sample.resolve(t)
		var e *Error
		if !errors.As(err, &e) || e.In(source) != test.at || !strings.Contains(e.Message, test.message) || e.Uninstalled != test.uninstalled {
			t.Errorf("%s: got %#v", test.sample, err)
		}
		if len(members) != 1 {
			t.Errorf("%s: got %v, want the member that can be found", test.sample, members)
		}
	}
}

func TestWhatVueMissesIsWarnedOf(t *testing.T) {
	for s, at := range map[sample]string{
		"interface B {b: 1} interface A {} interface A extends B {} defineProps<A>()":                "B",
		"import {E} from './e'; defineEmits<E>() ## e.ts: type N = 'a'; export type E = (e: N) => 1": "'./e'",
	} {
		source, _ := s.split()
		r, _, err := s.resolve(t)
		if warnings, _ := r.Warnings(); err != nil || len(warnings) != 1 || warnings[0].In(source) != at {
			t.Errorf("%s: got %v, %v", s, warnings, err)
		}
	}
}

// ladder repeats a declaration, with # for its number and @ for the next.
func ladder(rung string, count int) string {
	var b strings.Builder
	for i := range count {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(rung) + "\n")
	}
	return b.String()
}

func TestTypesThatDouble(t *testing.T) {
	for s, want := range map[string]string{
		ladder("type T# = T@ | T@", 200) + "type T200 = string; defineProps<{a: T0}>()":                                   "a:String",
		ladder("type T# = T@ & T@", 200) + "type T200 = {a: 1}; defineProps<T0>()":                                        "a:Number",
		ladder("type T#<X> = T@<X> | T@<X>", 200) + "type T200<X> = {a: X}; defineProps<T0<1>>()":                         "a:Number",
		ladder("type T# = T@ | T@", 200) + "type T200 = 'a'; defineProps<{[K in T0]: 1}>()":                               "a:Number",
		"type O = {" + ladder("k#: O['k@'] | O['k@']", 200) + "k200: 1}; defineProps<{a: O['k0']}>()":                     "a:Number",
		ladder("interface T# extends T@, T@ {}", 200) + "type T200 = (e: 'a') => 1; defineEmits<T0>()":                    "@a",
		ladder("type T# = T@ | T@", 200) + "type T200 = 'a'; defineEmits<(e: T0) => 1>()":                                 "@a",
		ladder("type T#<X> = T@<X[]> | T@<[X]>", 200) + "defineProps<{a: T0<1>}>()":                                       "limit",
		ladder("type T# = `${T@}${T@}`", 200) + "type T200 = 'a' | 'b'; defineProps<{[K in T0]: 1}>()":                    "limit",
		ladder("type T# = `${T@}${T@}`", 200) + "type T200 = 'a'; defineProps<{[K in T0]: 1}>()":                          "limit",
		ladder("type T# = T@ | U@; type U# = T@ & U@", 200) + "type T200 = {a: 1}; type U200 = {a: 2}; defineProps<T0>()": "limit",
		ladder("type T# = T@", 20_000) + "defineProps<T0>()":                                                              "limit",
		"defineEmits<(e: " + ladder("| 'a#'", 5000) + ") => 1>()":                                                         "limit",
		"type T<X> = T<X[]>; defineProps<T<1>>()":                                                                         "limit",
	} {
		_, members, err := sample(s).resolve(t)
		got := asCompiled(members, want[0] == '@')
		if errors.Is(err, tree.ErrLimit) {
			got += "limit"
		}
		if got != want {
			t.Errorf("%.60s: got %q, %v, want %q", s, got, err, want)
		}
	}
}
