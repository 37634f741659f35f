import type { Component } from 'vue'
import Counter from './Counter.vue'
import Defaults from './Defaults.vue'
import Table from './Table.vue'

export const generic: Component = Table
export const sum = new Counter().labelText.length + new Defaults().step + new Defaults().count
export const note = new Defaults().note.length // TS2532
