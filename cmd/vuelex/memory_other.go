//go:build !linux

package main

import "github.com/vuelex/vuelex/internal/base/budget"

// defaultMemory returns the default of --max-memory.
func defaultMemory() int { return budget.Default }

func adviseHugePages(int) {}
