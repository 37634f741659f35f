//go:build !vuelex_playground

package spec

const runsChecks = true
