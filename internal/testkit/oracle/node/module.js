// Compares a module with what Babel's parser makes of it, as Vue sets that up for each language.
'use strict'
const { babelParse } = require('@vue/compiler-sfc')

const typescript = ['explicitResourceManagement', 'decorators-legacy']
/** @type {Record<string, unknown[]>} */
const plugins = {
  js: [],
  jsx: ['jsx'],
  ts: ['typescript', ...typescript],
  tsx: ['jsx', 'typescript', ...typescript],
  'd.ts': [['typescript', { dts: true }], ...typescript],
}

/** For each of our kinds of node that is compared, Babel's names for it. */
const namesOf = {
  Comment: 'CommentLine CommentBlock',
  Array: 'ArrayExpression ArrayPattern',
  Object: 'ObjectExpression ObjectPattern',
  Unary: 'UnaryExpression UpdateExpression AwaitExpression YieldExpression',
  Binary: 'BinaryExpression LogicalExpression',
  Conditional: 'ConditionalExpression',
  Member: 'MemberExpression OptionalMemberExpression TSQualifiedName JSXMemberExpression',
  Call: 'CallExpression OptionalCallExpression NewExpression',
  Cast: 'TSAsExpression TSSatisfiesExpression TSNonNullExpression TSTypeAssertion TSInstantiationExpression',
  Function: 'FunctionExpression FunctionDeclaration ArrowFunctionExpression TSDeclareFunction',
  Class: 'ClassExpression ClassDeclaration',
  Declaration: 'VariableDeclaration',
  Evaluate: 'ExpressionStatement Directive',
  If: 'IfStatement',
  For: 'ForStatement',
  ForEach: 'ForInStatement ForOfStatement',
  While: 'WhileStatement DoWhileStatement',
  Jump: 'ReturnStatement ThrowStatement BreakStatement ContinueStatement DebuggerStatement',
  Case: 'SwitchCase',
  Try: 'TryStatement',
  Import: 'ImportDeclaration',
  ImportSpecifier: 'ImportSpecifier ImportDefaultSpecifier ImportNamespaceSpecifier',
  ExportSpecifier: 'ExportSpecifier',
  ExportDefault: 'ExportDefaultDeclaration',
  JSXElement: 'JSXElement JSXFragment',
  JSXAttribute: 'JSXAttribute',
  JSXExpr: 'JSXExpressionContainer JSXSpreadChild',
  Interface: 'TSInterfaceDeclaration',
  TypeAlias: 'TSTypeAliasDeclaration',
  Enum: 'TSEnumDeclaration',
  TypeRef: 'TSTypeReference TSExpressionWithTypeArguments',
  TypeMember: 'TSPropertySignature TSMethodSignature TSCallSignatureDeclaration TSConstructSignatureDeclaration TSIndexSignature',
  ArrayType: 'TSArrayType',
  IndexedType: 'TSIndexedAccessType',
  TupleType: 'TSTupleType',
  UnionType: 'TSUnionType',
  IntersectionType: 'TSIntersectionType',
  MappedType: 'TSMappedType',
  ConditionalType: 'TSConditionalType',
  InferType: 'TSInferType',
  TypeOperator: 'TSTypeOperator',
}
const kinds = new Map(Object.entries(namesOf).flatMap(([kind, names]) => names.split(' ').map(name => [name, kind])))

/** What is not walked: the parts that our tree does not have as nodes. */
const skipped = new Set(['loc', 'extra', 'closingElement', 'options'])

/**
 * Lists the kind and the range of each node that is compared.
 * @param {object} file Babel's tree.
 * @returns {string[]}
 */
function partsOf(file) {
  const parts = []
  for (const stack = [file]; stack.length > 0; ) {
    const node = stack.pop()
    if (node.type === 'TSLiteralType' && node.literal.type === 'UnaryExpression') continue
    if (node.type === 'TSIndexSignature') delete node.decorators // they mean nothing there, and our tree drops them
    const kind = kinds.get(node.type)
    if (kind) parts.push(`${kind} ${node.start} ${kind === 'Array' || kind === 'Object' ? node.start : node.end}`)
    for (const key in node) if (node[key] && typeof node[key] === 'object' && !skipped.has(key)) stack.push(node[key])
  }
  return parts
}

/**
 * @param {string} source
 * @param {string} lang
 * @param {{faulty?: string, refusal?: string, parts?: string[]}} ours
 * @returns {{faults?: string[], difference?: string}}
 */
function judgeModule(source, lang, ours) {
  if (ours.refusal) return { difference: `we refuse: ${ours.refusal}` }
  let file
  try {
    file = babelParse(source, { sourceType: 'module', attachComment: false, plugins: ['importAttributes', ...plugins[lang]] })
  } catch (error) {
    if (ours.faulty) return {}
    return error instanceof SyntaxError ? { difference: `Babel rejects it: ${error.message}` } : { faults: ['throws'] }
  }
  if (ours.faulty) return { difference: `Babel accepts it, and we say: ${ours.faulty}` }
  const theirs = new Set(partsOf(file))
  const all = new Set(ours.parts)
  for (const part of theirs) if (!all.has(part)) return { difference: `only Babel has ${part}` }
  for (const part of all) {
    // Methods are functions in our tree, and attributes are objects.
    const kind = part.slice(0, part.indexOf(' '))
    if (kind in namesOf && kind !== 'Function' && kind !== 'Object' && !theirs.has(part)) return { difference: `only we have ${part}` }
  }
  return {}
}

module.exports = { judgeModule }
