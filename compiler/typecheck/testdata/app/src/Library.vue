<!-- @vModelPropName { "range-field": "span" } -->
<script setup lang="ts">
import { defineComponent, ref } from 'vue'
import Defaults from './Defaults.vue'

declare const Rows: new <T>(props: { rows: T[]; frozen: string }) => { $props: typeof props; $slots: { default(props: { row: T }): unknown } }
const RangeField = defineComponent({ props: { span: Number } })
const editing = ref(''), rows = [{ name: '' }]
</script>

<template>
  <Rows :rows :frozen="editing" v-slot="{ row }"><p v-if="editing === row.name">{{ row.name }}</p></Rows>
  <Defaults v-slot="{ n }: { n: number }">{{ n.toFixed() }}</Defaults>
  <RangeField v-model="editing" /> <!-- TS2322 -->
</template>
