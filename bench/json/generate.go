package json

//go:generate go run ./spec
