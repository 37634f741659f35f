version: "2"
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: ["(*os.File).Close", "(io/fs.File).Close", "os.RemoveAll"] # of files that were only read, and of scratch folders
    gocritic:
      enabled-checks: [initClause]
  exclusions:
    rules:
      # A spec reads as a table only with package spec imported by a dot.
      - linters: [staticcheck, revive]
        text: "dot imports"
        source: 'vuelex/spec"'
formatters:
  enable: [gofmt]
