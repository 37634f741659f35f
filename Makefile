# build and test need only Go. docs/development.md says what the others need.

FUZZTIME ?= 10m
PORT ?= 8642
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)
MODULES := $(dir $(wildcard */go.mod examples/*/go.mod))

.PHONY: build test race generate fresh lint cross parity browser fuzz bench site playground playground-speed

build:
	CGO_ENABLED=0 go build -o bin/vuelex ./cmd/vuelex

test:
	go test ./...
	go test -tags purego ./gen/scan ./lexer ./tree

race:
	go test -race ./...

generate:
	go generate ./...
	cd bench && go generate ./...
	cd examples/parsers && go generate ./...

# Fails if generating from nothing, in a copy, gives other files.
fresh:
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && \
	git ls-files --cached --others --exclude-standard | tar cf - -T - | tar xf - -C "$$copy" && \
	(cd "$$copy" && rm -r generated internal/generated && $(MAKE) -s generate) && \
	diff -r -x .git -x bin -x site -x testdata . "$$copy" || { echo 'Generated files are stale: run make generate.'; exit 1; }

lint: $(LINT)
	$(LINT) run ./...
	go test ./internal/testkit/lint
	for module in $(MODULES); do (cd $$module && $(CURDIR)/$(LINT) run ./...) || exit; done

$(LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

cross:
	GOARCH=arm64 go vet ./...
	GOARCH=386 go vet ./...
	GOOS=windows go vet ./...
	GOOS=js GOARCH=wasm go build ./lexer/... ./tree/... ./spec/... ./gen/... ./compiler
	GOOS=js GOARCH=wasm go vet ./cmd/playground/wasm

parity:
	VUELEX_ORACLE=1 go test -count=1 -timeout 30m ./internal/testkit/oracle/...
	VUELEX_ORACLE=1 go test -count=1 -run 'Fuzz.*Against' ./fuzz
	go test -count=1 -run RealComponents ./tree/edit -corpus

browser:
	VUELEX_BROWSER=1 go test -count=1 -timeout 30m ./compiler/bundle ./compiler/app/... ./compiler/typecheck ./cmd/playground
	cd examples/app && VUELEX_BROWSER=1 go test -count=1 .

fuzz:
	go run ./fuzz/campaign -time $(FUZZTIME)

bench: build
	cd bench && go run .

site:
	go run ./cmd/playground

playground:
	go run ./cmd/playground -serve -port $(PORT)

playground-speed:
	VUELEX_BROWSER=1 go test -run '^$$' -bench KeyPress -benchtime 60x ./cmd/playground
