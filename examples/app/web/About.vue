<script setup>
import { ref } from 'vue'

const hello = ref('')
fetch('/api/hello').then(async answer => (hello.value = await answer.text()))
</script>

<template>
  <p class="about">This route is a chunk of its own, and its style is Sass. <q>{{ hello }}</q></p>
</template>

<style lang="scss">
@use 'theme';

.about {
  padding: theme.$gap * 2;
  border-left: 4px solid theme.$accent;
}
</style>
