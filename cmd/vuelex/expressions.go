package main

import (
	"github.com/vuelex/vuelex/tree"
	"github.com/vuelex/vuelex/tree/expr"
)

// expressionMemory is what a worker reuses between expressions.
type expressionMemory struct{ parser expr.Parser }

// checkExpressions sets opts.CheckExpression.
func (j *job) checkExpressions(opts *tree.Options) {
	j.js.parser.Limits = j.limits
	opts.CheckExpression = j.js.parser.Check
}
