// These examples are a module of their own, so that the parser generators never enter a user's build.
module github.com/vuelex/vuelex/examples/parsers

go 1.26.0

require (
	github.com/alecthomas/participle/v2 v2.1.4
	github.com/vuelex/vuelex v0.0.0
)

require (
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/tools v0.53.0 // indirect
)

replace github.com/vuelex/vuelex => ../..

tool golang.org/x/tools/cmd/goyacc
