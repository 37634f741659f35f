// Vue 3's answers.
'use strict'
const { mended, cutOffTag } = require('./mend3')
const dom = require('@vue/compiler-dom')
const sfc = require('@vue/compiler-sfc')
const { freeNames } = require('./scopes')

/**
 * @typedef {import('./compare').Comparison} Comparison
 * @typedef {import('./main').Ask} Ask
 * @typedef {import('./main').Options} Options
 */

/** @param {Options} options */
function settings({ predicates = {}, ...rest }) {
  for (const name in predicates) rest[name] = tag => predicates[name].includes(tag)
  return rest
}

/** @param {{code?: number, loc?: object}} error An error about a whole component has no code, and its place is ours to choose. */
const errorView = ({ code, loc }) => (code === undefined ? {} : { code, offset: loc.start.offset })

/**
 * @param {string} source
 * @param {Options} options
 * @param {Comparison | undefined} notes
 * @param {boolean} prefixIdentifiers Whether Babel parses the expressions.
 */
function parse(source, options, notes, prefixIdentifiers) {
  const errors = []
  const all = { ...settings(options), prefixIdentifiers, onError: error => errors.push(errorView(error)) }
  const root = mended(notes, options.delimiters, () => (options.parseMode === 'base' ? dom.baseParse : dom.parse)(source, all))
  if (notes) for (const node of [root, ...(cutOffTag()?.props ?? [])]) spoilRanges(node, notes, errors)
  return { ast: { type: root.type, children: root.children, loc: root.loc }, errors }
}

/**
 * Finds the ranges in a node that cannot be true.
 * @param {object} node
 * @param {Comparison} notes
 * @param {{code?: number, offset?: number}[]} errors
 */
function spoilRanges(node, notes, errors = []) {
  const spoil = loc => notes.spoil('impossible-range', loc, 'start', 'end')
  const check = loc => {
    if (!(0 <= loc.start.offset && loc.start.offset <= loc.end?.offset && loc.end.offset <= notes.source.length)) spoil(loc)
  }
  for (const part of [node, node.content, node.arg, node.exp, node.value]) if (part?.loc) check(part.loc)
  if (node.forParseResult && node.exp.content !== node.exp.loc.source) {
    for (const part of Object.values(node.forParseResult).filter(Boolean)) {
      notes.spoil('shifted-loop', part, 'loc')
      for (const error of errors) if (part.ast === false && error.offset === part.loc.start.offset) notes.spoil('shifted-loop', error, 'offset')
    }
  }
  for (const attribute of node.props ?? []) spoilRanges(attribute, notes, errors)
  node.children?.forEach((child, i, siblings) => {
    spoilRanges(child, notes, errors)
    const from = i > 0 ? siblings[i - 1].loc.end : node.loc.start
    const to = i + 1 < siblings.length ? siblings[i + 1].loc.start : node.loc.end
    if (child.loc.start.offset < from.offset || child.loc.end.offset > to.offset) spoil(child.loc)
  })
  if (node.innerLoc) {
    check(node.innerLoc)
    if (notes.spoiled.has(node.children.at(-1)?.loc)) notes.spoil('impossible-range', node.innerLoc, 'end')
  }
}

/**
 * Whether Vue's range for a node takes in markup that follows it.
 * @param {object | undefined} node
 * @param {string} source
 */
function runsOver(node, source) {
  // Vue counts three characters for the end of any comment, "</1>" too.
  if (node?.type === dom.NodeTypes.COMMENT) return !source.endsWith('-->', node.loc.end.offset)
  if (node?.type !== dom.NodeTypes.ELEMENT) return false
  // A void tag that "</" cuts short runs on to the next ">".
  const tail = source.slice(node.props.at(-1)?.loc.end.offset ?? node.loc.start.offset, node.loc.end.offset)
  return node.children.length === 0 && /^[^>]*<\/[^>]*>$/.test(tail)
}

/**
 * A block ends where its last child does, even if that cannot be true.
 * @param {object[]} blocks
 * @param {object} root
 * @param {Comparison} notes
 */
function spoilBlocks(blocks, root, notes) {
  spoilRanges(root, notes)
  for (const block of blocks) {
    notes.spoil('prototype-name', block.attrs, '__proto__')
    const { innerLoc, children } = root.children.find(node => node.innerLoc?.start.offset === block.loc.start.offset)
    if (runsOver(children.at(-1), notes.source) || notes.spoiled.has(innerLoc)) {
      notes.spoil('impossible-range', block, 'content')
      notes.spoil('impossible-range', block.loc, 'end')
    }
  }
}

/** @type {Ask} */
function descriptor3(source, options, notes) {
  let root
  const compiler = { parse: (...args) => (root = dom.parse(...args)) }
  const templateParseOptions = { ...settings(options), parseMode: 'sfc', prefixIdentifiers: false }
  sfc.parseCache.clear()
  const { descriptor, errors } = mended(notes, options.delimiters, () => sfc.parse(source, { compiler, sourceMap: false, templateParseOptions }))
  const { template, script, scriptSetup, styles, customBlocks, cssVars, slotted } = descriptor
  delete template?.ast
  if (notes) spoilBlocks([template, script, scriptSetup, ...styles, ...customBlocks].filter(Boolean), root, notes)
  return { descriptor: { template, script, scriptSetup, styles, customBlocks, cssVars, slotted }, errors: errors.map(errorView) }
}

/** @type {Ask} */
function references3(source, options, notes) {
  const { ast, errors } = parse(source, options, notes, true)
  if (errors.length > 0) return { faulty: true }
  const nodes = options.parseMode === 'sfc' ? ast.children.find(node => node.tag === 'template')?.children : ast.children
  return { free: freeNames(nodes ?? []).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b))) }
}

/** @type {Record<string, Ask>} */
module.exports = {
  tree3: (source, options, notes) => parse(source, options, notes, false),
  expressions3: (source, options, notes) => parse(source, options, notes, true),
  descriptor3,
  references3,
}
