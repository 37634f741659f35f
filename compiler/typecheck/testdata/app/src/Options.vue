<script lang="ts">
import Counter from './Counter.vue'

export default {
  components: { MyCounter: Counter, 'other-counter': Counter },
  directives: { size: (element: Element, binding: { value: number }) => {} },
  props: { size: { type: Number, required: true } },
  data: () => ({ title: '' }),
  methods: { grow() { return this.weight } }, // TS2339
}
</script>

<template>
  {{ size.toFixed() + title.trim() }}
  <my-counter :start="title" /> <!-- TS2322 -->
  <other-counter /> <!-- TS2345 -->
  <p v-size="title" /> <!-- TS2322 -->
</template>
