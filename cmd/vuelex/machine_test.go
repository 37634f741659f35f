package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTraceShowsTheOpenElements(t *testing.T) {
	for _, c := range []struct{ args, stdin, want string }{
		{"trace -", "<div><p>a<br></div>", "<div>|<div> <p>|none"},
		{"trace -", "<svg><style><a></svg><style><a>", "<svg>|<svg> <style>|<svg> <style> <a>|none|<style>"},
		{"trace --mode=sfc -", "<template lang=pug><p></template>", "<template>|none"},
		{"trace --vue=2 -", "\uFEFF <div><p>a<dl></p></div>\r\n", "<div>|<div> <p>|<div> <dl>|none"},
		{"trace --vue=2 --mode=sfc -", "<style></style><template><b></b></template>", "<b>|none"},
	} {
		var stacks []string
		for _, match := range regexp.MustCompile(`open: (.*)`).FindAllStringSubmatch(runOn(c.stdin, strings.Fields(c.args)...).stdout, -1) {
			stacks = append(stacks, match[1])
		}
		if !slices.Equal(stacks, strings.Split(c.want, "|")) {
			t.Errorf("%s on %q: got %q, want %s", c.args, c.stdin, stacks, c.want)
		}
	}
}

func TestTraceAndDiagram(t *testing.T) {
	for _, c := range []struct {
		args, stdin string
		status      int
		output      string // a part of it
	}{
		{"trace -", "hello", 0, "On(Any) ×5"},
		{"trace -", "{{a", 1, `retract, Text "{{a", error: the input ends inside an interpolation`},
		{"trace -", "<b\x1B[2J>", 1, `open: <b\x1b[2J>`},
		{"trace -", strings.Repeat("<b>", 10), 1, "open: (2 more) <b>"},
		{"diagram", "", 0, "label=<<b>attributes</b>>"},
		{"trace --format html -", "<p>", 1, `"names":["p"]`},
		{"trace --format html --vue 2 -", "<p></p>", 0, `"chart":{"name":"vue2"`},
		{"trace --format html - .", "", 2, "takes one file"},
		{"trace --format html .", "", 2, "takes one file"},
		{"trace --format html -", strings.Repeat("a", 1<<20+1), 2, "limit"},
		{"diagram --vue 2 --format mermaid --group comments", "", 0, `["comments"]`},
		{"diagram --group none", "", 2, `vue3 has no group "none"; its groups are ["text" `},
		{"diagram --format svg", "", 2, "want one of dot|mermaid"},
	} {
		if got := runOn(c.stdin, strings.Fields(c.args)...); got.status != c.status || !strings.Contains(got.stdout+got.stderr, c.output) {
			t.Errorf("%s on %q: want status %d and %s; got %+v", c.args, c.stdin, c.status, c.output, got)
		}
	}
}

func TestTheManualShowsTodaysTrace(t *testing.T) {
	page, err := os.ReadFile("../../docs/machines.md")
	if err != nil {
		t.Fatal(err)
	}
	got := runOn("<p>Hi {{ name }}</p>", "trace", "-").stdout
	if !strings.Contains(strings.ReplaceAll(string(page), "\r\n", "\n"), "```text\n"+got+"```") {
		t.Errorf("docs/machines.md needs this trace:\n%s", got)
	}
}
