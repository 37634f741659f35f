package types

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/vuelex/vuelex/internal/tree/tsconfig"
	"github.com/vuelex/vuelex/tree"
)

// counting counts how often each file is read.
type counting struct {
	fstest.MapFS
	mutex sync.Mutex
	reads map[string]int
}

var _ fs.ReadFileFS = (*counting)(nil)

func (c *counting) ReadFile(name string) ([]byte, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.reads[name]++
	return c.MapFS.ReadFile(name)
}

const layered sample = `import {P} from '@/index'; import {U} from './unused'; defineProps<P>()` +
	` ## tsconfig.json: {"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}` +
	` ## src/index.ts: export * from './p' ## src/p.ts: import {Q} from './q'; export type P = {a: Q}` +
	` ## src/q.ts: export type Q = string ## unused.ts: `

func TestEachFileIsReadOnce(t *testing.T) {
	source, files := layered.split()
	fsys := &counting{MapFS: files, reads: map[string]int{}}
	project := &Project{System: tsconfig.System{FS: fsys}}
	want := []string{"src/index.ts", "src/p.ts", "src/q.ts", "tsconfig.json"}
	var group sync.WaitGroup
	for range 8 {
		group.Add(1)
		go func() {
			defer group.Done()
			if r, members, err := resolve(t, project, source, tree.Limits{}); asCompiled(members, false) != "a:String" || !slices.Equal(r.Files(), want) {
				t.Errorf("got %v, %v, and the files %q", members, err, r.Files())
			}
		}()
	}
	group.Wait()
	for _, name := range want {
		if fsys.reads[name] != 1 || len(fsys.reads) != len(want) {
			t.Errorf("got the reads %v, want one of %s and of no unlisted file", fsys.reads, name)
		}
	}
}

func TestForgetAndRefresh(t *testing.T) {
	source, files := layered.split()
	project := &Project{System: tsconfig.System{FS: files}}
	expect := func(want string) {
		t.Helper()
		if _, members, err := resolve(t, project, source, tree.Limits{}); asCompiled(members, false) != want {
			t.Errorf("got %v, %v, want %s", members, err, want)
		}
	}
	expect("a:String")
	files["src/q.ts"].Data = []byte("export type Q = number")
	expect("a:String")
	project.Forget("./src/q.ts")
	expect("a:Number")

	unchanged := project.file("src/p.ts", tree.Limits{})
	delete(files, "src/q.ts")
	project.Refresh()
	expect("a:null")
	files["src/q/index.ts"] = &fstest.MapFile{Data: []byte("export type Q = boolean")}
	project.Refresh()
	expect("a:Boolean")
	files["src/q/index.ts"].Data = []byte("export type Q = boolean[]")
	project.Refresh()
	expect("a:Array")
	if project.file("src/p.ts", tree.Limits{}) != unchanged {
		t.Error("an unchanged file was parsed again")
	}
}

func TestImportsAreHeldToLimits(t *testing.T) {
	source, files := sample("import {P} from './p'; defineProps<{a: P}>() ## p.ts: export type P = 1" + strings.Repeat(" ", 5000)).split()
	project := &Project{System: tsconfig.System{FS: files}}
	for _, limits := range []tree.Limits{{InputBytes: 1000}, {MemoryBytes: 1000}} {
		if _, _, err := resolve(t, project, source, limits); !errors.Is(err, tree.ErrLimit) {
			t.Errorf("%+v: got %v", limits, err)
		}
	}
	if _, _, err := resolve(t, project, source, tree.Limits{}); err != nil {
		t.Errorf("a refusal has outlasted its limit: %v", err)
	}
}
