// Takes a configuration through the steps that Vite takes before a build.
const path = host.builtin('path')
const vite = host.require('vite', host.cwd)

/** Returns what stands for an export of a package that is not run. @param {string} pkg @param {string} name @param {unknown[]} [args] */
const record = (pkg, name, args) => ({
  $import: { package: pkg, name, args, stack: host.here() },
  [Symbol.iterator]() { return [this].values() }, // many a plugin is a list
})

/** @param {string} pkg @param {string} name @param {object} [known] the exports that are more than a record @returns {Function} */
host.recorder = (pkg, name, known) => {
  const f = function (...args) { return record(pkg, name, args) }
  return host.withRest(Object.assign(f, record(pkg, name), known), inner => host.recorder(pkg, inner))
}

/** @typedef {Record<string, any>} Plugin */
/** @param {unknown} list @returns {Promise<Plugin[]>} */
async function flatten(list) {
  const value = await list
  return Array.isArray(value) ? (await Promise.all(value.map(flatten))).flat() : value ? [value] : []
}

/** Returns a plugin's keys, with the methods of its class. @param {Plugin} plugin */
function keysOf(plugin) {
  const keys = new Set()
  for (let o = plugin; o && o !== Object.prototype; o = Object.getPrototypeOf(o)) for (const key of Object.getOwnPropertyNames(o)) keys.add(key)
  return [...keys].filter(key => plugin[key])
}

/** Returns the "this" of a hook. @param {{warn: (text: string) => void, watch: (file: string) => void}} [build] */
const contextOf = build => host.withRest({
  meta: { viteVersion: vite.version, rollupVersion: '4', watchMode: host.args[0] === 'serve' },
  environment: { name: 'client', mode: host.args[0] === 'serve' ? 'dev' : 'build', config: { consumer: 'client' } },
  error(problem) { throw typeof problem === 'string' ? new Error(problem) : problem },
  warn: problem => build?.warn(problem.message ?? String(problem)),
  addWatchFile: file => build?.watch(path.resolve(file)),
  info() {}, debug() {},
}, name => host.refusing(`this.${name}`, `this.${name} is not available to a plugin's hooks`))

/** @param {Plugin} plugin @param {string} name @returns {{order?: string, filter?: object, call: Function} | undefined} */
function hookOf(plugin, name) {
  const hook = plugin[name]
  const handler = hook?.handler ?? hook?.transform ?? hook
  if (typeof handler !== 'function') return undefined
  return { order: hook.order ?? hook.enforce, filter: hook.filter, call: (build, ...args) => handler.apply(contextOf(build), args) }
}

/** @template T @param {T[]} list @param {(item: T) => string | undefined} orderOf @returns {T[]} */
const ordered = (list, orderOf) => ['pre', '', 'post'].flatMap(order => list.filter(item => (orderOf(item) || '') === order))

/** @param {Plugin[]} plugins @param {string} name */
const hooksOf = (plugins, name) => ordered(plugins.filter(p => !p.$import).map(p => hookOf(p, name)).filter(Boolean), hook => hook.order)

/** Adds properties that a hook can read, and that are no settings. @param {object} object @param {object} values */
function reveal(object, values) {
  for (const [key, value] of Object.entries(values)) {
    if (object[key] !== undefined) continue
    const set = other => Object.defineProperty(object, key, { value: other, enumerable: true, writable: true })
    Object.defineProperty(object, key, { get: () => value, set, configurable: true, enumerable: false })
  }
}

/** Fills in what the hook configResolved expects. @param {Record<string, any>} config @param {{command: string}} env @param {Plugin[]} plugins */
function complete(config, { command }, plugins) {
  const root = (config.root = path.resolve(config.root ?? ''))
  for (const group of ['build', 'resolve', 'server', 'css', 'define', 'experimental', 'optimizeDeps']) config[group] = { ...config[group] }
  if (config.publicDir) config.publicDir = path.resolve(root, config.publicDir)
  const base = config.base === '' ? './' : (config.base ?? '/')
  const isProduction = process.env.NODE_ENV === 'production'
  const variables = vite.loadEnv(config.mode, config.envDir === false ? false : path.resolve(root, config.envDir ?? ''), config.envPrefix)
  reveal(config, {
    command, base, isProduction, publicDir: path.join(root, 'public'), envDir: root, cacheDir: path.join(root, 'node_modules/.vite'),
    env: { ...variables, BASE_URL: base, MODE: config.mode, DEV: !isProduction, PROD: isProduction },
    logger: vite.createLogger(), plugins: plugins.map(p => (p.$import ? { name: p.$import.package } : p)),
  })
  config.build.rollupOptions ??= {}
  reveal(config.build, { outDir: 'dist', assetsDir: 'assets', sourcemap: false, minify: 'oxc', ssr: false })
}

module.exports = {
  /**
   * @param {unknown} exported the configuration's default export
   * @param {{command: string, mode: string}} given
   * @param {Record<string, any>} inline what the caller has chosen over it
   * @param {string[]} skip
   */
  async configure(exported, given, inline, skip) {
    const env = { ...given, isSsrBuild: false, isPreview: false }
    const written = await (typeof exported === 'function' ? exported(env) : exported)
    if (typeof written !== 'object' || !written || Array.isArray(written)) throw new Error('the default export must be an object, or a function that returns one')
    let config = vite.mergeConfig(written, inline)
    env.mode = config.mode ??= env.mode
    /** @param {Plugin} p */
    const applies = p => typeof p !== 'object' || (!skip.includes(p.name) && (typeof p.apply === 'function' ? p.apply(config, env) : (p.apply ?? env.command) === env.command))
    const build = config.build?.rolldownOptions ?? config.build?.rollupOptions
    const listed = await flatten([config.plugins, env.command === 'build' && [build?.plugins, [build?.output].flat().map(output => output?.plugins)]])
    const plugins = ordered(listed.filter(applies), p => (p.$import ? '' : p.enforce))
    for (const hook of hooksOf(plugins, 'config')) config = vite.mergeConfig(config, (await hook.call(undefined, config, env)) ?? {})
    delete config.plugins
    const late = hooksOf(plugins, 'configResolved')
    if (late.length) complete(config, env, plugins)
    for (const hook of late) await hook.call(undefined, config)

    const define = Object.entries(config.define ?? {}).map(([name, value]) => [name, typeof value === 'string' ? value : (JSON.stringify(value) ?? 'undefined')])
    config.define = Object.fromEntries(define)
    return {
      config, environ: Object.entries(process.env).map(pair => pair.join('=')),
      plugins: plugins.map(p => (p.$import ? p : typeof p !== 'object' ? { name: p.name } : {
        name: p.name, enforce: p.enforce, keys: keysOf(p),
        ...Object.fromEntries(['resolveId', 'load', 'transform', 'transformIndexHtml'].map(name => [name, hookOf(p, name)])),
      })),
    }
  },

  /** Returns a configuration of PostCSS with its plugins as a list. @param {unknown} exported @param {string} [json] in its place */
  async postcss(exported, json) {
    const context = { cwd: host.cwd, env: process.env.NODE_ENV }
    const config = json ? JSON.parse(json) : await (typeof exported === 'function' ? exported(context) : exported)
    const plugins = Array.isArray(config?.plugins) ? await flatten(config.plugins)
      : Object.entries(config?.plugins ?? {}).filter(([, options]) => options !== false).map(([name, options]) => record(name, 'default', [options]))
    return { ...config, plugins: plugins.map(p => (typeof p === 'string' ? record(p, 'default') : p.$import ? p : String(p.postcssPlugin ?? p.name))) }
  },
}
