// The browser's part of "vuelex build --serve". The server adds a call of show, with the errors of the latest build.
// @ts-check

new EventSource('/esbuild').addEventListener('change', () => location.reload())

/** @param {string} errors */
function show(errors) {
  if (!errors) return
  const overlay = document.createElement('pre')
  overlay.id = 'vuelex-errors'
  overlay.textContent = errors
  overlay.style.cssText = 'position:fixed;inset:0;z-index:2147483647;margin:0;padding:2em;overflow:auto;color:#eee;background:#181818;font:14px/1.5 monospace'
  document.documentElement.append(overlay)
}
