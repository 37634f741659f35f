// The browser's part of the server for development: the registry of modules, the styles, and the overlay.
// @ts-check

/**
 * @typedef {{ name: string, code: string, templateOnly: boolean }} Replacement
 * @typedef {{ build: string, roots: Record<string, string[]>, sheets: Record<string, string>, lazy: Record<string, { root: string, url: string }> }} State
 * @typedef {{ errors?: string, reload?: boolean, roots?: State['roots'], sheets?: State['sheets'], scripts?: Replacement[] }} Message
 */

/** @type {State | undefined} */
let state
/** @type {Set<string>} the roots that the page has loaded, in order */
const entered = new Set()
/** @type {Map<string, HTMLStyleElement>} */
const styles = new Map()
/** @type {Map<string, any>} the exports of each module that has run */
const modules = new Map()
/** @type {Map<string, Replacement[]>} for modules that a lazy chunk is yet to bring, as they were */
const pending = new Map()
/** @type {string | undefined} */
let replacing
/** An error may have left the page half made, which no replacement mends. */
let hasFailed = false
addEventListener('error', event => { hasFailed ||= event.error != null })

/** @returns {any} */
const vue = () => /** @type {any} */ (globalThis).__VUE_HMR_RUNTIME__

function applyStyles() {
  const wanted = new Set([...entered].flatMap(root => state?.roots[root] ?? []))
  for (const [name, element] of styles) {
    if (!wanted.has(name)) element.remove(), styles.delete(name)
  }
  /** @type {HTMLStyleElement | undefined} */
  let previous
  for (const name of wanted) {
    let element = styles.get(name)
    if (!element) {
      styles.set(name, element = document.createElement('style'))
      element.dataset.vuelex = name
      element.textContent = state?.sheets[name] ?? ''
    }
    if (previous && previous.nextSibling !== element) previous.after(element)
    else if (!element.isConnected) document.head.append(element)
    previous = element
  }
}

/** @param {Replacement} replacement */
function replace(replacement) {
  const { name, code, templateOnly } = replacement
  if (hasFailed) return location.reload()
  if (!modules.has(name)) {
    const earlier = templateOnly ? pending.get(name)?.filter(other => !other.templateOnly) : []
    pending.set(name, [...earlier ?? [], replacement])
    return
  }
  try {
    replacing = name
    ;(0, eval)(code)
  } catch {
    location.reload() // where the error comes again, if it is the application's
  } finally {
    replacing = undefined
  }
}

/** @param {string} errors */
function showErrors(errors) {
  document.getElementById('vuelex-errors')?.remove()
  if (!errors) return
  const overlay = document.createElement('pre')
  overlay.id = 'vuelex-errors'
  overlay.textContent = errors
  overlay.style.cssText = 'position:fixed;inset:0;z-index:2147483647;margin:0;padding:2em;overflow:auto;color:#eee;background:#181818;font:14px/1.5 monospace'
  document.documentElement.append(overlay)
}

/** @param {Message} message */
function receive(message) {
  if (message.reload) return location.reload()
  showErrors(message.errors ?? '')
  if (!state) return
  for (const [name, css] of Object.entries(message.sheets ?? {})) {
    state.sheets[name] = css
    const element = styles.get(name)
    if (element) element.textContent = css
  }
  if (message.roots) state.roots = message.roots, applyStyles()
  message.scripts?.forEach(replace)
}

/**
 * A page that has lost the server reloads once that is back.
 * @param {string} build
 * @param {boolean} again
 */
function connect(build, again) {
  const socket = new WebSocket(new URL('updates?build=' + build, import.meta.url).href.replace('http', 'ws'))
  socket.onopen = () => again && location.reload()
  socket.onmessage = event => receive(JSON.parse(event.data))
  socket.onclose = () => setTimeout(connect, 1000, build, true)
}

/**
 * @param {State} first
 * @param {string} root
 */
export function start(first, root) {
  if (!state) connect((state = first).build, false)
  entered.add(root)
  applyStyles()
}

Object.assign(globalThis, {
  __vuelex_hot: {
    /**
     * @param {string} name
     * @param {any} exports
     * @param {boolean} [isComponent]
     */
    define(name, exports, isComponent) {
      const options = isComponent && (exports.default.__vccOpts ?? exports.default)
      if (options) options.__hmrId = name
      if (name === replacing) return options ? vue().reload(name, exports.default) : modules.set(name, exports)
      if (modules.has(name)) {
        if (replacing && !name.startsWith('npm:')) throw new Error(name + ' would run twice')
        return
      }
      modules.set(name, exports)
      if (options) vue()?.createRecord(name, exports.default)
      const replacements = pending.get(name) ?? []
      pending.delete(name)
      if (!replacing) replacements.forEach(replace)
    },

    /** @param {string} name */
    get(name) {
      return Object.defineProperties({ __esModule: true }, Object.getOwnPropertyDescriptors(modules.get(name)))
    },

    /**
     * @param {string} name
     * @param {Function} render
     */
    rerender(name, render) { vue().rerender(name, render) },

    /** @param {string} key */
    async import(key) {
      const lazy = state?.lazy[key]
      if (!lazy) return new Promise(() => location.reload())
      entered.add(lazy.root)
      applyStyles()
      return Object.defineProperty((await import(lazy.url)).default, Symbol.toStringTag, { value: 'Module' })
    },
  },
})
