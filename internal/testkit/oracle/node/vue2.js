// Vue 2's answers.
'use strict'
const vm = require('node:vm')
const { load } = require('./load')

/**
 * @typedef {import('./compare').Comparison} Comparison
 * @typedef {import('./main').Ask} Ask
 * @typedef {import('./main').Options} Options
 */

const FILE = require.resolve('vue-template-compiler/build.js')
const STAGES = '{ parse, optimize: optimize$1, baseOptions }' // compile would hand over a tree that its generator has changed

/** @type {Comparison | undefined} */
let mending

/**
 * Escapes what would end a string literal early.
 * @param {string} name
 */
function escapeName(name) {
  const escaped = name.replace(/["\\\n\r]/g, char => JSON.stringify(char).slice(1, -1))
  if (escaped !== name) mending.note('unescaped-name')
  return escaped
}

// The places where Vue puts a name between quotes in code.
const QUOTED_NAME = /(?<=\{ name: `|staticHandlers \+= `|staticProps \+= `|name:|rawName:|dir\.arg : `)"\$\{([\w.]+)\}"/g

/**
 * Loads the compiler with names escaped, into a world whose objects inherit
 * nothing, so that "constructor" is a name like any other.
 */
function loadMended() {
  const context = vm.createContext({ escapeName })
  const edit = code =>
    code.replace('el.attrsMap.hasOwnProperty(', 'Object.hasOwn(el.attrsMap, ').replace(QUOTED_NAME, (_, name) => `"\${escapeName(${name})}"`)
  const compiler = load(FILE, STAGES, { context, edit })
  vm.runInContext('for (const name of Object.getOwnPropertyNames(Object.prototype)) delete Object.prototype[name]', context)
  return compiler
}

// Vue hyphenates and camelizes names, and so can arrive at one of these from "value-of".
const INHERITED = new RegExp(Object.getOwnPropertyNames(Object.prototype).join('|'), 'i')

const RELOAD_AFTER = 50_000 // Vue's caches of decoded text never shrink
let asked = 0
let plain, mended

/**
 * @param {string} source
 * @param {Comparison} [notes]
 */
function compilerFor(source, notes) {
  if (asked++ % RELOAD_AFTER === 0) [plain, mended] = [load(FILE, STAGES), loadMended()]
  mending = notes
  if (notes && INHERITED.test(source.replaceAll('-', ''))) notes.note('prototype-name')
  return notes ? mended : plain
}

/** @param {Options} options */
const settings = ({ whitespace, comments, delimiters }) => ({ whitespace, comments, delimiters })

/**
 * Copies an answer without its cycles, moves its ranges by an offset, and marks those that cannot be true.
 * @param {unknown} value
 * @param {number} offset
 * @param {Comparison | undefined} notes
 * @param {object[]} ancestors
 */
function copy(value, offset, notes, ancestors = []) {
  if (typeof value !== 'object' || !value) return value
  if (ancestors.includes(value)) return undefined
  ancestors.push(value)
  const result = Array.isArray(value) ? [] : {}
  for (const key of Object.keys(value)) {
    const part = value[key]
    if (key === 'parent' && part?.type === 1) continue
    const copied = typeof part === 'number' && (key === 'start' || key === 'end') ? part + offset : copy(part, offset, notes, ancestors)
    if (key === '__proto__') Object.defineProperty(result, key, { value: copied, enumerable: true })
    else result[key] = copied
  }
  ancestors.pop()
  if (notes && typeof result.start === 'number') {
    const end = result.end ?? notes.source.length
    if (!(0 <= result.start && result.start <= end && end <= notes.source.length)) notes.spoil('impossible-range', result, 'start', 'end')
  }
  return result
}

/** @type {Ask} */
function tree2(source, options, notes) {
  const { parse, optimize, baseOptions } = compilerFor(source, notes)
  const errors = []
  const warn = (message, range, isTip) => {
    if (!isTip) errors.push({ start: range?.start, end: range?.end })
  }
  const all = { ...baseOptions, ...settings(options), outputSourceRange: true, warn }
  const ast = parse(source.trim(), all)
  optimize(ast, all)
  return copy({ ast, errors }, source.length - source.trimStart().length, notes)
}

/** @type {Ask} */
function render2(source, options, notes) {
  const { render, staticRenderFns } = compilerFor(source, notes).compile(source, settings(options))
  return { render, staticRenderFns }
}

// How V8 words a fault in a pattern that vuelex does not check.
const UNICODE_PATTERN = /^Invalid regular expression: \/.*\/[a-z]*[uv][a-z]*: /s

/** @type {Ask} */
function code2(source, options, notes) {
  const { render, staticRenderFns } = render2(source, options, notes)
  try {
    for (const body of [render, ...staticRenderFns]) new Function(body) // as Vue does; it is never called
    return { invalid: false }
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    const answer = { invalid: true }
    if (notes && UNICODE_PATTERN.test(error.message)) notes.spoil('unchecked-pattern', answer, 'invalid')
    return answer
  }
}

/** @type {Ask} */
function descriptor2(source, options, notes) {
  const { template, script, scriptSetup, styles, customBlocks, errors } = compilerFor(source, notes).parseComponent(source, { deindent: false })
  return { descriptor: copy({ template, script, scriptSetup, styles, customBlocks }, 0, notes), errors: errors.map(() => ({})) }
}

/** @type {Record<string, Ask>} */
module.exports = { tree2, render2, code2, descriptor2 }
