package main

import (
	"cmp"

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

// joinErrors puts the errors in a file's code after those in its markup. A refusal of either wins.
func (j *job) joinErrors(inMarkup, inCode error) error {
	list, err := syntaxErrors(inMarkup)
	more, moreErr := syntaxErrors(inCode)
	if err = cmp.Or(err, moreErr); err != nil {
		return err
	}
	for _, d := range more.Diagnostics {
		list.Add(d, j.limits)
	}
	list.Omitted += more.Omitted
	return list.Err()
}
