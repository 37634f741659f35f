package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// longComponent has 500 lines: 150 of script, 290 of template and 60 of styles.
func longComponent() string {
	repeat := func(n int, lines string) (text string) {
		for i := range n {
			text += strings.ReplaceAll(lines, "№", strconv.Itoa(i))
		}
		return text
	}
	return `<script setup lang="ts">
import { computed, ref } from 'vue'
import ItemCard from './ItemCard.vue'
defineProps<{ title: string; items: { id: number; name: string }[] }>()
` + repeat(29, `const query№ = ref('')
const open№ = computed(() => query№.value.trim().length > №)
function pick№(id: number) {
  query№.value = String(id)
}
`) + "</script>\n<template>\n" + repeat(32, `  <section v-if="open1" class="group group-№" :class="{ busy: open2 }">
    <h2>{{ title }}, part №</h2>
    <input v-model.trim="query3" type="search" placeholder="Search">
    <ul>
      <li v-for="item in items" :key="item.id" @click.stop="pick4(item.id)">
        <ItemCard :item="item" compact>{{ item.name.toUpperCase() }}</ItemCard>
      </li>
    </ul>
  </section>
`) + "</template>\n<style scoped>\n" + repeat(14, `.group-№ > ul li:hover {
  margin: 0 0 №px;
  color: #42b883;
}
`) + ".busy { opacity: 0.5 }\n.group { padding: 1em }\n</style>\n"
}

func TestLongComponentHas500Lines(t *testing.T) {
	if lines := strings.Count(longComponent(), "\n"); lines != 500 {
		t.Errorf("it has %d", lines)
	}
}

// BenchmarkKeyPress types into a component of 500 lines. It times each key from its
// event to the end of the frame in which the compiled code and the stepper are both new.
func BenchmarkKeyPress(b *testing.B) {
	v := open(b)
	v.release()
	v.settle()
	v.Click("#code-tab")
	v.enter(longComponent())
	v.ExpectText("#status", "No errors")
	v.Eval(`(area => area.setSelectionRange(area.value.indexOf(", part 16"), area.value.indexOf(", part 16")))(find("#source textarea"))`)
	b.Run("500 lines", func(b *testing.B) {
		var times []float64
		for range b.N {
			v.Eval(`void (window.elapsed = new Promise(done => addEventListener("keydown", key => {
				const observer = new MutationObserver(() => {
					if (document.body.ariaBusy === "true") return
					observer.disconnect()
					requestAnimationFrame(() => setTimeout(() => done(performance.now() - key.timeStamp)))
				})
				observer.observe(document.body, {attributeFilter: ["aria-busy"]})
			}, {once: true})))`)
			v.Press(input.KeyQ)
			var elapsed float64
			if _, err := fmt.Sscan(v.Eval("window.elapsed"), &elapsed); err != nil {
				b.Fatal(err)
			}
			times = append(times, elapsed)
		}
		v.expectCode(strings.Repeat("q", b.N) + ", part 16")
		slices.Sort(times)
		b.ReportMetric(0, "ns/op") // which would count the driver's time too
		b.ReportMetric(times[len(times)/2], "median-ms")
		b.ReportMetric(times[len(times)*95/100], "p95-ms")
		b.ReportMetric(times[len(times)-1], "worst-ms")
	})
}
