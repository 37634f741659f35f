// Those of Node's modules of which a configuration needs only a few lines.

/** @param {unknown} value @param {string} [message] */
function assert(value, message = 'an assertion failed') {
  if (!value) throw new Error(message)
}

module.exports = {
  assert: Object.assign(assert, { ok: assert }),
  console,
  dns: { setDefaultResultOrder() {} }, // these three only prepare Vite's own server
  http: { Agent: class {} },
  https: { Agent: class {} },
  module: {
    builtinModules: [],
    /** @param {string | URL} file */
    createRequire(file) {
      const name = String(file).startsWith('file:') ? host.builtin('url').fileURLToPath(file) : file
      return host.requireFrom(name.endsWith('/') ? name : host.builtin('path').dirname(name))
    },
  },
  os: {
    EOL: host.os === 'windows' ? '\r\n' : '\n', homedir: () => host.home, tmpdir: () => host.tmp, platform: () => process.platform, arch: () => process.arch,
    hostname: host.hostname, availableParallelism: () => host.cores, cpus: () => Array.from({ length: host.cores }, () => ({})),
  },
  perf_hooks: { performance },
  tty: { isatty: () => false },
  util: {
    /** @param {Function} f */
    promisify: f => (...args) => new Promise((resolve, reject) => f(...args, (error, result) => (error ? reject(error) : resolve(result)))),
    /** @param {Function} f */
    deprecate: f => f,
    /** @param {Function} child @param {Function} parent */
    inherits: (child, parent) => void Object.setPrototypeOf(child.prototype, parent.prototype),
    /** @param {unknown} _ @param {string} text */
    styleText: (_, text) => text,
    debuglog: () => () => {},
    inspect: String,
  },
}
