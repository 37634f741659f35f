// Package fuzz states what must hold of vuelex for every input, and generates
// inputs: to test vuelex, and to test tools that are built on it.
//
// [Check] and its parts are the invariants. [Templates], [Components] and
// [Damaged] are generators for github.com/leanovate/gopter, with shrinkers.
// [NewInput] serves native fuzz targets. [Seeds] derives inputs from any spec,
// and [Coverage] tells which of a spec's rules a corpus fires.
package fuzz
