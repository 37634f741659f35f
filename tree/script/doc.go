// Package script reads what a component's scripts declare: its imports and
// bindings, and its props, emits, models, slots and exposed names. It knows
// <script setup> with all its macros, a plain script beside it, and the Options API.
//
// [Read] takes the blocks from package sfc. It reports each misuse that Vue's
// compiler refuses as a diagnostic at its place, and still describes the rest.
// [Join] then links each name in the component to its declaration.
// Ranges are bytes of the component's file, unless a [Member] names another.
package script
