<template>
  <nav :class="$style.links">
    <RouterLink to="/">Counter</RouterLink>
    <RouterLink to="/about">About</RouterLink>
  </nav>
  <RouterView />
</template>

<style module>
.links {
  display: flex;
  gap: 16px;
}
</style>
