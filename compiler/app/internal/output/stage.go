package output

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"runtime"
	"sync"
)

// An entry is a file on its way into the folder.
type entry struct {
	File
	sum       string
	staged    string // where it waits
	isCurrent bool   // the folder has it already, as it has most files after a small change
}

// prepare puts the files that are not current into the stage.
func (w *writer) prepare(ctx context.Context, files []File, present []string) ([]entry, error) {
	isPresent := map[string]bool{}
	for _, name := range present {
		isPresent[name] = true
	}
	entries := make([]entry, len(files))
	for i, f := range files {
		entries[i] = entry{File: f, staged: w.aside()}
	}
	faults := make([]error, runtime.GOMAXPROCS(0))
	var workers sync.WaitGroup
	for worker := range faults {
		workers.Go(func() {
			for i := worker; i < len(entries) && faults[worker] == nil; i += len(faults) {
				faults[worker] = cmp.Or(w.prepareOne(&entries[i], isPresent[entries[i].Name]), ctx.Err())
			}
		})
	}
	workers.Wait()
	return entries, cmp.Or(faults...)
}

func (w *writer) prepareOne(e *entry, isPresent bool) (err error) {
	if isPresent {
		if e.sum, err = e.copyTo(io.Discard); err != nil {
			return err
		}
		e.isCurrent = e.sum == checksumAt(filepath.Join(w.Dir, e.Name))
	}
	if !e.isCurrent {
		e.sum, err = e.save(e.staged)
	}
	return err
}
