package main

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func inTemplate(markup string) string { return "<template><div>" + markup + "</div></template>" }

func TestAFileThatNeedsTooMuchMemoryStopsNoOther(t *testing.T) {
	var (
		sum      = inTemplate("{{" + strings.Repeat("a+", 100_000) + "a}}")
		tags     = inTemplate(strings.Repeat("<b/>", 50_000))
		inputs   = inTemplate(strings.Repeat("<input v-model=a :type=b>", 8000))
		oneTag   = inTemplate("<b" + strings.Repeat(" a", 100_000) + ">")
		bindings = "<style>" + strings.Repeat("v-bind(a)", 30_000) + "</style>"
	)
	for command, sources := range map[string][]string{
		"check --format=json": {sum, tags, oneTag}, "check --format=json --vue=2": {sum, tags, oneTag},
		"compile": {sum, tags}, "compile --vue=2": {inputs, tags}, "parse": {tags, oneTag}, "parse --vue=2": {tags, strings.Repeat("\n", 500_000)},
		"sfc": {tags, bindings}, "refs": {sum}, "describe": {sum}, "tokens": {oneTag}, "print --json": {tags},
	} {
		for _, source := range sources {
			folder := folderOf(t, "a.vue", "<template><p></template>", "b.vue", source, "c.vue", "<template><i></template>")
			got := runOn("", append(strings.Fields(command), "--max-memory=2MiB", folder)...)
			lines := strings.Split(strings.TrimSpace(got.stdout), "\n")
			if got.status != exitTrouble || !strings.Contains(got.stderr, "b.vue: limit exceeded") || !strings.Contains(got.stderr, "2 MiB allowed; --max-memory") ||
				len(lines) != 2 || !strings.Contains(lines[0], "a.vue") || !strings.Contains(lines[1], "c.vue") {
				t.Errorf("%s on %.30q: got status %d, %q and %.200q", command, source, got.status, got.stderr, got.stdout)
			}
		}
	}
}

func TestARefusalDependsOnTheFileAlone(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var files []string
	for i := range 16 { // sizes on both sides of the limit, in no order
		files = append(files, fmt.Sprintf("%02d.vue", i), inTemplate(strings.Repeat("<b/>", 1000*(1+i*7%16))))
	}
	for _, command := range []string{"compile --vue=2", "check --format=json"} {
		args := append(strings.Fields(command), "--max-memory=2MiB")
		var alone []bool
		for i := 0; i < len(files); i += 2 {
			alone = append(alone, runOn("", append(args, folderOf(t, files[i:i+2]...))...).status == exitTrouble)
		}
		for _, cores := range []int{1, 16} {
			runtime.GOMAXPROCS(cores)
			got := runOn("", append(args, folderOf(t, files...))...)
			for i, refused := range alone {
				if strings.Contains(got.stderr, files[2*i]) != refused || strings.Contains(got.stdout, files[2*i]) == refused {
					t.Errorf("%s on %d cores: %s is refused alone: %v, and not so among others", command, cores, files[2*i], refused)
				}
			}
			if got.stdout == "" || got.stderr == "" {
				t.Errorf("%s: the sizes do not straddle the limit", command)
			}
		}
	}
}

func TestDepthLimits(t *testing.T) {
	var declarations strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&declarations, "var a%d;", i)
	}
	for name, source := range map[string]string{
		"declarations in nested blocks": `<b @a="` + strings.Repeat("{", 300) + declarations.String() + strings.Repeat("}", 300) + `"/>`,
		"a flat list of comparisons":    `<b :a="[` + strings.Repeat("a<b,", 1001) + `]"/>`,
	} {
		if got := runOn(source, "check", "--syntax", "-"); got.status != exitClean {
			t.Errorf("%s: got %.200v", name, got)
		}
	}
	for flag, source := range map[string]string{
		"--max-expression-depth": "{{" + strings.Repeat("(", 300_000) + "}}",
		"--max-depth":            strings.Repeat("<b>", 100_001),
	} {
		if got := runOn(source, "check", flag+"=100000000", "-"); got.status != exitTrouble || !strings.Contains(got.stderr, "limit exceeded") {
			t.Errorf("%s: got %.200v", flag, got)
		}
	}
}
