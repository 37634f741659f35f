// Joins Tailwind's compiler to the build.

/** @typedef {{path: string, base: string}} Place */
module.exports = {
  /**
   * @param {Function} compile Tailwind's
   * @param {string} css
   * @param {string} base
   * @param {(id: string, base: string) => Place & {content: string}} loadSheet
   * @param {(id: string, base: string) => Place} findModule
   */
  async compile(compile, css, base, loadSheet, findModule) {
    const { features, root, sources, globs, build } = await compile(css, {
      base,
      loadStylesheet: async (id, from) => loadSheet(id, from),
      async loadModule(id, from) {
        const { path, base } = findModule(id, from)
        const exports = await host.require(path, base)
        return { path, base, module: exports.default ?? exports }
      },
    })
    return { features, root, sources: sources ?? globs, build }
  },
}
