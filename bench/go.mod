// The benchmarks are a module of their own, so that the peers never enter a user's build.
module github.com/vuelex/vuelex/bench

go 1.26.0

require (
	github.com/vuelex/vuelex v0.0.0
	github.com/tdewolff/parse/v2 v2.25.0
	golang.org/x/net v0.65.0
)

require (
	github.com/dave/jennifer v1.7.1 // indirect
	github.com/leanovate/gopter v0.2.11 // indirect
	github.com/rivo/uniseg v0.4.7 // indirect
	golang.org/x/sys v0.51.0 // indirect
)

replace github.com/vuelex/vuelex => ../
