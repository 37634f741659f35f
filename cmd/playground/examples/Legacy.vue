<template>
  <div class="cart">
    <h2><b>Your cart</b></h2>
    <ul v-if="items.length">
      <li v-for="item in items" :key="item.id" @click="$emit('pick', item)">
        {{ item.name }}: {{ item.price | currency('€') }}
      </li>
    </ul>
    <p v-else>It is empty.</p>
  </div>
</template>

<script>
export default {
  props: { items: { type: Array, required: true } },
  filters: { currency: (amount, sign) => sign + amount.toFixed(2) },
}
</script>
