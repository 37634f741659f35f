const path = host.builtin('path')

/** @param {string | URL} file */
const absolute = file => path.resolve(file?.protocol ? host.builtin('url').fileURLToPath(file) : file)

/** Calls the host, and gives its error Node's code. @template T @param {(file: string) => T} f @param {string | URL} file @returns {T} */
function attempt(f, file) {
  try {
    return f(absolute(file))
  } catch (error) {
    if (!error.value) throw error
    const code = host.isMissing(error.value) ? 'ENOENT' : 'EIO'
    throw Object.assign(new Error(`${code}: ${error.message}`), { code })
  }
}

/** @param {string} kind */
const tests = kind => ({ isFile: () => kind === '-', isDirectory: () => kind === 'd', isSymbolicLink: () => kind === 'L' })

/** @param {boolean} follow @returns {(file: string | URL, options?: {throwIfNoEntry?: boolean}) => object | undefined} */
const stat = follow => (file, options) => {
  if (options?.throwIfNoEntry === false && !existsSync(file)) return undefined
  const { kind, size, time } = attempt(name => host.stat(name, follow), file)
  return { ...tests(kind), size, mtimeMs: time, mtime: new Date(time) }
}

/** @param {string | URL} file */
function existsSync(file) {
  try {
    return !!host.stat(absolute(file), true)
  } catch {
    return false
  }
}

const reading = {
  stat: stat(true),
  lstat: stat(false),
  /** @param {string | URL} file */
  access: file => void stat(true)(file),
  /** @param {string | URL} file */
  realpath: file => attempt(host.realPath, file),
  /** @param {string | URL} file @param {string | {encoding?: string}} [options] */
  readFile(file, options) {
    const encoding = typeof options === 'string' ? options : options?.encoding
    if (/^utf-?8$/i.test(encoding)) return attempt(host.readText, file)
    const bytes = Buffer.from(attempt(host.read, file))
    return encoding ? bytes.toString(encoding) : bytes
  },
  /** @param {string | URL} dir @param {{withFileTypes?: boolean, recursive?: boolean}} [options] */
  readdir(dir, options) {
    const top = dir?.protocol ? absolute(dir) : dir, folders = [''], list = []
    for (const folder of folders) {
      const parentPath = folder ? path.join(top, folder) : top
      for (const entry of attempt(host.readDir, parentPath)) {
        const name = entry.slice(1)
        list.push(options?.withFileTypes ? { ...tests(entry[0]), name, parentPath, path: parentPath } : path.join(folder, name))
        if (options?.recursive && entry[0] === 'd') folders.push(path.join(folder, name))
      }
    }
    return list
  },
}

const writing = 'appendFile chmod chown copyFile cp link mkdir mkdtemp rename rm rmdir symlink truncate unlink utimes write writeFile'.split(' ')
/** @param {string} name @returns {() => void} With --skip it does nothing. */
const refused = name => () => host.refuse(`fs.${name}`, `fs.${name} is refused: a configuration cannot write files`)

const promises = {}
const fs = { existsSync, promises: host.partial('fs.promises', promises), constants: { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 }, createWriteStream: refused('createWriteStream') }
for (const name of [...Object.keys(reading), ...writing]) {
  const f = reading[name] ?? refused(name)
  fs[`${name}Sync`] = reading[name] ?? refused(`${name}Sync`)
  Object.defineProperty(promises, name, { enumerable: true, value: async (...args) => f(...args) })
  fs[name] = (...args) => {
    const done = args.pop()
    promises[name](...args).then(result => done(null, result), done)
  }
}
fs.realpathSync.native = fs.realpathSync
module.exports = fs
