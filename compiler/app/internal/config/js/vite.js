// The exports of vite, vitest/config and vite-plus that a configuration uses.
const path = host.builtin('path')

/** @param {unknown} value */
const isPlain = value => Object.prototype.toString.call(value) === '[object Object]' && !value.$import
/** @template T @param {T | T[]} value @returns {T[]} */
const listOf = value => (Array.isArray(value) ? value : value == null ? [] : [value])
/** @param {object} alias @returns {{find: string | RegExp, replacement: string}[]} */
const aliasList = alias => (Array.isArray(alias) ? alias : Object.entries(alias ?? {}).map(([find, replacement]) => ({ find, replacement })))

/** A later alias wins. @param {object} earlier @param {object} later */
const mergeAlias = (earlier, later) => (isPlain(earlier) && isPlain(later) ? { ...earlier, ...later } : [...aliasList(later), ...aliasList(earlier)])

/** @param {Record<string, any>} defaults @param {Record<string, any>} overrides @returns {Record<string, any>} */
function mergeConfig(defaults, overrides) {
  if (typeof defaults === 'function' || typeof overrides === 'function') throw new Error('mergeConfig cannot merge a function')
  const merged = { ...defaults }
  for (const [key, value] of Object.entries(overrides)) {
    const old = merged[key]
    if (value == null) continue
    if (old == null) merged[key] = value
    else if (key === 'alias') merged[key] = mergeAlias(old, value)
    else if (Array.isArray(old) || Array.isArray(value) || key === 'assetsInclude') merged[key] = [...listOf(old), ...listOf(value)]
    else merged[key] = isPlain(old) && isPlain(value) ? mergeConfig(old, value) : value
  }
  return merged
}

/** @param {string} mode @param {string | false} dir @param {string | string[]} [prefixes] @returns {Record<string, string>} */
function loadEnv(mode, dir, prefixes = 'VITE_') {
  const environ = Object.entries(process.env).map(pair => pair.join('='))
  const fromFiles = dir === false ? {} : host.readEnv(path.resolve(dir), mode, environ)
  const all = [...Object.keys(fromFiles).sort().map(name => [name, fromFiles[name]]), ...Object.entries(process.env)]
  return Object.fromEntries(all.filter(([name]) => listOf(prefixes).some(prefix => name.startsWith(prefix))))
}

/** @typedef {string | RegExp | (string | RegExp)[]} Patterns */
/** @param {Patterns} [include] @param {Patterns} [exclude] @returns {(id: string) => boolean} */
function createFilter(include, exclude) {
  /** @param {Patterns} patterns @param {string} id */
  const matches = (patterns, id) => listOf(patterns).some(p => (typeof p === 'string' ? host.matchGlob(p, id) : id.search(p) >= 0))
  return id => typeof id === 'string' && !id.includes('\0') && !matches(exclude, id) && (!listOf(include).length || matches(include, id))
}

const quiet = () => {}
const vite = {
  version: '8.4.6', mergeConfig, mergeAlias, loadEnv, createFilter,
  defineConfig: config => config,
  defineProject: config => config,
  lazyPlugins: make => make(),
  /** @param {string} name */
  normalizePath: name => path.posix.normalize(name.replaceAll(path.sep, '/')),
  /** @param {string} dir */
  searchForWorkspaceRoot: dir => host.workspaceRoot(path.resolve(dir)),
  createLogger: () => ({ info: quiet, warn: quiet, warnOnce: quiet, error: quiet, clearScreen: quiet, hasErrorLogged: () => false }),
  /** @param {string} id */
  isCSSRequest: id => /\.(css|less|s[ac]ss|styl|stylus|pcss|postcss|sss)(\?|$)/.test(id),
  splitVendorChunkPlugin: () => null, // it only moves the boundaries of chunks
  defaultClientConditions: ['module', 'browser', 'development|production'],
  defaultServerConditions: ['module', 'node', 'development|production'],
  defaultClientMainFields: ['browser', 'module', 'jsnext:main', 'jsnext'],
  defaultAllowedOrigins: /^https?:\/\/(localhost|127\.0\.0\.1)(:\d+)?$/,
  configDefaults: { include: [], exclude: [], coverage: { exclude: [] } },
  coverageConfigDefaults: { exclude: [] }, defaultExclude: [], defaultInclude: [],
}
module.exports = host.partial('vite', vite)
