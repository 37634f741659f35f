// Node's global names, and what the engine needs in JavaScript. Each file here is a CommonJS module with the variable host.

/** Defines a global whose module is run at its first use. @param {string} name @param {() => unknown} get */
function lazy(name, get) {
  /** @param {unknown} value */
  const set = value => (Object.defineProperty(globalThis, name, { value, writable: true, configurable: true }), value)
  Object.defineProperty(globalThis, name, { configurable: true, get: () => set(get()), set })
}

/** Returns a function that is refused. @param {string} name for --skip @param {string} why @returns {() => never} */
host.refusing = (name, why) => function () {
  host.refuse(name, why)
  throw new Error(why)
}

/** Gives a module all the exports that it lacks. @template {object} T @param {T} exports @param {(name: string) => unknown} make @returns {T} */
host.withRest = (exports, make) => Object.setPrototypeOf(exports, new Proxy(Object.getPrototypeOf(exports), {
  get: (base, name) => (typeof name === 'symbol' || name in base || /^(\$import|__esModule|then|toJSON)$/.test(name) ? base[name] : make(name)),
}))

/** Gives a module a refusal for each export that it lacks. @template {object} T @param {string} module @param {T} exports @returns {T} */
host.partial = (module, exports) => host.withRest(exports, name =>
  name === 'default' ? exports : host.refusing(`${module}.${name}`, `${module}.${name} is not available to a configuration`))

const noNetwork = 'a configuration cannot reach the network'
/** @type {Map<string, object>} */
const nodeModules = new Map()

/** @param {string} name @param {string} part as in fs/promises @returns {object} */
host.nodeModule = (name, part) => {
  if (!nodeModules.has(name)) {
    const why = /^(child_process|cluster|worker_threads)$/.test(name) ? 'a configuration cannot start a program'
      : /^(dgram|dns|http2?|https|net|tls)$/.test(name) ? noNetwork : ''
    nodeModules.set(name, why
      ? host.withRest(host.builtin('small')[name] ?? {}, key => host.refusing(name, `${name}.${key} is refused: ${why}`))
      : host.partial(name, host.builtin(name) ?? host.builtin('small')[name] ?? {}))
  }
  const module = nodeModules.get(name)
  return part && Object.hasOwn(module, part) ? module[part] : module
}

/** @param {string} dir @returns {((specifier: string) => unknown) & {resolve: (specifier: string) => string}} */
host.requireFrom = dir => Object.assign(specifier => {
  const exports = host.require(specifier.startsWith('file:') ? host.builtin('url').fileURLToPath(specifier) : specifier, dir)
  if (specifier.endsWith('.json')) return exports.default
  // The exports of a CommonJS module are its default one.
  const isWhole = Object.hasOwn(exports, 'default') && Object.keys(exports).every(key => key === 'default' || exports.default?.[key] === exports[key])
  return isWhole ? exports.default : exports
}, {
  resolve(specifier, { paths = [dir] } = {}) {
    const file = paths.map(from => host.find(specifier, from)).find(Boolean)
    if (!file) throw Object.assign(new Error(`Cannot find module '${specifier}'`), { code: 'MODULE_NOT_FOUND' })
    return file
  },
})

/** Returns import.meta. @param {string} filename */
host.meta = filename => {
  const dirname = host.builtin('path').dirname(filename)
  const find = host.requireFrom(dirname).resolve
  /** @param {string} file */
  const urlOf = file => host.builtin('url').pathToFileURL(file).href
  return { filename, dirname, find, get url() { return urlOf(filename) }, resolve: specifier => urlOf(find(specifier)) }
}

/** @this {RegExp} @param {string} text */
host.testRegExp = function (text) { return text.search(this) >= 0 }
/** @this {RegExp} @param {string} text @param {string} replacement */
host.replaceRegExp = function (text, replacement) { return text.replace(this, replacement) }

/** @type {{due: number, run: () => void}[]} */
let timers = []
let clock = 0

host.nextTimer = () => {
  const timer = timers.sort((a, b) => a.due - b.due).shift()
  if (timer) clock = timer.due, timer.run()
  return !!timer
}

/** @param {Function} f @param {number} [delay] @param {unknown[]} args */
function setTimeout(f, delay = 0, ...args) {
  const timer = { due: clock + delay, run: () => f(...args), unref: () => timer }
  timers.push(timer)
  return timer
}

/** @template T @param {T} value @returns {T} */
function structuredClone(value) {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(structuredClone)
  if (value instanceof Map || value instanceof Set) return new value.constructor(structuredClone([...value]))
  if (value instanceof Date || value instanceof RegExp) return new value.constructor(value)
  const copy = {}
  for (const key of Object.keys(value)) copy[key] = structuredClone(value[key])
  return copy
}

Object.assign(globalThis, {
  global: globalThis, setTimeout, structuredClone,
  setImmediate: (f, ...args) => setTimeout(f, 0, ...args),
  clearTimeout: timer => { timers = timers.filter(other => other !== timer) },
  queueMicrotask: f => { Promise.resolve().then(f) },
  performance: { now: () => Date.now() },
  console: host.withRest({}, () => () => {}), // what a configuration prints is for Vite's users
  fetch: host.refusing('fetch', `fetch is refused: ${noNetwork}`),
})
lazy('process', () => host.nodeModule('process', ''))
lazy('crypto', () => host.nodeModule('crypto', ''))
lazy('Intl', () => host.withRest({}, name => host.refusing('Intl', `Intl.${name} is not available to a configuration`)))
for (const name of ['URL', 'URLSearchParams']) lazy(name, () => host.builtin('url')[name])
for (const name of ['Buffer', 'TextEncoder', 'TextDecoder', 'atob', 'btoa']) lazy(name, () => host.builtin('buffer')[name])

// goja would ignore the locale, and give another text than Node.
for (const [type, name] of [[Date, 'toLocaleString'], [Date, 'toLocaleDateString'], [Date, 'toLocaleTimeString'], [Number, 'toLocaleString']]) {
  const plain = type.prototype[name]
  type.prototype[name] = function (...args) {
    if (args.length) host.refuse('Intl', `${name} with a locale or options is not available to a configuration`)
    return plain.call(this)
  }
}
