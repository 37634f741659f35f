<script setup lang="ts">
import { computed } from 'vue'

interface Todo { id: number; title: string; done: boolean }

const { todos, accent = 'teal' } = defineProps<{
  /** Newest first. */
  todos: Todo[]
  accent?: string
}>()
const emit = defineEmits<{ open: [todo: Todo] }>()
const filter = defineModel<string>('filter', { default: '' })

const shown = computed(() => todos.filter(t => t.title.includes(filter.value)))
</script>

<template>
  <input v-model.trim="filter" placeholder="Filter">
  <ul class="todos">
    <li v-for="todo in shown" :key="todo.id" @click="emit('open', todo)">
      <slot name="item" :todo>{{ todo.title }}</slot>
    </li>
  </ul>
</template>

<style scoped>
.todos > li:hover { color: v-bind(accent); }
.todos :deep(a) { text-decoration: none; }
</style>
