// Package output puts the files of a build into a folder: all of them, or none.
package output

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A Folder is where the output goes.
type Folder struct {
	Dir     string
	IsOwn   bool                   // it is the project's own, in which any file may be overwritten
	Empty   bool                   // remove all other files, and not only those of earlier builds
	IsInput func(path string) bool // such a file is neither overwritten nor removed
}

// stagePrefix starts the name of the folder in which files wait, the new ones and those that they replace.
const stagePrefix = ".vuelex-stage-"

// Write replaces the output of an earlier build. After an error, or if ctx ends, the folder is as it was.
func (f Folder) Write(ctx context.Context, files []File) (err error) {
	w := &writer{Folder: f}
	defer func() {
		if err != nil {
			err = errors.Join(err, w.rollBack())
		}
	}()
	if err := w.makeDir(f.Dir); err != nil {
		return err
	}
	lock := lockOf(f.Dir)
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return fmt.Errorf("%s cannot be locked against other builds: %w", f.Dir, err)
	}
	defer func() { _ = lock.Close() }() // at worst it is held until the process ends
	if err = w.write(ctx, files); err != nil {
		err = errors.Join(err, w.rollBack()) // while the lock is held
	}
	return err
}

// lockOf locks the folder itself where that can be done, which leaves no file.
func lockOf(dir string) *flock.Flock {
	if runtime.GOOS == "windows" {
		return flock.New(filepath.Join(os.TempDir(), "vuelex-"+digest(dir)+".lock"))
	}
	return flock.New(dir, flock.SetFlag(os.O_RDONLY))
}

type writer struct {
	Folder
	stage string
	count int            // of the files there
	undo  []func() error // the steps so far
}

func (w *writer) write(ctx context.Context, files []File) (err error) {
	present, err := w.list()
	if err != nil {
		return err
	}
	if w.stage, err = os.MkdirTemp(w.Dir, stagePrefix); err != nil {
		return err
	}
	w.undo = append(w.undo, func() error { return os.RemoveAll(w.stage) })

	// Pages and manifests come last, so that a server never hands out one whose scripts are missing.
	rank := func(f File) int { return slices.Index([]string{".json", ".html"}, path.Ext(f.Name)) }
	files = slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return cmp.Compare(rank(a), rank(b)) })
	entries, err := w.prepare(ctx, files, present)
	if err != nil {
		return err
	}
	blocking, stale, err := w.sort(present, entries, readLedger(w.Dir))
	if err != nil {
		return err
	}
	written := ledger{}
	for _, e := range entries {
		written[digest(e.Name)] = e.sum
	}
	entries = append(entries, entry{File: File{Name: ledgerName}, staged: w.aside()})
	if err := os.WriteFile(entries[len(entries)-1].staged, written.encode(), 0o666); err != nil {
		return err
	}

	for _, name := range blocking {
		if err := w.move(filepath.Join(w.Dir, name), w.aside()); err != nil {
			return err
		}
	}
	for _, e := range entries {
		if e.isCurrent {
			continue
		}
		if err := w.install(e.staged, filepath.Join(w.Dir, e.Name)); err != nil {
			return err
		}
	}
	w.undo = nil
	for _, name := range stale { // one that cannot be removed does no harm
		for path := filepath.Join(w.Dir, name); path != w.Dir && os.Remove(path) == nil; {
			path = filepath.Dir(path)
		}
	}
	return os.RemoveAll(w.stage)
}

// list returns the names of the files in the folder. It removes what a build that was killed has left.
func (w *writer) list() (names []string, err error) {
	err = fs.WalkDir(os.DirFS(w.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && name != ".": // nothing of ours is in a folder that cannot be read
			return nil
		case err != nil:
			return err
		case entry.IsDir() && isStage(name):
			return cmp.Or(os.RemoveAll(filepath.Join(w.Dir, name)), fs.SkipDir)
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case !entry.IsDir() && name != ledgerName && entry.Name() != ".git":
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

func isStage(name string) bool {
	number := strings.TrimPrefix(strings.TrimPrefix(name, stagePrefix), ".vuelex-")
	return number != name && strings.Trim(number, "0123456789") == ""
}

// sort decides what becomes of the files that are there. It returns those that stand where
// a folder must be or inside one that must be a file, and the others that have to go.
func (w *writer) sort(present []string, entries []entry, earlier ledger) (blocking, stale []string, err error) {
	isFile, isDir, isCurrent, inLowerCase := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, e := range entries {
		isFile[e.Name], isCurrent[e.Name], inLowerCase[strings.ToLower(e.Name)] = true, e.isCurrent, true
		for dir := path.Dir(e.Name); dir != "."; dir = path.Dir(dir) {
			isDir[dir] = true
		}
	}
	for _, name := range present {
		file := filepath.Join(w.Dir, name)
		inTheWay := isDir[name] && !isFolder(file)
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			inTheWay = inTheWay || isFile[dir]
		}
		isNeeded := isFile[name] || inTheWay
		switch {
		case w.IsInput(file) && isNeeded:
			return nil, nil, fmt.Errorf("the output would replace %s, which the build has read: choose another folder for it", file)
		case w.IsInput(file) || isCurrent[name] || isFile[name] && w.IsOwn || isDir[name] && !inTheWay:
		case isNeeded && !w.IsOwn && !earlier.has(name, file):
			return nil, nil, fmt.Errorf("the output would replace %s, which no build has written: remove it, or choose another folder", file)
		case inTheWay:
			blocking = append(blocking, name)
		case isFile[name] || (!w.Empty || !w.IsOwn) && !earlier.has(name, file):
		case inLowerCase[strings.ToLower(name)]: // where case does not count, removing it later would take the new file
			blocking = append(blocking, name)
		default:
			stale = append(stale, name)
		}
	}
	return blocking, stale, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// aside returns a new path in the stage.
func (w *writer) aside() string {
	w.count++
	return filepath.Join(w.stage, strconv.Itoa(w.count))
}

func (w *writer) install(staged, target string) error {
	if err := w.makeDir(filepath.Dir(target)); err != nil {
		return err
	}
	info, err := os.Lstat(target)
	if err != nil {
		return w.move(staged, target)
	}
	// With a second name for the old file, the new one can take its place in one step.
	old := w.aside()
	if info.IsDir() || os.Link(target, old) != nil {
		if err := w.move(target, old); err != nil {
			return err
		}
		return w.move(staged, target)
	}
	if err := os.Rename(staged, target); err != nil {
		return err
	}
	w.undo = append(w.undo, func() error { return os.Rename(old, target) })
	return nil
}

func (w *writer) move(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	w.undo = append(w.undo, func() error { return os.Rename(to, from) })
	return nil
}

func (w *writer) makeDir(dir string) error {
	if isFolder(dir) {
		return nil
	}
	if parent := filepath.Dir(dir); parent != dir {
		if err := w.makeDir(parent); err != nil {
			return err
		}
	}
	err := os.Mkdir(dir, 0o777)
	if err == nil {
		w.undo = append(w.undo, func() error { return os.Remove(dir) })
	} else if isFolder(dir) { // another build has been quicker
		return nil
	}
	return err
}

// rollBack stops at a step that fails, so that the stage keeps what could not be put back.
func (w *writer) rollBack() error {
	steps := w.undo
	w.undo = nil
	for _, step := range slices.Backward(steps) {
		if err := step(); err != nil {
			return fmt.Errorf("the earlier output could not be put back: %w", err)
		}
	}
	return nil
}
