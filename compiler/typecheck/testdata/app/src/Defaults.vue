<script setup lang="ts">
const { step = 1, note } = defineProps<{ step?: number; note?: string }>()
defineModel<number>('count', { default: 0 })
defineSlots<{ default(...values: any[]): unknown }>()
</script>

<template>
  <p v-if="note">{{ [1].map(n => n + note.length) }}</p>
  <p @click="step = 2" /> <!-- TS2588 -->
  <p v-if="[]" /> <!-- TS2872 -->
  {{ this.step }} <!-- TS2532 -->
</template>
