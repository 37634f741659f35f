/** @type {Record<string, string>} */
const variables = {}
for (const variable of host.environ ?? []) {
  const at = variable.indexOf('=', 1)
  if (at > 0) variables[variable.slice(0, at)] = variable.slice(at + 1)
}
const stream = { isTTY: false, write: () => true }

module.exports = {
  env: new Proxy(variables, { set: (_, name, value) => Reflect.set(variables, name, String(value)) }),
  argv: ['node', 'vite', ...(host.args ?? [])], execArgv: [], pid: 1,
  platform: host.os === 'windows' ? 'win32' : host.os, arch: host.arch === 'amd64' ? 'x64' : host.arch,
  version: 'v24.0.0', versions: { node: '24.0.0' }, release: { name: 'node' }, features: {}, browser: undefined, type: undefined,
  stdout: stream, stderr: stream,
  cwd: () => host.cwd,
  on() {}, once() {}, emitWarning() {},
  /** @param {Function} f @param {unknown[]} args */
  nextTick: (f, ...args) => queueMicrotask(() => f(...args)),
  /** @param {string} name */
  getBuiltinModule: name => host.require(name, host.cwd),
  /** @param {number} [status] */
  exit(status = 0) { throw new Error(`the configuration ends the program with the status ${status}`) },
}
