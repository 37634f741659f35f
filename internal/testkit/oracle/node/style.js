// Compares compiled styles with those of Vue, on all but their layout and comments.
'use strict'
const postcss = require('postcss')
const { withCompiler } = require('./compilers')

/**
 * @typedef {object} Compiled
 * @property {boolean} faulty
 * @property {{source: string, scoped: boolean, code: string}[]} styles
 */

/** @param {string} text */
const squeeze = text => text.replace(/\s+/g, ' ').replace(/ ?([,>+~]) ?|(\() | (\))/g, '$1$2$3').trim()

/**
 * @param {import('postcss').Node} node
 * @returns {string}
 */
function spell(node) {
  const block = node.nodes ? `{${node.nodes.map(spell).join('')}}` : ';'
  switch (node.type) {
    case 'comment': return ''
    case 'decl': return `${node.prop}:${squeeze(node.value)}${node.important ? '!' : ''};`
    case 'atrule': return `@${node.name} ${squeeze(node.params)}${block}`
    default: return squeeze(node.selector ?? '') + block
  }
}

/**
 * @param {Record<'development' | 'production', Compiled> & {refusal?: string}} ours
 * @returns {{faults?: string[], difference?: string}}
 */
function judgeStyles(ours) {
  if (ours.refusal) return { difference: `we refuse: ${ours.refusal}` }
  for (const build of /** @type {const} */ (['development', 'production'])) {
    const { faulty, styles } = ours[build]
    const theirs = styles.map(({ source, scoped }) => withCompiler(build, sfc =>
      sfc.compileStyle({ source, scoped, filename: 'a.vue', id: 'data-v-7ba5bd90', isProd: build === 'production' })))
    const [error] = theirs.flatMap(result => result.errors)
    if (error instanceof TypeError) return { faults: ['throws'] }
    if (!error !== !faulty) return { difference: error ? `Vue refuses it: ${error.message}` : 'Vue accepts it' }
    for (const [i, style] of (faulty ? [] : styles).entries()) {
      const [want, got] = [theirs[i].code, style.code].map(code => spell(postcss.parse(code)))
      let at = 0
      while (at < want.length && want[at] === got[at]) at++
      const around = (/** @type {string} */ text) => text.slice(Math.max(at - 60, 0), at + 60)
      if (want !== got) return { difference: `in ${build}, want ${around(want)} and got ${around(got)}` }
    }
  }
  return {}
}

module.exports = { judgeStyles }
