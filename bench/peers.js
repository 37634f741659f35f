// The JavaScript and Rust peers. With a node_modules folder and a JSON file of
// inputs, it reads lines of "PEER INPUTS PASSES" and answers each with nanoseconds.
// @ts-check
'use strict'
const fs = require('node:fs')
const path = require('node:path')
const readline = require('node:readline')
const { createRequire } = require('node:module')
const { vuePeer, vizePeer } = require('./component')

const [modules, inputsFile] = process.argv.slice(2)
const load = createRequire(path.join(modules, 'index.js'))
/** @type {Record<string, string[]>} */
const inputs = JSON.parse(fs.readFileSync(inputsFile, 'utf8'))

const vue3 = load('@vue/compiler-dom')
const vue2 = load('vue-template-compiler')
const babel = load('@babel/parser')
const onError = () => {}
const sfc = load('@vue/compiler-sfc')
const template = { filename: 'Bench.vue', id: 'id', isProd: true, compilerOptions: { sourceMap: false, expressionPlugins: ['typescript'] } }

/** @type {Record<string, (source: string) => unknown>} */
const peers = {
  vue3: source => vue3.parse(source, { comments: true, onError }),
  vue3sfc: source => vue3.parse(source, { comments: true, onError, parseMode: 'sfc' }),
  vue3expressions: source => vue3.parse(source, { comments: true, onError, prefixIdentifiers: true }),
  // As Vue sets it up for a script.
  'babel-js': source => babel.parse(source, { sourceType: 'module', plugins: ['importAttributes'] }),
  'babel-ts': source => babel.parse(source, { sourceType: 'module', plugins: ['importAttributes', 'typescript', 'explicitResourceManagement', 'decorators-legacy'] }),
  compileTemplate: source => sfc.compileTemplate({ ...template, source }),
  compileServerTemplate: source => sfc.compileTemplate({ ...template, source, ssr: true, ssrCssVars: [] }),
  compileStyle: source => sfc.compileStyle({ source, filename: 'Bench.vue', id: 'data-v-7ba5bd90', scoped: true, isProd: true }),
  compileComponent: vuePeer(sfc),
  vue2: source => vue2.compile(source),
}
if (process.platform === 'linux' && process.arch === 'x64') {
  const vize = load('@vizejs/native-linux-x64-gnu')
  peers.vizeCompileCss = source => vize.compileCss(source, { scoped: true, scopeId: 'data-v-7ba5bd90' })
  peers.vize = source => vize.parseTemplate(source, {})
  peers.vizeComponent = vizePeer(vize)
  peers.vizeCompile = source => vize.compile(source, { mode: 'module', prefixIdentifiers: true, hoistStatic: true, cacheHandlers: true, isTs: true })
}

readline.createInterface({ input: process.stdin }).on('line', (/** @type {string} */ line) => {
  const [peer, set, passes] = line.split(' ')
  const run = peers[peer]
  const start = process.hrtime.bigint()
  for (let pass = 0; pass < Number(passes); pass++) for (const source of inputs[set]) run(source)
  console.log(String(process.hrtime.bigint() - start))
})
