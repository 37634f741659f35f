<template>
  <p class="about">This route is a chunk of its own, and its style is Sass.</p>
</template>

<style lang="scss">
@use 'theme';

.about {
  padding: theme.$gap * 2;
  border-left: 4px solid theme.$accent;
}
</style>
