<script setup lang="ts" generic="Row, Rows extends Record<string, Row>">
import { h } from 'vue';defineProps<{ rows: Rows; show(row: Row): string }>()
defineSlots<{ default(): unknown }>()
</script>

<template><p v-for="(row, name) in rows">{{ name.trim() + show(row) + h('p') }}</p></template>
