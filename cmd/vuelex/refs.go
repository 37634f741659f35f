package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func (a *app) refsCommand() *cobra.Command {
	return &cobra.Command{
		Use:  "refs PATH...",
		Args: needPaths,
		RunE: func(*cobra.Command, []string) error { return errors.ErrUnsupported },
	}
}
