// Joins SVGO to the build.

let isMissed = false

/** Stands for a library that is not loaded, and for each of its parts. SVGO may catch what it throws. @type {Function} */
const absent = host.withRest(function () {
  isMissed = true
  throw new Error('this library is not loaded')
}, () => absent)

const Eager = RegExp

/** Returns an expression that is compiled at its first use. @param {string} source @param {string} flags @returns {RegExp} */
function lazyRegExp(source, flags) {
  let compiled
  const real = () => (compiled ??= new Eager(source, flags))
  return new Proxy(Object.create(Eager.prototype), {
    get: (_, key) => (typeof real()[key] === 'function' ? real()[key].bind(real()) : real()[key]),
    set: (_, key, value) => Reflect.set(real(), key, value),
  })
}

module.exports = {
  absent,

  // One of SVGO's expressions that ignore case takes longer to compile than all else does to load, and is seldom used.
  beforeLoading() {
    globalThis.RegExp = new Proxy(Eager, { construct: (_, args) => (args[1]?.includes('i') ? lazyRegExp(args[0], args[1]) : new Eager(...args)) })
  },

  /**
   * @param {(svg: string, config: object) => {data: string}} optimize SVGO's
   * @param {object} [config]
   * @returns {(svg: string, path: string) => string | undefined} which gives nothing if an absent library was called
   */
  bind(optimize, config) {
    globalThis.RegExp = Eager
    const wasMissed = isMissed // while SVGO was loaded
    return (svg, path) => {
      isMissed = wasMissed
      const { data } = optimize(svg, { ...config, path })
      return isMissed ? undefined : data
    }
  },
}
