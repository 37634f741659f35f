<script setup lang="ts" generic="T extends { id: number; title: string }">
defineProps<{ todos: T[] }>()
</script>

<template>
  <ul class="todos">
    <!-- Newest first. -->
    <TodoItem v-for="todo in todos" :key="todo.id" @click.stop="$emit('open', todo)">
      {{ todo.title }} &hellip;
    </TodoItem>
  </ul>
</template>

<style scoped>
.todos { margin: 0 }
</style>
