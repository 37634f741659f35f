package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// outcome is what a run of the command leaves.
type outcome struct {
	status         int
	stdout, stderr string
}

func runOn(stdin string, args ...string) outcome { return runApp(app{}, stdin, args...) }

func runApp(a app, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	a.stdin, a.stdout, a.stderr = strings.NewReader(stdin), &stdout, &stderr
	status := a.run(args)
	return outcome{status, stdout.String(), stderr.String()}
}

// folderOf writes files, given as names and texts in turn, to a new folder.
func folderOf(t *testing.T, files ...string) string {
	t.Helper()
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(folder, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestOutputAndStatus(t *testing.T) {
	for _, c := range []struct {
		args, stdin string
		status      int
		stdout      string // a part of it
	}{
		{"parse -", "<p>a</p>", 0, `{"file":"-","ast":{"type":0,`},
		{"parse -", "<p>", 1, `"errors":[{"code":24,"name":"missing-end-tag",`},
		{"parse --max-errors=1 -", "<p><b><i>", 1, `"omittedErrors":2}`},
		{"parse --format tree -", "<My :a=b>\n c {{d}}</My>", 0,
			"-\n  component <My>  1:1\n    directive :a=\"b\"  1:5\n    text \" c \"  1:10\n    interpolation \"d\"  2:4\n"},
		{"parse --format=tree --whitespace=preserve -", "a  b", 0, `text "a  b"`},
		{"parse --format=tree --comments=false -", "a<!--c-->b", 0, `text "ab"`},
		{"parse --format=tree --mode=base -", "<br>a</br>", 0, "    text"},
		{"parse --format=tree --mode=sfc -", "<docs><b></docs>", 0, `text "<b>"`},
		{"tokens -", "😀<b/>", 0, `"start":2,"end":4,"text":"<b"}`},
		{"tokens --format text -", "<b>", 1, `TagClose ">"  1:3`},
		{"print --comments=false -", "<a  b = c><!--d--></x>\x1b", 1, "<a  b = c><!--d--></x>\x1b"},
		{"print --json -", "a\r\n", 0, `{"file":"-","text":"a\r\n"}` + "\n"},
		{"sfc -", "<template/><style scoped module=m lang>v-bind(a) v-bind('a')</style>", 0,
			`"attrs":{"scoped":true,"module":"m","lang":true},"scoped":true,"module":"m"}],"customBlocks":[],"cssVars":["a"],"slotted":false},"errors":[]}`},
		{"sfc -", "", 1, `"errors":[{"name":"no-template-or-script",`},
		{"check -", "<p/>", 0, "no errors in 1 file\n"},
		{"check -", "<p a a></p></b>", 1, "\n2 errors in 1 of 1 file\n"},
		{"check --format json -", "<p/>", 0, `{"file":"-","errors":[],"warnings":[],"unchecked":[]}` + "\n"},
		{"check --format github -", "\n <p>", 1, "::error file=-,line=2,col=2,endColumn=4,title=missing-end-tag::"},
		{"check --format json -", "{{ a b }}", 1, `"loc":{"start":{"offset":5,`},
		{"parse --expressions -", "{{ a b }}", 1, `"loc":{"start":{"offset":3,"line":1,"column":4},"end":{"offset":6,"line":1,"column":7}}}]}` + "\n"},
		{"parse --format tree -", "\uFEFF<p/>", 0, "element <p>  1:1\n"},
		{"help check", "", 0, "Examples:"},
		{"help", "", 0, "Available Commands:"},
		{"--version", "", 0, "vuelex version "},
		{"check --help", "", 0, "Examples:"},
	} {
		got := runOn(c.stdin, strings.Fields(c.args)...)
		if got.status != c.status || !strings.Contains(got.stdout, c.stdout) || got.stderr != "" {
			t.Errorf("%s on %q: got %+v, want status %d and %q", c.args, c.stdin, got, c.status, c.stdout)
		}
	}
	if got := runOn("[[a]]{{b}}", "parse", "--format=tree", "--delimiters", "[[ ]]", "-"); !strings.Contains(got.stdout, `interpolation "a"`) {
		t.Errorf("--delimiters: got %+v", got)
	}
}

func TestUsageErrorsNameTheCause(t *testing.T) {
	for args, want := range map[string]string{
		"check":                     "needs a file",
		"help chekc":                "Did you mean",
		"diagram App.vue":           "reads no files",
		"chekc x":                   "Did you mean",
		"parse --vue 4 -":           "want one of 3|2",
		"parse --delimiters=[[ -":   "two delimiters",
		"check --format tree -":     "text|json|github",
		"check --max-depth 0 -":     "above 0",
		"check --max-memory=lots -": "512MiB",
		"check --comments=maybe -":  "true or false",
		"check --\x1b[31m -":        `\x1b`,
	} {
		if got := runOn("", strings.Fields(args)...); got.status != exitTrouble || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v, want %q", args, got, want)
		}
	}
}

func TestWhatIsNotCheckedIsNotCalledClean(t *testing.T) {
	folder := folderOf(t, "a.TS", "let (( = 1", "b.scss", "}")
	for _, c := range []struct {
		args   []string
		status int
		stderr string
	}{
		{[]string{"check", folder}, 2, "nothing to read"},
		{[]string{"parse", folder}, 2, "nothing to read"},
		{[]string{"check", filepath.Join(folder, "a.TS")}, 2, "a .TS file is neither"},
		{[]string{"check", "--vue=2", filepath.Join(folder, "b.scss")}, 2, "a .scss file is neither"},
		{[]string{"check", "--mode=html", filepath.Join(folder, "a.TS")}, 0, ""},
	} {
		got := runOn("", c.args...)
		if got.status != c.status || !strings.Contains(got.stderr, c.stderr) || strings.HasPrefix(got.stdout, "no errors") != (c.status == 0) {
			t.Errorf("%q: got %+v", c.args, got)
		}
	}
}

func TestOneBadFileStopsNoOther(t *testing.T) {
	folder := folderOf(t,
		"a-latin1.vue", "<template>\ncaf\xe9</template>",
		"b-deep.vue", "<template><a><a><a></a></a></a></template>",
		"c-large.vue", strings.Repeat(" ", 101),
		"d-utf16.vue", "\xff\xfe<\x00",
		"e-good.VUE", "<template/>")
	for _, command := range []string{"parse", "sfc", "tokens", "print --json", "check --format=json"} {
		got := runOn("", append(strings.Fields(command), "--max-bytes=100", "--max-depth=3", filepath.Join(folder, "absent.vue"), folder)...)
		complaints := `(?s)absent.vue: .*a-latin1.vue: not UTF-8: line 2 .*0xE9.*b-deep.vue: limit .*c-large.vue: limit .*d-utf16.vue: .*UTF-16`
		var result struct{ File string }
		if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || filepath.Base(result.File) != "e-good.VUE" ||
			got.status != exitTrouble || !regexp.MustCompile(complaints).MatchString(got.stderr) {
			t.Errorf("%s: got %+v", command, got)
		}
	}
}

func TestFindingsDoNotDependOnHowAFileIsSaved(t *testing.T) {
	const clean = "<template a a>\n  <ul>\n    <li title=\"text\">text\n  </ul>\n</template>\n<script>a</script>\n<script>b</script>\n"
	const want = "1:13: duplicate-attribute 3:5: missing-end-tag 7:1: duplicate-block"
	for name, src := range map[string]string{
		"clean.vue":  clean,
		"crlf.vue":   strings.ReplaceAll(clean, "\n", "\r\n"),
		"bom.vue":    "\uFEFF" + clean,
		"tabs.vue":   strings.ReplaceAll(clean, " ", "\t"),
		"按钮 é.vue":   strings.ReplaceAll(clean, "text", "名😀é"),
		"ALL-OF.VUE": "\uFEFF" + strings.NewReplacer("\n", "\r\n", " ", "\t", "text", "名😀é").Replace(clean),
	} {
		got := runOn("", "check", folderOf(t, name, src))
		var findings []string
		for _, match := range regexp.MustCompile(regexp.QuoteMeta(name)+`:(\d+:\d+: [a-z-]+)`).FindAllStringSubmatch(got.stdout, -1) {
			findings = append(findings, match[1])
		}
		if strings.Join(findings, " ") != want || strings.ContainsAny(got.stdout, "\r\t\uFEFF") || strings.Contains(got.stdout, `\`+"r\n") {
			t.Errorf("%s: got %s", name, got.stdout)
		}
	}
	if plain, marked := runOn("<p>", "check", "--format=json", "-"), runOn("\uFEFF<p>", "check", "--format=json", "-"); plain != marked {
		t.Errorf("a byte order mark turns %v into %v", plain, marked)
	}
}

func TestATerminalGetsNoControlCharacters(t *testing.T) {
	const src = "<a\x1b[2J \x07=\u009b>\x1b]0;t\x07\r{{\x08}}<!--\x1b\u202e##[error]-->"
	for _, command := range []string{"parse", "parse --format=json", "tokens", "print", "check", "check --format=github", "sfc"} {
		got := runApp(app{terminal: true}, src, append(strings.Fields(command), "-")...)
		if got.stdout == "" || strings.ContainsAny(got.stdout+got.stderr, "\x1b\x07\x08\r\u009b\u202e") || strings.Contains(got.stdout, "##[") {
			t.Errorf("%s: got %q", command, got.stdout)
		}
	}
}

func TestDeepTreesAreShownInLinearSpace(t *testing.T) {
	src := strings.Repeat("<b>", 9999) + strings.Repeat("</b>", 9999)
	if got := runOn(src, "parse", "--format=tree", "-"); len(got.stdout) > 20*len(src) || !strings.Contains(got.stdout, "[9998] element <b>") {
		t.Errorf("got %d bytes for %d", len(got.stdout), len(src))
	}
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestWriteErrors(t *testing.T) {
	for err, want := range map[error]string{syscall.EPIPE: "", io.ErrShortWrite: "vuelex: short write\n"} {
		for _, args := range []string{"parse -", "--help", "help check", "--version", "diagram"} {
			var stderr strings.Builder
			a := app{stdin: strings.NewReader(strings.Repeat("<b/>", 10000)), stdout: failingWriter{err}, stderr: &stderr}
			if status := a.run(strings.Fields(args)); stderr.String() != want || (status == exitTrouble) != (want != "") {
				t.Errorf("%s, %v: got status %d and %q", args, err, status, stderr.String())
			}
		}
	}
}
