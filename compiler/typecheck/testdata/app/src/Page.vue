<script setup lang="ts">
import { computed, defineComponent, ref, useCssModule, useTemplateRef, type Directive } from 'vue'
import Counter from './Counter.vue'
import List from './List.vue'

const user = ref<{ name: string }>(), total = computed(() => 1), text = ref('')
const books = [{ id: 1, title: 'a' }]
const vSize: Directive<HTMLElement, number> = {}
const Picker = defineComponent(<T>(props: { value: T; show: (value: T) => string }) => () => props.show(props.value))
const field = useTemplateRef('field'), counter = useTemplateRef('counter')
field.value?.select(), counter.value?.reset()
field.value?.href // TS2339
useCssModule('missing') // TS2339
</script>

<template>
  <input ref="field" v-model="text" @input="text = $event.type" />
  {{ user.name }} <!-- TS18048 -->
  <p v-if="user" @click="text = user.name">{{ user.name }}</p>
  <p v-else>{{ user.name }}</p> <!-- TS18048 -->
  <p v-if="user" @click="() => user.name" /> <!-- TS18048 -->
  <p @click="total = 2" /> <!-- TS2540 -->
  <p :id="total &amp;&amp; total" /> <!-- TS2322 -->
  <p v-for="({ title }, i) in books">{{ title.length + i }} {{ i.length }}</p> <!-- TS2339 -->
  {{ "😀" + missing }} <!-- TS2339 -->
  <Counter ref="counter" :start="1" v-model="text" @count-up="by => { by.toFixed(); }" v-slot="{ count }">{{ count.toFixed() }}</Counter>
  <Counter /> <!-- TS2345 -->
  <counter :start="1" :label-text="1" /> <!-- TS2322 -->
  <Counter :start="1" v-model="total" /> <!-- TS2322 -->
  <Counter :start="1" @count-up="text = $event" /> <!-- TS2322 -->
  <List :items="books" @pick="book => book.title" v-slot="{ item }">{{ item.title }}</List>
  <List :items="books" v-slot="{ item }">{{ item.author }}</List> <!-- TS2339 -->
  <Picker :value="1" :show="n => n.toFixed()" />
  <Transition :name="1" /> <!-- TS2322 -->
  <p v-size="text" /> <!-- TS2322 -->
  <p :class="$style.box" />
  <!-- @vue-ignore -->
  <p :id="1" />
  <!-- @vue-skip -->
  <p>{{ missing }}</p>
  <!-- @vue-expect-error -->
  <Counter />
  <!-- @vue-expect-error --> <!-- TS2578 -->
  <Picker :value="1" :show="n => n.toFixed()" />
  <!-- @vue-generic {{ id: 2 }} -->
  <List :items="books" /> <!-- TS2322 -->
</template>

<style module>
.box { width: v-bind('total.width') } /* TS2339 */
</style>
