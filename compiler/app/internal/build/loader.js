// The part of import() that a bundle needs: a chunk's style sheets apply before its code runs.
// @ts-check

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map()

/**
 * @param {string} rel
 * @param {string} href
 */
function link(rel, href) {
  const element = document.createElement('link')
  const meta = /** @type {HTMLElement | null} */ (document.querySelector('meta[property=csp-nonce]'))
  element.rel = rel
  element.href = href
  if (meta) element.nonce = meta.nonce
  return document.head.appendChild(element)
}

/** @param {string} address */
function loadSheet(address) {
  const { href } = new URL(address, document.baseURI)
  if (!sheets.has(href)) {
    sheets.set(href, new Promise((resolve, reject) => {
      for (const other of document.querySelectorAll('link')) {
        if (other.rel === 'stylesheet' && !other.media && other.href === href) return resolve(other)
      }
      const element = link('stylesheet', href)
      element.onload = resolve
      element.onerror = () => {
        sheets.delete(href)
        element.remove()
        reject(new Error('Unable to preload CSS for ' + href))
      }
    }))
  }
  return sheets.get(href)
}

/**
 * Applications listen for Vite's event, to reload after a deployment has removed a chunk.
 * @param {unknown} payload
 */
function report(payload) {
  if (dispatchEvent(Object.assign(new Event('vite:preloadError', { cancelable: true }), { payload }))) throw payload
}

/**
 * @param {() => Promise<{ default: object }>} start imports the chunk, whose default export has the module's exports
 * @param {string} [chunk] its address, if it has to wait for sheets
 * @param {string[]} addresses
 */
export function load(start, chunk, ...addresses) {
  if (chunk) link('modulepreload', chunk)
  return Promise.all(addresses.map(loadSheet)).catch(report).then(start)
    .then(module => Object.defineProperty(module.default, Symbol.toStringTag, { value: 'Module' }), report)
}
