module github.com/vuelex/vuelex

go 1.23

require (
	github.com/dave/jennifer v1.7.1
	github.com/dustin/go-humanize v1.0.1
	github.com/leanovate/gopter v0.2.11
	github.com/mattn/go-colorable v0.1.14
	github.com/rivo/uniseg v0.4.7
	github.com/spf13/cobra v1.10.2
	golang.org/x/sys v0.30.0
	golang.org/x/term v0.29.0
)

require (
	github.com/bep/godartsass/v2 v2.5.0 // indirect
	github.com/evanw/esbuild v0.28.2 // indirect
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/joho/godotenv v1.5.1 // indirect
	github.com/mattn/go-isatty v0.0.20 // indirect
	github.com/spf13/pflag v1.0.9 // indirect
	google.golang.org/protobuf v1.35.2 // indirect
)
