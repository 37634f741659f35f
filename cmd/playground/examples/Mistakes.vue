<template>
  <!-- Open the tree, and switch Recover off to see what Vue builds. -->
  <div class="card>
    <h2>{{ title }</h2>
    <ul>
      <li v-for="item in items" :key="item">
        <span>{{ item }}
      </li>
    </ul>
  </div>
</template>
