// Package vue2 parses and compiles Vue 2 templates as vue-template-compiler
// 2.7.16 does, in linear time.
//
// [Compile] runs three stages, each of which can be called alone: [Parse]
// builds the tree, [Optimize] marks its static parts, and [Generate] writes the
// render functions. A [Compiler] does the same in memory that it reuses. [Scan]
// is the HTML pass beneath them, [ParseComponent] splits a .vue file into its
// blocks, and [Print] writes a source back out. [Explain] finds the typing
// mistake behind Vue's errors.
//
// As in package tree, syntax errors come with the best result there is, and
// errors.As reaches their *tree.ErrorList. A refusal at a limit wraps
// tree.ErrLimit and comes alone.
package vue2
