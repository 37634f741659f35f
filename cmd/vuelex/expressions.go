package main

import "github.com/vuelex/vuelex/tree"

// expressionMemory is what a worker reuses between expressions.
type expressionMemory struct{}

// checkExpressions sets opts.CheckExpression.
func (j *job) checkExpressions(*tree.Options) {}
