// Compares Vue's answer with ours, field by field. Absent, null and false are alike.
'use strict'

/** @typedef {{offset: number, line: number, column: number}} Position */

/** @param {unknown} value */
const isAbsent = value => value === undefined || value === null || value === false

/** @param {unknown} value */
const show = value => String(JSON.stringify(value, (key, part) => (key === 'ast' ? undefined : part))).slice(0, 160)

/**
 * Whether a field of Vue 3's is one that vuelex leaves out: a copy of the source, or Babel's tree.
 * @param {object} owner
 * @param {string} key
 */
const isDerived = (owner, key) =>
  (key === 'source' && typeof owner.start?.offset === 'number') || (key === 'ast' && owner.type === 4)

class Comparison {
  /**
   * @param {string} source
   * @param {boolean} lenient Whether Vue's known faults excuse a difference.
   */
  constructor(source, lenient) {
    this.source = source
    this.lenient = lenient
    /** @type {Set<string>} The faults that were met. */
    this.faults = new Set()
    /** @type {Map<object, Map<string, string>>} Fields of Vue's answer that a fault has spoiled. */
    this.spoiled = lenient ? new Map() : undefined
  }

  /** @param {string} fault */
  note(fault) {
    this.faults.add(fault)
    return true
  }

  /**
   * Excuses any difference in some fields of one object of Vue's answer.
   * @param {string} fault
   * @param {object} owner
   * @param {...string} keys
   */
  spoil(fault, owner, ...keys) {
    if (!this.spoiled.has(owner)) this.spoiled.set(owner, new Map())
    for (const key of keys) this.spoiled.get(owner).set(key, fault)
  }

  /**
   * Describes the first difference, if there is one.
   * @param {unknown} vue
   * @param {unknown} ours
   * @returns {string | undefined}
   */
  differ(vue, ours) {
    if (vue === ours) return
    if (typeof vue !== 'object' || typeof ours !== 'object' || !vue || !ours || Array.isArray(vue) !== Array.isArray(ours)) {
      return isAbsent(vue) && isAbsent(ours) ? undefined : `: Vue has ${show(vue)}, we have ${show(ours)}`
    }
    if (Array.isArray(vue)) {
      for (let i = 0; i < Math.max(vue.length, ours.length); i++) {
        const found = this.differ(vue[i], ours[i])
        if (found) return `[${i}]${found}`
      }
      return
    }
    if (typeof vue.line === 'number' && vue.offset === ours.offset && vue.line === ours.line && vue.column === ours.column) return
    for (const key in vue) {
      if (isDerived(vue, key)) continue
      const found = this.differ(vue[key], Object.hasOwn(ours, key) ? ours[key] : undefined)
      if (found && !this.excuses(vue, ours, key)) return `.${key}${found}`
    }
    for (const key in ours) {
      if (Object.hasOwn(vue, key) || isAbsent(ours[key]) || this.excuses(vue, ours, key)) continue
      return `.${key}: Vue has none, we have ${show(ours[key])}`
    }
  }

  /**
   * Whether a known fault explains why a field differs.
   * @param {object} vue
   * @param {object} ours
   * @param {string} key
   */
  excuses(vue, ours, key) {
    if (!this.lenient) return false
    const fault = this.spoiled.get(vue)?.get(key)
    if (fault) return this.note(fault)
    if ((key === 'line' || key === 'column') && vue.offset === ours.offset) return this.isTrue(ours) && this.note('miscounted-line')
    if (typeof vue[key] === 'string' && !vue[key].isWellFormed()) {
      return vue[key].replace(/\p{Surrogate}/gu, '') === ours[key] && this.note('half-character')
    }
    return false
  }

  /** @param {Position} position */
  isTrue({ offset, line, column }) {
    const lines = this.source.slice(0, offset).split('\n')
    return line === lines.length && column === lines.at(-1).length + 1
  }
}

module.exports = { Comparison }
