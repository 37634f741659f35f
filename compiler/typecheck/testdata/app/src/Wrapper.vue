<!-- @fallthroughAttributes true -->
<script setup lang="ts">
defineProps<{ wide?: boolean }>()
</script>

<template><a /></template>
