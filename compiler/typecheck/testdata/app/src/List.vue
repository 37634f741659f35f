<script setup lang="ts" generic="T extends { id: number }">
import { computed, ref } from 'vue'

export interface Props<T> { items: T[] }
const props = defineProps<Props<T>>()
const emit = defineEmits<{ pick: [item: T] }>()
const first = computed(() => props.items[0]!), chosen = ref<T>()
</script>

<template>
  <li v-for="item in items" :key="item.id" @click="emit('pick', first), chosen = item"><slot :item /></li>
  {{ first.name }} <!-- TS2339 -->
</template>
