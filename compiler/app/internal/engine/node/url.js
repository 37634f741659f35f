const path = host.builtin('path')

class URLSearchParams {
  /** @type {[string, string][]} */
  #pairs
  /** @param {string | Record<string, string> | Iterable<[string, string]>} [from] */
  constructor(from = '') {
    this.#pairs = typeof from !== 'string' ? (from[Symbol.iterator] ? [...from] : Object.entries(from))
      : from.replace(/^\?/, '').split('&').filter(Boolean).map(pair => /^([^=]*)=?(.*)$/.exec(pair).slice(1).map(text => decodeURIComponent(text.replaceAll('+', ' '))))
  }
  /** @param {string} name */
  getAll(name) { return this.#pairs.filter(pair => pair[0] === name).map(pair => pair[1]) }
  /** @param {string} name */
  get(name) { return this.getAll(name)[0] ?? null }
  /** @param {string} name */
  has(name) { return this.get(name) !== null }
  /** @param {string} name @param {string} value */
  append(name, value) { this.#pairs.push([name, String(value)]) }
  /** @param {string} name */
  delete(name) { this.#pairs = this.#pairs.filter(pair => pair[0] !== name) }
  /** @param {string} name @param {string} value */
  set(name, value) {
    const at = this.#pairs.findIndex(pair => pair[0] === name)
    this.delete(name)
    this.#pairs.splice(at < 0 ? this.#pairs.length : at, 0, [name, String(value)])
  }
  entries() { return this.#pairs.values() }
  [Symbol.iterator]() { return this.entries() }
  toString() { return this.#pairs.map(pair => pair.map(text => encodeURIComponent(text).replaceAll('%20', '+')).join('=')).join('&') }
}

const defaultPorts = { 'http:': '80', 'ws:': '80', 'https:': '443', 'wss:': '443', 'file:': '' }

class URL {
  #query = ''
  /** @type {URLSearchParams | undefined} */
  #params
  /** @param {string | URL} address @param {string | URL} [base] */
  constructor(address, base = '') {
    const { query, fragment, ...parts } = host.parseURL(String(address), String(base))
    Object.assign(this, parts, { search: query, hash: fragment && `#${fragment}` })
    if (this.protocol in defaultPorts) this.pathname ||= '/'
    if (this.port === defaultPorts[this.protocol]) this.port = ''
  }
  get searchParams() { return (this.#params ??= new URLSearchParams(this.#query)) }
  get search() { return String(this.#params ?? this.#query).replace(/^./, '?$&') }
  set search(text) { this.#query = text.replace(/^\?/, ''), this.#params = undefined }
  get #scheme() { return this.protocol.replace(/:?$/, ':') }
  get host() { return this.hostname + (this.port && `:${this.port}`) }
  get origin() { return this.hostname ? `${this.#scheme}//${this.host}` : 'null' }
  get href() {
    const user = this.username && `${this.username}${this.password && `:${this.password}`}@`
    return this.#scheme + (this.hostname || this.protocol === 'file:' ? `//${user}${this.host}` : '') + this.pathname + this.search + this.hash
  }
  toString() { return this.href }
  toJSON() { return this.href }
}

module.exports = {
  URL, URLSearchParams,
  /** @param {string | URL} address */
  fileURLToPath(address) {
    const { protocol, pathname } = new URL(address)
    if (protocol !== 'file:') throw new TypeError(`${address} is not the URL of a file`)
    return host.os === 'windows' ? decodeURIComponent(pathname).slice(1).replaceAll('/', '\\') : decodeURIComponent(pathname)
  },
  /** @param {string} file */
  pathToFileURL(file) {
    const slashed = path.resolve(file).replaceAll(path.sep, '/').replace(/^\/?/, '/').replace(/\/?$/, file.endsWith('/') ? '/' : '')
    return new URL(`file://${encodeURI(slashed).replace(/[?#]/g, encodeURIComponent)}`)
  },
}
