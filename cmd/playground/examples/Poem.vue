<script setup>
const 诗人 = '李白'
const 诗句 = ['床前明月光', '疑是地上霜', '举头望明月', '低头思故乡']
</script>

<template>
  <article lang="zh" title="静夜思">
    <h1>🌙 {{ 诗人 }}：静夜思</h1>
    <p v-for="句 in 诗句" :key="句">{{ 句 }} ✨</p>
  </article>
</template>
