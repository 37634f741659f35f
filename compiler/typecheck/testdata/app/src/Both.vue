<script lang="ts">
export const limit = 1
const label = 'outer'
console.log(inner) // TS2304
</script>

<script setup lang="ts">
const inner = limit + 1, label = 2
</script>

<template>{{ inner + limit + label.toFixed() }}</template>
