// The names that a Vue 3 template uses and does not bind. Vue's walker finds
// the names in one expression; the scopes between expressions are added here.
'use strict'
const { NodeTypes, extractIdentifiers, walkIdentifiers } = require('@vue/compiler-dom')
const { camelize } = require('@vue/shared')

const LITERALS = ['true', 'false', 'null', 'this']

/**
 * @param {object | undefined} expression
 * @returns {string[]} The names that it uses and does not bind itself.
 */
function used(expression) {
  if (expression?.ast === null) return [expression.content] // Vue spares Babel a lone name
  if (expression?.ast?.body?.length === 0) return [] // Vue's walker trips over a handler without statements
  const names = []
  if (expression?.ast) walkIdentifiers(expression.ast, identifier => names.push(identifier.name))
  return names
}

/**
 * @param {object | undefined} parameters
 * @returns {string[]} The names that they bind.
 */
function bound(parameters) {
  if (!parameters) return []
  if (!parameters.ast) return [parameters.content]
  return parameters.ast.params.flatMap(pattern => extractIdentifiers(pattern).map(identifier => identifier.name))
}

/**
 * @param {string[]} names
 * @param {string[]} scope
 */
const outside = (names, scope) => names.filter(name => !scope.includes(name))

/**
 * @param {object} directive
 * @returns {string[]} What its value uses, unless that is v-for's or v-if's.
 */
function usedByValue({ name, arg, exp }) {
  switch (name) {
    case 'for':
    case 'if':
    case 'else-if':
      return []
    case 'slot':
      return outside(used(exp), bound(exp))
    case 'on':
      return outside(used(exp), ['$event'])
    case 'bind':
      return !exp && arg?.isStatic ? [camelize(arg.content)] : used(exp)
    default:
      return used(exp)
  }
}

/**
 * @param {object} node
 * @returns {string[]} The free names of a node, once for each use.
 */
function free(node) {
  if (node.type === NodeTypes.INTERPOLATION) return used(node.content)
  if (node.type !== NodeTypes.ELEMENT) return []
  const directives = node.props.filter(attribute => attribute.type === NodeTypes.DIRECTIVE)
  const named = (...names) => directives.filter(directive => names.includes(directive.name))
  const { source, value, key, index } = named('for')[0]?.forParseResult ?? {}
  const aliases = [value, key, index]
  const inLoop = [
    ...aliases.flatMap(used),
    ...directives.flatMap(directive => [...used(directive.arg), ...usedByValue(directive)]),
    ...outside(node.children.flatMap(free), bound(named('slot').at(-1)?.exp)),
  ]
  return [...named('if', 'else-if').flatMap(({ exp }) => used(exp)), ...used(source), ...outside(inLoop, aliases.flatMap(bound))]
}

/** @param {object[]} nodes */
const freeNames = nodes => outside(nodes.flatMap(free), LITERALS)

module.exports = { freeNames }
