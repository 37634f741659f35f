<script setup lang="ts">
import { computed, ref } from 'vue'

const { step = 1 } = defineProps<{ step?: number }>()
const count = ref(0)
const ink = computed(() => (count.value > 0 ? 'green' : 'gray'))
</script>

<template>
  <p>
    <button @click="count += step">Add {{ step }}</button>
    <output>{{ count }}</output>
  </p>
</template>

<style scoped>
p {
  font-size: 24px;
}

output {
  margin-left: 8px;
  color: v-bind(ink);
}
</style>
