// Compares a compiled template with Vue 3's.
'use strict'
const { withCompiler, discard } = require('./compilers')
const { differ } = require('./program')

const FIRST_AFTER_PARSING = 28
const INVALID_EXPRESSION = 46

/**
 * @typedef {{code: number, loc: {start: {offset: number}}}} CompileError
 * @typedef {{code: string, warnings: number, errors: CompileError[]}} Compiled
 */

/** @param {CompileError[]} errors */
const places = errors => errors.map(e => `${e.code}@${e.loc.start.offset}`).sort().join(' ')

/**
 * @param {import('./compilers').Build} build
 * @param {import('./main').Question} question
 * @returns {import('./main').Verdict}
 */
function judgeBuild(build, { subject, source, options, ours }) {
  /** @type {Compiled} */
  const got = ours[build]
  const { whitespace, delimiters, predicates, filename, keepComments, transformAssetUrls } = options
  const compilerOptions = {
    whitespace, delimiters, sourceMap: false, expressionPlugins: ['typescript'], ...(keepComments && { comments: true }),
    isCustomElement: (/** @type {string} */ tag) => predicates.isCustomElement?.includes(tag),
  }
  let want
  try {
    want = withCompiler(build, sfc => sfc.compileTemplate({
      source, filename, transformAssetUrls, id: 'id', isProd: build === 'production', ssr: subject === 'server3', ssrCssVars: [], compilerOptions,
    }))
  } catch {
    discard(build)
    return { faults: ['throws'] }
  }
  if (want.errors.some(e => e.code < FIRST_AFTER_PARSING || e.code === INVALID_EXPRESSION)) {
    return got.errors.length ? {} : { difference: `Vue rejects it: ${want.errors[0].message}` }
  }
  // Where Vue would write code that is not valid, we may find one more error.
  const errors = got.errors.filter(e => e.code !== INVALID_EXPRESSION)
  const browserFaults = () => (subject === 'server3' ? judgeBuild(build, { subject: 'render3', source, options, ours }).faults : undefined)
  if (want.errors.length) {
    if (places(want.errors) === places(errors)) return {}
    // The mistake that makes Vue throw for the browser has no code of its own for the server.
    if (errors.length && browserFaults()?.includes('throws')) return { faults: ['throws'] }
    return { difference: `Vue's errors are ${places(want.errors)}, and ours ${places(errors)}` }
  }
  if (got.errors.length) {
    // The server's code drops handlers and keys unread, so what is not valid may show only in the browser's.
    const invalid = differ(want.code, want.code).faults || (!errors.length && browserFaults())
    return invalid ? { faults: ['invalid-code'] } : { difference: `Vue accepts it; we say ${got.errors[0].message}` }
  }
  if (want.tips.length !== got.warnings) return { difference: `Vue has ${want.tips.length} warnings, and we ${got.warnings}` }
  return differ(want.code, got.code)
}

/**
 * @param {import('./main').Question} question
 * @param {(question: import('./main').Question) => import('./main').Verdict} judgeTree
 * @returns {import('./main').Verdict}
 */
function judgeTemplate(question, judgeTree) {
  if (question.ours.refusal) return { difference: `we refuse: ${question.ours.refusal}` }
  const { parsed } = question.ours
  if (parsed.errors.length) return question.ours.development.errors.length ? {} : { difference: 'we compile what does not parse' }
  const faults = new Set()
  for (const build of /** @type {const} */ (['development', 'production'])) {
    const verdict = judgeBuild(build, question)
    if (verdict.difference) {
      const { whitespace, delimiters, predicates: { isCustomElement } } = question.options
      const options = { parseMode: 'html', comments: true, ns: 0, whitespace, delimiters, predicates: isCustomElement ? { isCustomElement } : {} }
      const misread = judgeTree({ subject: 'expressions3', source: question.source, options, ours: parsed })
      return misread.faults ? misread : { difference: `in ${build}, ${verdict.difference}` }
    }
    verdict.faults?.forEach(fault => faults.add(fault))
  }
  return { faults: [...faults] }
}

module.exports = { judgeTemplate }
