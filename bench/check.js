// What a user would write in place of `vuelex check --syntax`: parse each component in a
// folder with Vue's own package, and count the errors.
// @ts-check
'use strict'
const fs = require('node:fs')
const path = require('node:path')
const { createRequire } = require('node:module')

const [modules, folder] = process.argv.slice(2)
/** @type {{ parse(source: string, options: object): { errors: unknown[] } }} */
const sfc = createRequire(path.join(modules, 'index.js'))('@vue/compiler-sfc')

let errors = 0
for (const filename of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
  if (filename.endsWith('.vue')) {
    errors += sfc.parse(fs.readFileSync(path.join(folder, filename), 'utf8'), { filename, sourceMap: false }).errors.length
  }
}
console.log(`${errors} errors`)
