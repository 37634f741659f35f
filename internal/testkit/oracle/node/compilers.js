// Vue 3's compiler in both of its builds, which differ in their output and their errors.
'use strict'

/** @typedef {'development' | 'production'} Build */

/** @type {Partial<Record<Build, typeof import('@vue/compiler-sfc')>>} */
const loaded = {}

/** @param {Build} build */
function loadApart(build) {
  const isVues = (/** @type {string} */ file) => /[\\/]@vue[\\/]/.test(file)
  const shared = Object.entries(require.cache).filter(([file]) => isVues(file))
  const forget = () => Object.keys(require.cache).filter(isVues).forEach(file => delete require.cache[file])
  const before = process.env.NODE_ENV
  forget()
  process.env.NODE_ENV = build
  const sfc = require('@vue/compiler-sfc')
  process.env.NODE_ENV = before
  forget()
  Object.assign(require.cache, Object.fromEntries(shared))
  module.children.length = 0 // or a long run would keep each copy that it has discarded
  return sfc
}

/**
 * Calls work with @vue/compiler-sfc, and keeps it from writing to the console.
 * @template T
 * @param {Build} build
 * @param {(sfc: typeof import('@vue/compiler-sfc')) => T} work
 * @returns {T}
 */
function withCompiler(build, work) {
  const { warn, error } = console
  console.warn = console.error = () => {}
  try {
    return work((loaded[build] ??= loadApart(build)))
  } finally {
    Object.assign(console, { warn, error })
  }
}

/**
 * Has a build loaded anew. An input that is cut off can leave state in Vue's parser.
 * @param {Build} build
 */
const discard = build => delete loaded[build]

module.exports = { withCompiler, discard }
