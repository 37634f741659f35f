<template>
  <!-- The open elements decide how text is read. Watch the flags as you step. -->
  <textarea><b>no tag</b> but {{ live }}</textarea>
  <p v-pre>{{ not code }}</p>
  <svg viewBox="0 0 8 8">
    <title>Not raw in SVG</title>
    <![CDATA[ a < b ]]>
  </svg>
</template>
