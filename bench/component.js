// The peers that compile a component for production. Each is given a path, and reads the file only once.
// @ts-check
'use strict'
const fs = require('node:fs')
const { createRequire } = require('node:module')

/** @type {Map<string, string>} */
const sources = new Map()

/** @param {string} filename */
function sourceOf(filename) {
  if (!sources.has(filename)) sources.set(filename, fs.readFileSync(filename, 'utf8'))
  return sources.get(filename)
}

/**
 * Vue's compiler, called as its plugin for Vite calls it.
 * @param {typeof import('@vue/compiler-sfc')} sfc
 * @returns {(filename: string) => object & {errors?: unknown[]} | undefined}
 */
const vuePeer = sfc => filename => {
  sfc.registerTS(() => createRequire(filename)('typescript'))
  sfc.parseCache.clear()
  const { descriptor } = sfc.parse(sourceOf(filename), { filename, sourceMap: false })
  const { template, script, scriptSetup } = descriptor
  const templateOptions = { id: 'id', filename, isProd: true, compilerOptions: { sourceMap: false } }
  const compiled = script || scriptSetup ? sfc.compileScript(descriptor, { id: 'id', isProd: true, inlineTemplate: true, templateOptions, sourceMap: false }) : undefined
  if (scriptSetup || !template) return compiled
  const compilerOptions = { sourceMap: false, bindingMetadata: compiled?.bindings, expressionPlugins: script?.lang?.startsWith('ts') ? ['typescript'] : [] }
  return sfc.compileTemplate({ ...templateOptions, compilerOptions, source: template.content, ast: template.ast })
}

/**
 * Vize, which leaves TypeScript in place as the others do, and is told that no file changes.
 * @param {{beginTypeResolutionBatch(): object, compileSfc(source: string, options: object): unknown}} vize
 * @returns {(filename: string) => unknown}
 */
function vizePeer(vize) {
  /** @type {object | undefined} */
  let batch
  return filename => {
    batch ??= vize.beginTypeResolutionBatch()
    return vize.compileSfc(sourceOf(filename), { filename, sourceMap: false, inlineTemplate: true, isProd: true, isTs: true })
  }
}

module.exports = { vuePeer, vizePeer }
