// Runs render functions in Vue 2's own runtime.
'use strict'

/**
 * @param {string} setup A JavaScript expression for the component's other options. Only tests write it.
 * @param {{render: string, staticRenderFns: string[]}} compiled
 * @returns {import('./main').Verdict}
 */
function render(setup, { render, staticRenderFns }) {
  const Vue = require('vue')
  const renderer = require('vue-server-renderer').createRenderer()
  const problems = []
  Vue.config.warnHandler = problem => problems.push(problem)
  let html
  try {
    const component = { ...new Function(`return (${setup})`)(), render: new Function(render), staticRenderFns: staticRenderFns.map(code => new Function(code)) }
    // With no asynchronous component, the callback comes before the call returns.
    renderer.renderToString(new Vue(component), (error, result) => (error ? problems.push(error) : (html = result)))
  } catch (error) {
    problems.push(error)
  }
  return { html, difference: problems.join('; ') }
}

module.exports = { render }
