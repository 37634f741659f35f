package expr

type resolver struct{}
