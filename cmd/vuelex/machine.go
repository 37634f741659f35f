package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func (a *app) traceCommand() *cobra.Command {
	return &cobra.Command{
		Use:  "trace PATH...",
		Args: needPaths,
		RunE: func(*cobra.Command, []string) error { return errors.ErrUnsupported },
	}
}

func (a *app) diagramCommand() *cobra.Command {
	return &cobra.Command{
		Use:  "diagram",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.ErrUnsupported },
	}
}
