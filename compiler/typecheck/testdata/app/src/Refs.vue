<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import List from './List.vue'

const frame = useTemplateRef('frame')
const list = useTemplateRef('list')
const rows = computed(() => [{ id: frame.value?.clientWidth ?? 0 }])
frame.value?.href // TS2339
</script>

<template>
  <div ref="frame"><List v-if="frame" ref="list" :items="rows" v-slot="{ item }"><slot :item :frame /></List></div>
</template>
