// Loads a file of Vue's so that some of its private names can be reached.
'use strict'
const fs = require('node:fs')
const { createRequire } = require('node:module')
const vm = require('node:vm')

/**
 * @param {string} file
 * @param {string} exposed An object literal, evaluated inside the file and added to its exports.
 * @param {{context?: vm.Context, edit?: (code: string) => string}} [settings]
 * @returns {object} The exports.
 */
function load(file, exposed, { context, edit = code => code } = {}) {
  const code = `${edit(fs.readFileSync(file, 'utf8'))}\n;Object.assign(exports, ${exposed})`
  const exports = {}
  vm.compileFunction(code, ['exports', 'require', 'process'], { filename: file, parsingContext: context })(
    exports, createRequire(file), { env: { NODE_ENV: 'development' } })
  return exports
}

module.exports = { load }
