package main

import (
	"errors"
	"syscall"

	"golang.org/x/sys/windows"
)

// isClosedPipe reports whether the reader of the output has gone, as head does.
func isClosedPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA) || errors.Is(err, syscall.EPIPE)
}
