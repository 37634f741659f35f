package script_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/edit"
)

func renamed(t *testing.T, src, to string) (string, error) {
	t.Helper()
	links := linked(t, src)
	ed := edit.New(links.Component.Blocks.Root, tree.Options{})
	refusal := links.RenameProp(ed, "far", to)
	text, err := ed.Apply()
	if err != nil || refusal != nil && text != src {
		t.Fatalf("%s: got %s, %v after %v", src, text, err, refusal)
	}
	return text, refusal
}

func TestRenameProp(t *testing.T) {
	for src, want := range map[string]string{
		withSetup("defineProps({ far })", `<p :far :a="{ far }"/>`):                                   withSetup("defineProps({ near: far })", `<p :far="near" :a="{ far: near }"/>`),
		withSetup("const { far = 1 } = defineProps(['far']); far", "{{ far }}"):                       withSetup("const { near: far = 1 } = defineProps(['near']); far", "{{ far }}"),
		withSetup("interface R { far: 1 } interface P { 'far': R } defineProps<P>()", "{{ far }}"):    withSetup("interface R { far: 1 } interface P { 'near': R } defineProps<P>()", "{{ near }}"),
		withSetup("defineProps(['far'])", `<p v-for="far in far" :a="$props[&quot;far&quot;]+far"/>`): withSetup("defineProps(['near'])", `<p v-for="far in near" :a="$props[&quot;near&quot;]+far"/>`),
		withOptions("props: ['far'], watch: { 'far.a'() { this.far } }", "<slot :name='far'/>"):       withOptions("props: ['near'], watch: { 'near.a'() { this.near } }", "<slot :name='near'/>"),
	} {
		if got, err := renamed(t, src, "near"); got != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", src, got, err, want)
		}
	}
}

func TestRenamePropRefuses(t *testing.T) {
	const declared = "const p = defineProps(['far']);"
	for _, c := range []struct{ src, to, why string }{
		{withSetup("", ""), "near", "no such prop"},
		{withSetup("import {P} from './p'; defineProps<P>()", ""), "near", "p.ts"},
		{withSetup("defineModel('far')", ""), "near", "model"},
		{withSetup(declared+"defineEmits(['update:far'])", ""), "near", "model"},
		{withSetup(declared, ""), "a-b", "no name"},
		{withSetup(declared, ""), "a,b", "no name"},
		{withSetup(declared, ""), "class", "no name"},
		{withSetup(declared, ""), "", "no name"},
		{withSetup(declared, ""), "Date", "no name"},
		{withSetup(declared, ""), "p", "already"},
		{withSetup(declared, `<p v-for="near in far"/>`), "near", "already"},
		{withSetup(declared, `{{ near }}`), "near", "already"},
		{withSetup(declared, `{{ far + }}`), "near", "cannot be read"},
		{inSetup(declared) + `<template lang="pug">p {{ far }}</template>`, "near", "cannot be read"},
		{withSetup(declared+"\nuse(p)", ""), "near", "the code at 2:5"},
		{withOptions("props: ['far'], mixins: [m]", ""), "near", "cannot be followed"},
		{withSetup("type P = { far: 1 }; defineProps<Pick<P, 'far'>>()", ""), "near", "string in a type"},
		{withSetup("type A = { far: 1 }; defineProps<A | { far: 2 }>()", ""), "near", "twice"},
		{withSetup("export interface P { far: 1 } defineProps<P>()", ""), "near", "exported"},
	} {
		if _, err := renamed(t, c.src, c.to); !errors.Is(err, edit.ErrRefused) || !strings.Contains(err.Error(), c.why) {
			t.Errorf("%s to %q: got %v, want a refusal with %q", c.src, c.to, err, c.why)
		}
	}
}
