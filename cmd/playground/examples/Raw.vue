<template>
  <!-- The open elements decide how text is read. Watch the flags as you step. -->
  <textarea><b>no tag</b> but {{ live }}</textarea>
  <p v-pre>{{ not code }}</p>
  <svg viewBox="0 0 8 8">
    <title><tspan>a tag again</tspan></title>
    <![CDATA[ a < b ]]>
  </svg>
</template>
