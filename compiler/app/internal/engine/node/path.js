/** @param {string} sep @param {(path: string) => string} clean @param {(path: string) => boolean} isAbsolute */
function flavour(sep, clean, isAbsolute) {
  const tail = sep === '/' ? /\/+$/ : /[\\/]+$/
  /** @param {string} path */
  const lastSeparator = path => Math.max(path.lastIndexOf('/'), path.lastIndexOf(sep))
  /** @param {unknown} path @returns {string} */
  const checked = path => {
    if (typeof path !== 'string') throw new TypeError(`a path must be a string, not ${path === null ? 'null' : typeof path}`)
    return path
  }
  const self = {
    sep, isAbsolute, delimiter: sep === '/' ? ':' : ';',
    /** @param {string} path */
    normalize: path => (tail.test(checked(path)) ? clean(path).replace(tail, '') + sep : clean(path)),
    /** @param {string[]} parts */
    join: (...parts) => self.normalize(parts.filter(checked).join(sep)),
    /** @param {string[]} parts */
    resolve: (...parts) => clean(parts.reduce((path, part) => (isAbsolute(checked(part)) ? part : path + sep + part), host.cwd)),
    /** @param {string} from @param {string} to */
    relative: (from, to) => host.rel(self.resolve(from), self.resolve(to)).replace(/^\.$/, '').replaceAll(host.separator, sep),
    /** @param {string} path */
    dirname(path) {
      const end = lastSeparator(checked(path).replace(tail, ''))
      return end > 0 ? path.slice(0, end) : isAbsolute(path) ? path[0] : '.'
    },
    /** @param {string} path @param {string} [suffix] */
    basename(path, suffix) {
      const trimmed = checked(path).replace(tail, '')
      const base = trimmed.slice(lastSeparator(trimmed) + 1)
      return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base
    },
    /** @param {string} path */
    extname(path) {
      const base = self.basename(path)
      return base.lastIndexOf('.') > 0 && base !== '..' ? base.slice(base.lastIndexOf('.')) : ''
    },
    /** @param {string} path */
    parse(path) {
      const base = self.basename(path), ext = self.extname(path)
      const dir = lastSeparator(path.replace(tail, '')) < 0 && !isAbsolute(path) ? '' : self.dirname(path)
      return { root: isAbsolute(path) ? path.slice(0, path.search(/[\\/]/) + 1) : '', dir, base, ext, name: base.slice(0, base.length - ext.length) }
    },
    /** @param {{root?: string, dir?: string, base?: string, name?: string, ext?: string}} parts */
    format: ({ root = '', dir, base, name = '', ext = '' }) => (dir && dir !== root ? dir + sep : root) + (base || name + ext.replace(/^[^.]/, '.$&')),
  }
  return self
}

const posix = flavour('/', host.cleanSlashes, path => path.startsWith('/'))
module.exports = { ...flavour(host.separator, host.clean, host.isAbs), posix, win32: host.partial('path.win32', { sep: '\\' }) }
