package main

import (
	"fmt"
	"os"
	"runtime"
	"syscall"

	"github.com/vuelex/vuelex/internal/base/budget"
)

// defaultMemory returns the default of --max-memory. Go reserves over a gigabyte
// of addresses before it allocates anything, so under "ulimit -v" the usual limit
// may be out of reach, and the process would die where it should refuse a file.
func defaultMemory() int {
	const step = 64 << 20 // Go takes addresses for its heap in these
	var (
		allowed syscall.Rlimit
		pages   uint64
	)
	if syscall.Getrlimit(syscall.RLIMIT_AS, &allowed) != nil || allowed.Cur > 8*budget.Default {
		return budget.Default
	}
	status, _ := os.ReadFile("/proc/self/statm") // without it, no pages are taken to be in use
	_, _ = fmt.Sscan(string(status), &pages)
	room := allowed.Cur - min(pages*uint64(os.Getpagesize()), allowed.Cur)
	return int(min(max(room/3/step*step, step), budget.Default)) // the rest is for garbage, and for threads
}

// adviseHugePages has the next bytes of the heap come in huge pages, where Linux gives those only on request.
// A heap that grows without a collection otherwise spends a tenth of a build's time on page faults.
// The memory is not touched, so it costs nothing until it is used.
func adviseHugePages(bytes int) {
	_ = syscall.Madvise(make([]byte, bytes), syscall.MADV_HUGEPAGE) // without it, the build is only slower
	runtime.GC()
}
