// What a user would write in place of `vuelex check`: have Vue's own package read each
// component, and count those that it refuses. It takes "--syntax FOLDER", or the paths of components.
// @ts-check
'use strict'
const fs = require('node:fs')
const path = require('node:path')
const { createRequire } = require('node:module')
const { vuePeer } = require('./component')

const [modules, ...args] = process.argv.slice(2)
/** @type {typeof import('@vue/compiler-sfc')} */
const sfc = createRequire(path.join(modules, 'index.js'))('@vue/compiler-sfc')

/** @param {string} filename */
const hasBadSyntax = filename => sfc.parse(fs.readFileSync(filename, 'utf8'), { filename, sourceMap: false }).errors.length > 0

const compile = vuePeer(sfc)

/**
 * Vue finds the other errors only by compiling.
 * @param {string} filename
 */
function isRefused(filename) {
  try {
    return compile(filename)?.errors?.length > 0
  } catch {
    return true
  }
}

const refused = args[0] === '--syntax'
  ? fs.readdirSync(args[1], { recursive: true, encoding: 'utf8' }).filter(name => name.endsWith('.vue') && hasBadSyntax(path.join(args[1], name)))
  : args.filter(isRefused)
console.log(`${refused.length} components have errors`)
