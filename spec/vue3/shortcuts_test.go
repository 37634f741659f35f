package vue3

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestShortcutsChangeNoToken(t *testing.T) {
	plain, err := withoutYields(grammar()).Compile()
	if err != nil {
		t.Fatal(err)
	}
	fast, err := New().Compile()
	if err != nil {
		t.Fatal(err)
	}
	pieces := strings.Split(`<a|<template|<textarea|<tem|</a|</|>|/>|/| |:|=|"|v-|v-pre|b|.|[|]|{{|}}`, "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		src := ""
		for range random.IntN(12) {
			src += pieces[random.IntN(len(pieces))]
		}
		want, wantErrors := plain.Scan(src)
		got, gotErrors := fast.Scan(src)
		if !slices.Equal(got, want) || !slices.Equal(gotErrors, wantErrors) {
			t.Fatalf("%q: got %v %v, want %v %v", src, got, gotErrors, want, wantErrors)
		}
	}
}
