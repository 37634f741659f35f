// Stand-ins for the small packages that configurations and resolvers use, and that need more of Node than there is.
const fs = host.builtin('fs'), path = host.builtin('path')

/** @param {string} name @param {{paths?: string[]}} [options] */
function getPackageInfoSync(name, { paths = [host.cwd] } = {}) {
  const rootPath = paths.map(dir => host.packageDir(name, dir)).find(Boolean)
  if (!rootPath) return undefined
  const packageJsonPath = path.join(rootPath, 'package.json')
  const packageJson = JSON.parse(fs.readFileSync(packageJsonPath, 'utf8'))
  return { name, version: packageJson.version, rootPath, packageJsonPath, packageJson }
}

/** @param {string} module @returns {(patterns: string | string[], options?: {cwd?: string, absolute?: boolean, ignore?: string | string[]}) => string[]} */
const globOf = module => (patterns, { cwd = '', absolute, ignore = [], ...others } = {}) => {
  for (const [key, value] of Object.entries(others)) {
    if (value && !/^(onlyFiles|nodir|posix|unique|suppressErrors)$/.test(key)) host.refuse(`${module}.${key}`, `the option ${key} of ${module} is not available to a configuration`)
  }
  if (module === 'glob' && !others.nodir && [patterns].flat().some(pattern => !/\.[^/]*$/.test(pattern))) {
    host.refuse('glob.folders', 'glob finds only files here: give it an extension, or the option nodir')
  }
  const list = [patterns, [ignore].flat().map(pattern => `!${pattern}`)].flat(), dir = path.resolve(cwd)
  const start = module === 'fast-glob' && list[0].startsWith('./') ? './' : ''
  return Array.from(host.glob(dir, list), file => (absolute || path.isAbsolute(list[0]) ? file : start + path.relative(dir, file)).replaceAll(path.sep, '/'))
}

/** @param {string} module */
function globPackage(module) {
  const sync = globOf(module), glob = async (...args) => sync(...args)
  return Object.assign(glob, { sync, glob, globSync: sync, async: glob })
}

/** @param {string} name */
const camel = name => name.replace(/-(\w)/g, (_, c) => c.toUpperCase())

/** @param {string} dir @param {(svg: string) => string | Promise<string>} [transform] @returns {(name: string) => Promise<string | undefined>} */
const FileSystemIconLoader = (dir, transform) => async name => {
  const spellings = [name, camel(name), camel(`-${name}`), name.replaceAll('-', '_')]
  const file = spellings.map(spelling => path.join(dir, `${spelling}.svg`)).find(fs.existsSync)
  const svg = file && fs.readFileSync(file, 'utf8').replace(/^[^]*?(?=<svg)/, '')
  return svg && transform ? transform(svg) : svg
}

const debug = () => Object.assign(() => {}, { enabled: false })
/** @param {string} specifier @param {{paths?: string[]}} [options] */
const resolveModule = (specifier, { paths = [host.cwd] } = {}) => paths.map(dir => host.find(specifier, dir)).find(Boolean)
/** @param {string | URL} file */
const readJsonSync = file => JSON.parse(fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, ''))

/** Returns the attributes of Vuetify's components that hold the address of an image. */
function vuetifyAssets() {
  const avatars = ['prependAvatar', 'appendAvatar'], sources = ['src', 'lazySrc', 'srcset']
  /** @param {string} name */
  const spellings = name => [...new Set([name, name.replace(/\B[A-Z]/g, '-$&').toLowerCase()])]
  const components = {
    VAppBar: ['image'], VAvatar: ['image'], VBanner: ['avatar'], VCard: ['image', ...avatars], VCardItem: avatars, VCarouselItem: sources,
    VChip: avatars, VImg: sources, VListItem: avatars, VNavigationDrawer: ['image'], VParallax: sources, VToolbar: ['image'],
  }
  const tags = { video: ['src', 'poster'], source: ['src'], img: ['src'], image: ['xlink:href', 'href'], use: ['xlink:href', 'href'] }
  for (const [name, props] of Object.entries(components)) for (const tag of spellings(name)) tags[tag] = props.flatMap(spellings)
  return tags
}

/** @type {Record<string, () => object>} */
module.exports = {
  'local-pkg': () => ({
    getPackageInfoSync, resolveModule,
    getPackageInfo: async (name, options) => getPackageInfoSync(name, options),
    isPackageExists: (name, options) => !!getPackageInfoSync(name, options),
    importModule: async name => host.requireFrom(host.cwd)(name),
  }),
  mlly: () => ({ resolvePathSync: name => host.requireFrom(host.cwd).resolve(name) }),
  debug: () => debug,
  obug: () => ({ createDebug: debug }),
  'fast-glob': () => globPackage('fast-glob'),
  glob: () => globPackage('glob'),
  tinyglobby: () => globPackage('tinyglobby'),
  'fs-extra': () => ({
    ...fs, ...fs.promises, readJsonSync, readJSONSync: readJsonSync, pathExistsSync: fs.existsSync,
    readJson: async file => readJsonSync(file), pathExists: async file => fs.existsSync(file),
  }),
  'unplugin-icons/loaders': () => ({ FileSystemIconLoader, FileSystemHMRIconLoader: FileSystemIconLoader }),
  '@rollup/pluginutils': () => (({ createFilter, normalizePath }) => ({ createFilter, normalizePath }))(host.require('vite', host.cwd)),
  'vite-plugin-vuetify': () => host.recorder('vite-plugin-vuetify', 'default', { transformAssetUrls: vuetifyAssets() }),
}
