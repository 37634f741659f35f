// Package plain holds lexers for C, Go and Python that have nothing but patterns.
// Each is written twice, as a spec and for re2c, and the two give the same tokens.
package plain

//go:generate go run ./spec
