//go:build vuelex_playground

package spec

// The playground's module compiles only the built-in specs, which go generate has
// checked. In a browser the checks would hold up its start for seconds.
const runsChecks = false
