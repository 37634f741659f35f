/** @param {string} [name] */
const encodingOf = (name = 'utf8') => name.toLowerCase().replace('-', '')
/** @param {string} encoding */
const isOneByte = encoding => /^(latin1|binary|ascii)$/.test(encoding)

class Buffer extends Uint8Array {
  /** @param {string | ArrayBuffer | ArrayLike<number>} data @param {string} [encoding] */
  static from(data, encoding) {
    if (typeof data !== 'string') return new Buffer(data)
    return new Buffer(isOneByte(encodingOf(encoding)) ? Array.from(data, c => c.charCodeAt(0)) : host.decode(data, encodingOf(encoding)))
  }
  /** @param {number} size */
  static alloc(size) { return new Buffer(size) }
  /** @param {unknown} value */
  static isBuffer(value) { return value instanceof Buffer }
  /** @param {string} text @param {string} [encoding] */
  static byteLength(text, encoding) { return Buffer.from(text, encoding).length }
  /** @param {Uint8Array[]} parts */
  static concat(parts) {
    const whole = new Buffer(parts.reduce((size, part) => size + part.length, 0))
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0)
    return whole
  }
  /** @param {string} [encoding] @param {number} [start] @param {number} [end] */
  toString(encoding, start, end) {
    const bytes = new Uint8Array(this.subarray(start, end))
    return isOneByte(encodingOf(encoding)) ? Array.from(bytes, byte => String.fromCharCode(byte)).join('') : host.encode(bytes, encodingOf(encoding))
  }
}

module.exports = {
  Buffer,
  TextEncoder: class { encode(text = '') { return new Uint8Array(Buffer.from(text)) } },
  TextDecoder: class { decode(bytes = []) { return Buffer.from(bytes).toString().replace(/^\uFEFF/, '') } },
  /** @param {string} text */
  atob: text => Buffer.from(text, 'base64').toString('latin1'),
  /** @param {string} text */
  btoa: text => Buffer.from(text, 'latin1').toString('base64'),
}
