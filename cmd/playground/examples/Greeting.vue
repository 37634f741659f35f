<script setup>
import { ref } from 'vue'

defineProps({ name: { type: String, required: true } })
const count = ref(0)
</script>

<template>
  <section class="greeting">
    <h1>Hello, {{ name }}!</h1>
    <button @click.prevent="count++">Wave</button>
    <p v-if="count">You have waved {{ count }} times.</p>
  </section>
</template>

<style scoped>
.greeting h1 { color: #42b883; }
</style>
