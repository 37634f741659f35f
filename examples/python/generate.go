package python //nolint:revive // the package comment is in the generated file

//go:generate go run ./spec
