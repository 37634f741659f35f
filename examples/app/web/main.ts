import { createApp } from 'vue'
import { createRouter, createWebHistory } from 'vue-router'
import App from './App.vue'
import Counter from './Counter.vue'

const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/', component: Counter, props: { step: 2 } },
    { path: '/about', component: () => import('./About.vue') },
  ],
})

createApp(App).use(router).mount('#app')
