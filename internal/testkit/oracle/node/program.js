// Says whether two compiled modules are the same program. They may differ in layout, comments, quotes,
// types, the order of Vue's helpers and of look-ups, and the numbers of constants, assets and cache slots.
'use strict'
const babel = require('@babel/parser')

const IGNORED = new Set(['type', 'start', 'end', 'loc', 'range', 'extra', 'shorthand', 'tail', 'leadingComments', 'trailingComments', 'innerComments',
  'typeAnnotation', 'typeParameters', 'returnType', 'optional', 'importKind', 'exportKind', 'attributes'])
const CASTS = /^TS(As|Satisfies|NonNull|Instantiation)Expression$|^TSTypeAssertion$/

/** @typedef {import('@babel/types').Node} Node */

/**
 * Spells a module as a list of words that has none of those differences.
 * @param {string} code
 * @param {babel.ParserPlugin[]} plugins
 * @returns {string[]}
 */
function spell(code, plugins) {
  /** @type {Map<string, Node | string>} What a generated name stands for. */
  const meanings = new Map()
  /** @type {Map<number, number>} */
  const slots = new Map()
  /** @type {string[]} */
  const words = []

  /** @param {Node} statement @returns {boolean} Whether it only gives meanings. */
  function learn(statement) {
    if (statement.type === 'ImportDeclaration') {
      const generated = statement.specifiers.filter(s => /^_imports_\d+$/.test(s.local.name) || s.local.name === `_${s.imported?.name}`)
      for (const s of generated) meanings.set(s.local.name, `import:${statement.source.value}:${s.imported?.name}`)
      return generated.length > 0 && generated.length === statement.specifiers.length
    }
    const first = statement.type === 'VariableDeclaration' ? statement.declarations[0] : undefined
    if (!/^_hoisted_\d+$/.test(first?.id.name)) return false
    meanings.set(first.id.name, first.init)
    return true
  }

  /** @param {Node} node @param {Node} parent */
  const isSlot = (node, parent) => parent.object?.name === '_cache' || parent.left?.property?.name === 'cacheIndex' ||
    parent.arguments?.[parent.arguments.indexOf(node) - 1]?.name === '_cache'
  /** @param {Node} statement */
  const lookUp = statement => /^_(component|directive)_.*/.exec(statement.declarations?.[0].id.name)?.[0]

  /** @param {Node | Node[] | string | boolean | null} node @param {Node} parent */
  function visit(node, parent) {
    if (Array.isArray(node)) {
      const lookUps = node.filter(n => n && lookUp(n)).sort((a, b) => (lookUp(a) < lookUp(b) ? -1 : 1))
      words.push('[')
      for (const n of [...lookUps, ...node.filter(n => !n || (!lookUp(n) && n.type !== 'EmptyStatement'))]) visit(n, parent)
      return words.push(']')
    }
    if (!node?.type) return words.push(JSON.stringify(node?.cooked ?? node) ?? 'null')
    if (CASTS.test(node.type)) return visit(node.expression, parent)
    const key = (parent.key === node || parent.property === node) && (node.type === 'StringLiteral' || !parent.computed)
    if (key) return words.push(`key:${node.name ?? node.value}`)
    if (node.type === 'Identifier') {
      const meaning = meanings.get(node.name) ?? node.name
      return typeof meaning === 'string' ? words.push(meaning) : (words.push('hoisted'), visit(meaning, node))
    }
    if (node.type === 'NumericLiteral' && isSlot(node, parent)) {
      if (!slots.has(node.value)) slots.set(node.value, slots.size)
      return words.push(`slot:${slots.get(node.value)}`)
    }
    words.push(node.type)
    for (const field of Object.keys(node).filter(field => !IGNORED.has(field)).sort()) {
      if (field !== 'computed' || !/Member|Property/.test(node.type)) visit(node[field], node)
    }
  }

  const { program } = babel.parse(code, { sourceType: 'module', plugins, attachComment: false })
  // Whether a string is still a directive depends on where the imports of helpers stand, which Vue leaves to the bundler.
  const strings = program.directives.map(d => ({ type: 'ExpressionStatement', expression: babel.parseExpression(d.value.extra.raw) }))
  visit([...strings, ...program.body.filter(statement => !learn(statement))], program)
  return words
}

/**
 * Compares Vue's module with ours.
 * @param {string} want
 * @param {string} got
 * @param {babel.ParserPlugin[]} [plugins]
 * @returns {import('./main').Verdict}
 */
function differ(want, got, plugins = ['typescript']) {
  const spelled = []
  for (const code of [want, got]) {
    try {
      spelled.push(spell(code, plugins))
    } catch (error) {
      return code === want ? { faults: ['invalid-code'] } : { difference: `our code is not valid: ${error.message}` }
    }
  }
  const [a, b] = spelled
  if (a.some(word => /^_create(Element)?VNode$/.test(word))) return { faults: ['invalid-code'] } // it is used and not imported
  // Vue writes a key without quotes even if it starts or ends with a wide space, and so loses that.
  const trimmed = (/** @type {string | undefined} */ word) => word?.replace(/^key:\s*([^]*?)\s*$/, 'key:$1')
  const at = a.findIndex((word, i) => word !== b[i] && word !== trimmed(b[i]))
  if (at < 0) return a.every((word, i) => word === b[i]) ? {} : { faults: ['spaced-name'] }
  const near = (/** @type {string[]} */ words) => words.slice(Math.max(0, at - 6), at + 10).join(' ').slice(0, 400)
  return { difference: `Vue has … ${near(a)}\n\tand we … ${near(b)}` }
}

module.exports = { differ }
