// Hooks into Vue 3's tokenizer that undo its known faults, one hook a fault.
// They do nothing unless they are switched on.
'use strict'
const { createRequire } = require('node:module')
const he = require('he')
const { load } = require('./load')

/** @typedef {import('./compare').Comparison} Comparison */

// The other packages of Vue 3 must find this copy of the core.
const coreFile = require.resolve('@vue/compiler-core/dist/compiler-core.cjs.js')
const core = load(coreFile, '{ tokenizer, openAttribute: () => currentProp, openTag: () => currentOpenTag }')
require.cache[coreFile] = { id: coreFile, loaded: true, exports: core }
const { tokenizer } = core
const entities = createRequire(coreFile)('entities/decode')

/** @type {{notes: Comparison, delimiters?: [string, string]} | undefined} */
let mending

/**
 * Runs a parse, mended if there are notes to take.
 * @template T
 * @param {Comparison | undefined} notes
 * @param {[string, string] | undefined} delimiters
 * @param {() => T} parse
 * @returns {T}
 */
function mended(notes, delimiters, parse) {
  mending = notes && { notes, delimiters }
  try {
    return parse()
  } finally {
    mending = undefined
  }
}

/**
 * Puts a hook in the place of a method while mending is on.
 * @param {object} owner
 * @param {string} name
 * @param {(original: Function, ...args: unknown[]) => unknown} mend
 */
function hook(owner, name, mend) {
  const original = owner[name]
  owner[name] = function (a, b) {
    return mending ? mend.call(this, original.bind(this), a, b) : original.call(this, a, b)
  }
}

hook(tokenizer, 'parse', (parse, source) => {
  if (source.startsWith('\uFEFF') && mending.notes.note('byte-order-mark')) tokenizer.index = tokenizer.sectionStart = 1
  if (/[^\0-\xFF]/.test(mending.delimiters?.join('') ?? '') && mending.notes.note('wide-delimiters')) {
    const units = mending.delimiters.map(text => text.split('').map(unit => unit.charCodeAt(0)))
    ;[tokenizer.delimiterOpen, tokenizer.delimiterClose] = units
  }
  parse(source)
})

// Vue keeps one byte for each character of a block's name, so an unrelated end tag can close it.
hook(tokenizer, 'stateInSFCRootTagName', (read, unit) => {
  const name = tokenizer.buffer.slice(tokenizer.sectionStart, tokenizer.index)
  read(unit)
  const ended = /[\t\n\f\r />]/.test(String.fromCharCode(unit))
  if (!ended || !/[^\0-\xFF]/.test(name)) return
  const alias = String.fromCharCode(...tokenizer.currentSequence)
  const lowered = tokenizer.buffer.replace(/[^]/g, char => String.fromCharCode(char.charCodeAt(0) | 0x20))
  if (lowered.includes(alias) && mending.notes.note('wide-block-name')) tokenizer.currentSequence = [60, 47, 88] // "</X" never matches
})

// Half of a character is no partial match of a delimiter that is no longer cut to bytes.
hook(tokenizer, 'stateText', (read, unit) => {
  const [first, second] = tokenizer.delimiterOpen
  if (unit !== first || first < 0xd800 || first > 0xdbff || tokenizer.peek() === second) read(unit)
})

// Vue waits for more of a reference that the input ends in, and never reads it again as text.
hook(tokenizer, 'stateInEntity', read => {
  const { buffer } = tokenizer
  const rest = buffer.slice(tokenizer.index)
  const hidesDelimiter = /^#?[a-z\d]*$/i.test(rest) && rest.includes(mending.delimiters?.[0] ?? '{{')
  if (hidesDelimiter && mending.notes.note('unfinished-reference')) tokenizer.buffer += ' '
  read()
  tokenizer.buffer = buffer
})

// At the end of "<b/" or "</b c", Vue takes text from offset -1.
hook(tokenizer.cbs, 'ontext', (addText, start, end) => (start < 0 ? mending.notes.note('repeated-character') : addText(start, end)))

// Vue reads the argument of v-bind.sync even if there is none.
hook(tokenizer.cbs, 'onattribend', (finish, quote, end) => {
  const attribute = core.openAttribute()
  if (attribute?.name !== 'bind' || attribute.type !== 7 || attribute.arg) return finish(quote, end)
  attribute.arg = { loc: {} }
  finish(quote, end)
  attribute.arg = undefined
})

// Vue adds the modifier of "v-.a" to a list that it has not made.
hook(tokenizer.cbs, 'ondirmodifier', (add, start, end) => core.openAttribute().modifiers && add(start, end))

/**
 * Returns the length of the reference that the HTML standard finds at the start of text, by the package he.
 * @param {string} text An ampersand, a name, and the character after it.
 * @param {boolean} isAttributeValue
 */
function standardLength(text, isAttributeValue) {
  const decoded = he.decode(text, { isAttributeValue })
  if (decoded === text) return 0
  if (text.endsWith(';') && (decoded.length === 1 || !decoded.endsWith(';'))) return text.length
  return text.length - (decoded.length - 1) // a name without its semicolon stands for one unit
}

const NAMED = /&[a-z][a-z\d]*[^]?/iy

// The decoder is shown no more of a name than the standard matches.
hook(tokenizer.entityDecoder, 'write', function (write, source, afterAmpersand) {
  NAMED.lastIndex = afterAmpersand - 1
  const text = NAMED.exec(source)?.[0]
  if (!text) return write(source, afterAmpersand)
  const isAttributeValue = this.decodeMode === entities.DecodingMode.Attribute
  const theirs = isAttributeValue ? entities.decodeHTMLAttribute(text) : decodeInText(text)
  if (theirs === he.decode(text, { isAttributeValue })) return write(source, afterAmpersand)
  mending.notes.note('misdecoded-name')
  const length = standardLength(text, isAttributeValue)
  return length && write(source.slice(0, afterAmpersand - 1 + length) + ' ', afterAmpersand)
})

const decodeInText = entities.decodeHTML
hook(entities, 'decodeHTML', (decode, text) => {
  const standard = text.split(/(?=&)/).map(part => (/^&[a-z]/i.test(part) ? he.decode(part) : decode(part))).join('')
  if (standard !== decode(text)) mending.notes.note('misdecoded-name')
  return standard
})

/** Returns the element whose start tag the latest input ended in, or null. */
const cutOffTag = () => core.openTag()

module.exports = { mended, cutOffTag }
