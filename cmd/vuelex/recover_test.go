package main

import (
	"strings"
	"testing"
)

func TestRecover(t *testing.T) {
	const src = "<template>\n  <p class=\"a>{{ b }}</p>\n  <i id=\"c\"/>\n</template>\n<script setup>\nconst b = \"d\"\n</script>\n"
	for args, want := range map[string]string{
		"parse --recover":               `"damaged":true`,
		"parse --recover --format=tree": `damaged attribute class="a"`,
		"sfc --recover":                 `"content":"\nconst b = \"d\"\n"`,
		"refs --recover":                `"name":"b"`,
		"describe --recover":            `"name":"b"`,
		"compile":                       `"errors":[{"code":9,"name":"missing-quote",`,
		"check":                         "-:2:6: missing-quote: ",
		"check --syntax":                "\n1 error in",
	} {
		if got := runOn(src, append(strings.Fields(args), "--mode=sfc", "-")...); got.status != exitSyntax || !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v, want %s", args, got, want)
		}
	}
	if got := runOn(src, "parse", "--mode=sfc", "-"); strings.Contains(got.stdout, "missing-quote") {
		t.Errorf("without --recover, the errors are not Vue's: %s", got.stdout)
	}
	if got := runOn(src, "parse", "--recover", "--vue=2", "-"); got.status != exitTrouble || !strings.Contains(got.stderr, "is for Vue 3") {
		t.Errorf("got %+v", got)
	}
}

func TestATypingMistakeComesBeforeTheErrorsOfOtherBlocks(t *testing.T) {
	got := runOn("<script>\na b\n</script>\n<template>\n  <p>\n</template>", "check", "--mode=sfc", "-")
	if !strings.HasPrefix(got.stdout, "-:5:3: missing-end-tag") || !strings.Contains(got.stdout, "\n-:2:") {
		t.Errorf("got %s", got.stdout)
	}
}
