// Reads batches of questions from standard input, one JSON array a line, and
// answers each batch with a line of verdicts. It ends when its input does.
'use strict'
const readline = require('node:readline')
require('./mend3') // before anything else loads Vue 3, so that all get the copy that can be mended
const { Comparison } = require('./compare')
const { judgeComponent } = require('./component')
const { judgeModule } = require('./module')
const { judgeStyles } = require('./style')
const { judgeTemplate } = require('./template')
const vue2 = require('./vue2')
const vue3 = require('./vue3')
const { render } = require('./runtime')

/**
 * @typedef {object} Options The options of a parse, under Vue's names.
 * @property {'html' | 'sfc' | 'base'} parseMode
 * @property {'condense' | 'preserve'} [whitespace]
 * @property {boolean} comments
 * @property {0 | 1 | 2} ns
 * @property {[string, string]} [delimiters]
 * @property {string} [lang] Of a module.
 * @property {string} [filename] Of a compiled template or component.
 * @property {boolean} [keepComments] Whether a compiled template has them in production too.
 * @property {import('@vue/compiler-sfc').AssetURLOptions | false} [transformAssetUrls]
 * @property {Record<string, string[]>} [predicates] For each tag predicate, the tags for which it holds.
 *
 * @typedef {object} Question
 * @property {string} subject
 * @property {string} source
 * @property {Options} options
 * @property {object} ours The answer of vuelex.
 *
 * @typedef {object} Verdict
 * @property {string[]} [faults] The faults of Vue's that explain all differences.
 * @property {string} [difference] The first difference that none explains.
 * @property {string} [html] What a render function gave.
 *
 * @callback Ask Gives Vue's answer.
 * @param {string} source
 * @param {Options} options
 * @param {Comparison} [mending] If given, Vue's known faults are mended, and noted here as they occur.
 * @returns {object}
 */

/** @type {Record<string, Ask>} */
const subjects = { ...vue3, ...vue2 }

Error.stackTraceLimit = 0 // Vue makes an Error for each diagnostic

/**
 * Keeps what is compared of one of our errors. Its name and message are our own.
 * @param {string} subject
 * @param {{code?: number, loc?: object, start?: number, end?: number}} error
 */
function errorView(subject, { code, loc, start, end }) {
  if (subject === 'tree2') return { start, end }
  return code === undefined ? {} : { code, offset: loc.start.offset }
}

/**
 * Asks Vue as it is. Only if that differs is Vue asked again with its faults mended.
 * @param {Question} question
 * @returns {Verdict}
 */
function judge({ subject, source, options, ours }) {
  if (subject === 'render3' || subject === 'server3') return judgeTemplate({ subject, source, options, ours }, judge)
  if (subject === 'style3') return judgeStyles(ours)
  if (subject === 'component3') return judgeComponent({ subject, source, options, ours }, judge)
  if (subject === 'module') return judgeModule(source, options.lang, ours)
  const ask = subjects[subject]
  if (ours.refusal) return { difference: `we refuse: ${ours.refusal}` }
  ours.errors &&= ours.errors.map(error => errorView(subject, error))
  let threw = false
  try {
    if (!new Comparison(source, false).differ(ask(source, options), ours)) return {}
  } catch {
    threw = true
  }
  const lenient = new Comparison(source, true)
  let difference
  try {
    difference = lenient.differ(ask(source, options, lenient), ours)
  } catch (error) {
    // Any other error is as likely to be this script's as Vue's, and someone should look.
    if (!(error instanceof RangeError && /call stack/.test(error.message))) return { difference: `Vue threw ${error}` }
  }
  if (threw) lenient.note('throws')
  if (difference) return { difference }
  return lenient.faults.size ? { faults: [...lenient.faults] } : { difference: 'Vue gave two different answers' }
}

readline.createInterface({ input: process.stdin }).on('line', line => {
  /** @type {Question[]} */
  const questions = JSON.parse(line)
  const verdicts = questions.map(question => (question.subject === 'runtime' ? render(question.source, question.ours) : judge(question)))
  process.stdout.write(JSON.stringify(verdicts) + '\n')
})
