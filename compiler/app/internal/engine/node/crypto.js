/** @template {ArrayBufferView} T @param {T} view @returns {T} */
const getRandomValues = view => (host.random(new Uint8Array(view.buffer, view.byteOffset, view.byteLength)), view)
/** @param {number} size */
const randomBytes = size => getRandomValues(Buffer.alloc(size))

/** @param {string} algorithm */
function createHash(algorithm) {
  /** @type {Buffer[]} */
  const parts = []
  return {
    /** @param {string | Uint8Array} data @param {string} [encoding] */
    update(data, encoding) { return parts.push(Buffer.from(data, encoding)), this },
    /** @param {string} [encoding] */
    digest(encoding) {
      const sum = Buffer.from(host.digest(algorithm.toLowerCase().replace('-', ''), new Uint8Array(Buffer.concat(parts))))
      return encoding ? sum.toString(encoding) : sum
    },
  }
}

module.exports = {
  createHash, getRandomValues, randomBytes,
  /** @param {string} algorithm @param {string | Uint8Array} data @param {string} [encoding] */
  hash: (algorithm, data, encoding = 'hex') => createHash(algorithm).update(data).digest(encoding),
  randomUUID() {
    const bytes = randomBytes(16)
    bytes[6] = (bytes[6] & 0x0f) | 0x40, bytes[8] = (bytes[8] & 0x3f) | 0x80
    return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
  },
}
