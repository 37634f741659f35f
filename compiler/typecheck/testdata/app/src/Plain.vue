<script setup>
import { ref } from 'vue'
import Counter from './Counter.vue'

defineProps({ note: String })
const n = ref(1)
</script>

<template>
  <Counter :start="n" @count-up="n = $event" v-slot="{ count }">{{ count.length }}</Counter> <!-- TS2339 -->
  {{ note.length }} <!-- TS18048 -->
</template>
