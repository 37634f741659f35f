<script lang="ts">
import Counter from './Counter.vue'

export default {
  components: { MyCounter: Counter },
  props: { size: { type: Number, required: true } },
  data: () => ({ title: '' }),
  methods: { grow() { return this.weight } }, // TS2339
}
</script>

<template>
  {{ size.toFixed() + title.trim() }}
  <my-counter :start="title" /> <!-- TS2322 -->
</template>
