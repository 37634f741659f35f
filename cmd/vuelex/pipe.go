//go:build !windows

package main

import (
	"errors"
	"syscall"
)

// isClosedPipe reports whether the reader of the output has gone, as head does.
func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
