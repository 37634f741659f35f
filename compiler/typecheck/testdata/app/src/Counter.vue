<script setup lang="ts">
withDefaults(defineProps<{ start: number; labelText?: string }>(), { labelText: 'n' })
defineEmits<{ 'count-up': [by: number] }>()
defineModel<string>()
defineSlots<{ default(props: { count: number }): unknown }>()
defineExpose({ reset: () => 0 })
</script>

<template>
  <slot :count="start" />{{ labelText.length }}
  <slot :count="labelText" /> <!-- TS2322 -->
  <slot name="other" /> <!-- TS2339 -->
  <p @click="$emit('count-up', 'x')" /> <!-- TS2769 -->
</template>
