<!-- @strictTemplates true -->
<script setup lang="ts">
import Counter from './Counter.vue'
import Dynamic from './Dynamic.vue'
import Wrapper from './Wrapper.vue'

let wide = true
</script>

<template>
  <Counter :start="1" class="a" aria-label="b" />
  <Counter :start="1" size="2" /> <!-- TS2353 -->
  <Counter :start="1" @close="() => {}" /> <!-- TS2353 -->
  <Wrapper v-model:wide="wide" /> <!-- TS2353 -->
  <Dynamic size="2" /> <!-- TS2353 -->
  <Unknown /> <!-- TS2339 -->
  <p v-unknown /> <!-- TS2339 -->
  <Wrapper href="/" />
  <Wrapper :href="1" /> <!-- TS2322 -->
</template>
