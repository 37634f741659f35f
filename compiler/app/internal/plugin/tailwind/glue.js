// Joins Tailwind's compiler to the build.

/** @typedef {{path: string, base: string}} Place */
/** @typedef {{has: (name: string, kind: 'static' | 'functional') => boolean}} Utilities */

/** @type {Utilities | undefined} those of the sheet that is being compiled */
let utilities

/** Has a theme show only the variables that start with a name when it is asked for that namespace. @param {{namespace: Function}} Theme */
function narrowNamespaces(Theme) {
  const { namespace } = Theme
  Theme.namespace = function (name) {
    const all = this.values
    const ends = ['', ...all.keys()].join('\0').split('\0' + name).slice(1)
    this.values = new Map(ends.map(end => name + end.split('\0', 1)[0]).map(key => [key, all.get(key)]))
    try {
      return namespace.call(this, name)
    } finally {
      this.values = all
    }
  }
}

/** @param {{functional: Function}} Utilities */
function noteUtilities(Utilities) {
  const { functional } = Utilities
  Utilities.functional = function (...args) {
    utilities = this
    return functional.apply(this, args)
  }
}

/** Returns a quick test that all classes pass. Most words of a project are prose or names in its code. @param {Utilities} [known] */
const mayBeClass = known => word => !known || /\W/.test(word) || known.has(word, 'static') || known.has(word, 'functional')

module.exports = {
  /**
   * Two loops of Tailwind's take half of its time in this engine. They are cut short, to the
   * same result, if this version has the shape that is expected.
   * @param {(css: string) => Promise<{theme: any, utilities: any}>} [loadDesignSystem]
   */
  async tune(loadDesignSystem) {
    const { theme, utilities } = (await loadDesignSystem?.('')) ?? {}
    if (theme?.values instanceof Map && theme.namespace?.length === 1) narrowNamespaces(Object.getPrototypeOf(theme))
    if (utilities?.functional && utilities.has?.('flex', 'static') && utilities.has('p', 'functional')) noteUtilities(Object.getPrototypeOf(utilities))
  },

  /**
   * @param {Function} compile Tailwind's
   * @param {string} css
   * @param {string} base
   * @param {(id: string, base: string) => Place & {content: string}} loadSheet
   * @param {(id: string, base: string) => Place} findModule
   */
  async compile(compile, css, base, loadSheet, findModule) {
    utilities = undefined
    const { features, root, sources, globs, build } = await compile(css, {
      base,
      loadStylesheet: async (id, from) => loadSheet(id, from),
      async loadModule(id, from) {
        const { path, base } = findModule(id, from)
        const exports = await host.require(path, base)
        return { path, base, module: exports.default ?? exports }
      },
    })
    const isWanted = mayBeClass(utilities)
    return { features, root, sources: sources ?? globs, build: words => build(words.filter(isWanted)) }
  },
}
