package main

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/vuelex/vuelex/tree"
)

// vue2Memory is what a worker reuses between Vue 2 files.
type vue2Memory struct{}

// parseVue2 writes the tree, as formatJSON or formatTree.
func (j *job) parseVue2(format) error { return errors.ErrUnsupported }

// sfcVue2 writes the descriptor.
func (j *job) sfcVue2() error { return errors.ErrUnsupported }

// diagnoseVue2 parses the file for its errors alone, those in JavaScript too if j.expressions is set.
func (j *job) diagnoseVue2() error { return errors.ErrUnsupported }

// printVue2 writes the source from its tree, and returns its syntax errors.
func (j *job) printVue2(io.Writer) error { return errors.ErrUnsupported }

// templateBlockVue2 returns the content of a component's <template>, or an empty range.
func (j *job) templateBlockVue2() tree.Range { return tree.Range{} }

func (a *app) compileCommand() *cobra.Command {
	return &cobra.Command{
		Use:  "compile --vue 2 PATH...",
		Args: needPaths,
		RunE: func(*cobra.Command, []string) error { return errors.ErrUnsupported },
	}
}
