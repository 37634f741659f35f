package hot

import (
	"context"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
)

// A watcher watches folders and not files, since many editors save by putting a new file in the place of the old.
type watcher struct {
	*fsnotify.Watcher
	skipped string // the folder for the output
}

func newWatcher() (*watcher, error) {
	const room = 1024
	w, err := fsnotify.NewBufferedWatcher(room)
	return &watcher{Watcher: w}, err
}

// addFolders watches, for one that is missing, the nearest above it.
func (w *watcher) addFolders(dirs iter.Seq[string]) {
	watched := map[string]bool{}
	for _, dir := range w.WatchList() {
		watched[dir] = true
	}
	for dir := range dirs {
		for ; !watched[dir] && !paths.IsInstalled(dir+"/"); dir = filepath.Dir(dir) {
			watched[dir] = true
			if w.Add(dir) == nil {
				break
			}
		}
	}
}

func (w *watcher) addFiles(files iter.Seq[string]) {
	w.addFolders(func(yield func(string) bool) {
		for file := range files {
			if file != "" && !yield(filepath.Dir(file)) {
				return
			}
		}
	})
}

// addModules is for a failed build, which the installing of a package may mend.
func (w *watcher) addModules(dir string) {
	_ = w.Add(filepath.Join(dir, "node_modules")) // its making is seen from above
}

// addTree watches where a new file may change what an import means. The
// folders that a build reads are watched anyway, so in a huge tree it gives up.
func (w *watcher) addTree(root string) {
	room := 4000
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil // one that cannot be read cannot be watched
		}
		if path != root && (entry.Name() == "node_modules" || entry.Name()[0] == '.') || path == w.skipped {
			return filepath.SkipDir
		}
		room--
		if room < 0 || w.Add(path) != nil {
			return filepath.SkipAll
		}
		return nil
	})
}

// A change is what has become of a path, after the steps in which an editor saves.
type change struct {
	path          string // "" if events were lost
	isNew         bool   // it was made or renamed, maybe over an older file
	exists, isDir bool
}

const (
	quiet   = 500 * time.Microsecond // between the writes of one save
	patient = 100 * time.Millisecond // for a file that is empty or missing, as between two steps of a save
	longest = 500 * time.Millisecond
)

// changes yields what happens at about one time together.
func (w *watcher) changes(ctx context.Context) iter.Seq[[]change] {
	return func(yield func([]change) bool) {
		events := map[string]fsnotify.Op{}
		var settled <-chan time.Time
		var first time.Time
		for {
			var event fsnotify.Event
			select {
			case <-ctx.Done():
				return
			case event = <-w.Events:
			case err := <-w.Errors:
				if err != nil { // events may have been lost
					event.Op = fsnotify.Create
				}
			case <-settled:
				changes, isWhole := look(events)
				if !isWhole && time.Since(first) < patient {
					settled = time.After(quiet)
					continue
				}
				if !yield(changes) {
					return
				}
				clear(events)
				continue
			}
			if event.Op == fsnotify.Chmod || scratch.MatchString(filepath.Base(event.Name)) {
				continue
			}
			if len(events) == 0 {
				first = time.Now()
			}
			events[event.Name] |= event.Op
			if time.Since(first) < longest {
				settled = time.After(quiet)
			}
		}
	}
}

// scratch fits the names of editors' own files.
var scratch = lazyregexp.New(`~$|^\.#|^#.*#$|\.sw[a-x]$|\.(tmp|crswap)$|___jb_\w+___$|^4913$`)

func look(events map[string]fsnotify.Op) (changes []change, isWhole bool) {
	isWhole = true
	for _, path := range slices.Sorted(maps.Keys(events)) {
		info, err := os.Stat(path)
		c := change{path: path, isNew: events[path].Has(fsnotify.Create), exists: err == nil, isDir: err == nil && info.IsDir()}
		isPassing := !c.exists && c.isNew // a file that a save has made on its way
		changes, isWhole = append(changes, c), isWhole && (c.isDir || c.exists && info.Size() > 0 || isPassing)
	}
	return changes, isWhole
}

func (s *Server) isSetting(c change) bool {
	if c.path == "" {
		return true
	}
	return slices.ContainsFunc(s.project.Files, func(file string) bool {
		return file == c.path || (c.isNew || !c.exists) && !s.inputs[c.path] && file == filepath.Dir(c.path) && file != s.project.Dir
	})
}

var sourceName = lazyregexp.New(`(?i)\.(vue|[cm]?[jt]sx?|json|p?css|s[ac]ss|html)$`)

// isStructural reports whether a path has come or gone in a way that may change what an import or a pattern finds.
func (s *Server) isStructural(c change) bool {
	isHidden := strings.HasPrefix(filepath.Base(c.path), ".")
	isListed := s.folders[filepath.Dir(c.path)] || s.folders[c.path]
	switch g := s.latest(); {
	case c.path == s.watcher.skipped:
		return false
	case c.isDir:
		if c.isNew && !isHidden && !paths.IsInstalled(c.path+"/") {
			s.watcher.addTree(c.path)
		}
		return c.isNew && (!isHidden || isListed)
	case !c.exists: // without an extension it may have been a folder
		return s.inputs[c.path] || !c.isNew && (isListed || !isHidden && filepath.Ext(c.path) == "")
	case !c.isNew:
		return false
	case s.inputs[c.path]: // it may have been looked for in vain
		return g == nil || s.overlay != "" || !g.Has(c.path)
	}
	return isListed || !isHidden && (s.overlay != "" || sourceName.MatchString(c.path) || assetName.MatchString(c.path))
}

var assetName = lazyregexp.New(`(?i)\.(a?png|avif|gif|ico|jpe?g|svg|webp|woff2?|[ot]tf|mp[34]|webm|wasm|pdf|txt)$`)
