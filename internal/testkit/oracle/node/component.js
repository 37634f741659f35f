// Compares a compiled component with Vue 3's, whose parts are put together as Vue's plugin for Vite does.
'use strict'
const { isDeepStrictEqual } = require('node:util')
const { withCompiler, discard } = require('./compilers')
const { differ } = require('./program')

/**
 * @typedef {object} Compiled
 * @property {boolean} production
 * @property {boolean} server
 * @property {string} code
 * @property {'js' | 'jsx' | 'ts' | 'tsx'} lang
 * @property {Record<string, string>} bindings
 * @property {string} [error]
 *
 * @typedef {{code?: string, bindings?: Record<string, unknown>, error?: string, foreign?: boolean}} Wanted
 */

/** @type {Record<Compiled['lang'], string[]>} */
const plugins = { js: [], jsx: ['jsx'], ts: ['typescript', 'decorators-legacy'], tsx: ['typescript', 'decorators-legacy', 'jsx'] }

/** What joins the parts is our own. It starts at one of these. */
const JOINING = /\n(const _sfc_join = |export default _sfc_main\n$)[^]*/

/**
 * @param {typeof import('@vue/compiler-sfc')} sfc
 * @param {string} source
 * @param {string} filename
 * @param {Compiled} mode
 * @returns {Wanted}
 */
function compile(sfc, source, filename, { production: isProd, server: ssr, lang }) {
  sfc.parseCache.clear()
  const { descriptor, errors } = sfc.parse(source, { filename, sourceMap: false })
  if (errors.length) return { error: errors[0].message }
  const { template, script, scriptSetup, styles } = descriptor
  if ([template, script, scriptSetup].some(b => b?.src || (b?.lang && !(b === template ? /^html$/ : /^[jt]sx?$/).test(b.lang)))) return { foreign: true }
  for (const { content, scoped } of styles.filter(style => !style.src && /^(css|postcss|pcss|)$/.test(style.lang ?? ''))) {
    const [error] = sfc.compileStyle({ source: content, filename, id: 'data-v-id', scoped, isProd }).errors
    if (error) return { error: error.message }
  }
  const inlineTemplate = isProd && Boolean(scriptSetup)
  const compilerOptions = { sourceMap: false, expressionPlugins: lang.startsWith('ts') ? ['typescript'] : [] }
  const templateOptions = {
    id: 'id', filename, isProd, ssr, compilerOptions,
    scoped: styles.some(style => style.scoped), slotted: descriptor.slotted, ssrCssVars: descriptor.cssVars,
  }
  const { content, bindings } = script || scriptSetup
    ? sfc.compileScript(descriptor, { id: 'id', isProd, inlineTemplate, templateOptions, genDefaultAs: '_sfc_main', sourceMap: false })
    : { content: 'const _sfc_main = {}', bindings: undefined }
  if (!template || inlineTemplate) return { code: content, bindings }
  compilerOptions.bindingMetadata = bindings
  const render = sfc.compileTemplate({ ...templateOptions, source: template.content, ast: template.ast })
  if (render.errors.length) return { error: render.errors[0].message }
  return { code: `${content}\n${render.code.replace('\nexport function ', '\nfunction _sfc_')}`, bindings }
}

/**
 * @param {string} source
 * @param {string} filename
 * @param {Compiled} got
 * @returns {import('./main').Verdict}
 */
function judgeMode(source, filename, got) {
  const build = got.production ? 'production' : 'development'
  /** @type {Wanted} */
  let want
  try {
    want = withCompiler(build, sfc => compile(sfc, source, filename, got))
  } catch (error) {
    // What Vue throws on purpose has its name or a code.
    if (!/^\[@?vue\//.test(error.message) && error.code === undefined) return discard(build), { faults: ['throws'] }
    want = { error: error.message }
  }
  if (want.foreign) return {}
  if (want.error !== undefined) return got.error ? {} : { difference: `Vue rejects it: ${want.error.split('\n')[0]}` }
  const verdict = differ(want.code, got.error ? want.code : got.code.replace(JOINING, ''), plugins[got.lang])
  if (verdict.faults?.includes('invalid-code') || !want.code.includes('const _sfc_main')) return { faults: ['invalid-code'] }
  if (got.error) return { difference: `Vue accepts it; we say ${got.error}` }
  const kinds = Object.fromEntries(Object.entries(want.bindings ?? {}).filter(([, kind]) => typeof kind === 'string'))
  if (!isDeepStrictEqual(kinds, got.bindings)) return { difference: `Vue's bindings are ${JSON.stringify(kinds)}, and ours ${JSON.stringify(got.bindings)}` }
  return verdict
}

/**
 * @param {import('./main').Question} question
 * @param {(question: import('./main').Question) => import('./main').Verdict} judgeTree
 * @returns {import('./main').Verdict}
 */
function judgeComponent({ source, options, ours }, judgeTree) {
  if (ours.refusal) return { difference: `we refuse: ${ours.refusal}` }
  if (ours.parsed.errors.length) return ours.modes[0].error ? {} : { difference: 'we compile what does not parse' }
  const faults = new Set()
  for (const got of ours.modes) {
    // The server's code drops handlers and keys unread, so what is not valid may show only in the browser's.
    if (got.server && faults.has('invalid-code') && got.error?.includes('(invalid-expression)')) continue
    const verdict = judgeMode(source, options.filename, got)
    if (verdict.difference) {
      const misread = judgeTree({ subject: 'expressions3', source, options: { parseMode: 'sfc', comments: true, ns: 0, predicates: {} }, ours: ours.parsed })
      const mode = `${got.production ? 'production' : 'development'} for the ${got.server ? 'server' : 'browser'}`
      return misread.faults ? misread : { difference: `in ${mode}, ${verdict.difference}` }
    }
    verdict.faults?.forEach(fault => faults.add(fault))
  }
  return { faults: [...faults] }
}

module.exports = { judgeComponent }
