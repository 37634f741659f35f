package fuzz

import (
	"reflect"

	"github.com/vuelex/vuelex/lexer"
	"github.com/vuelex/vuelex/tree"
)

// CheckRecovery checks a Vue 3 parse with Options.Recover. An input without errors
// gives the same tree as without it, and one with errors still has at least one.
// Printing gives back the input, and ranges are true, as for [CheckTree].
func CheckRecovery(in Input) error {
	if in.Dialect != lexer.Vue3 {
		return nil
	}
	j := newJudge(in.Source)
	in.Options.Recover = false
	vue, vueErr := tree.Parse(in.Source, in.Options)
	in.Options.Recover = true
	meant, err := tree.Parse(in.Source, in.Options)
	j.recovery(vue, meant, vueErr, err)
	if j.err == nil {
		j.tree(in, meant, err)
	}
	return j.err
}

func (j *judge) recovery(vue, meant *tree.Root, vueErr, err error) {
	j.claim((vueErr == nil) == (err == nil), recovery, "the error is %v without recovery, and %v with it", vueErr, err)
	j.claim(vueErr != nil || reflect.DeepEqual(contentOf(vue), contentOf(meant)), recovery, "the tree of an input without errors has changed")
}
