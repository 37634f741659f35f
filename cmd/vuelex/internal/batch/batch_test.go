package batch_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/vuelex/vuelex/cmd/vuelex/internal/batch"
	"github.com/vuelex/vuelex/tree"
)

func write(t *testing.T, folder, name, text string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

// echo copies every file to out, in small writes, and returns the outcomes in order.
func echo(stdin io.Reader, out io.Writer, paths ...string) (names []string, errs []error, err error) {
	b := batch.Batch{
		Stdin: stdin, Out: out, MaxBytes: 8 << 20, MaxMemory: 128 << 20,
		NewTask: func() batch.Task {
			return func(file batch.File) error {
				for chunk := range slices.Chunk([]byte(file.Source), 1000) {
					if _, err := file.Out.Write(chunk); err != nil {
						return err
					}
					runtime.Gosched()
				}
				return nil
			}
		},
		Done: func(name string, err error, _ func()) { names, errs = append(names, name), append(errs, err) },
	}
	err = b.Run(paths)
	return names, errs, err
}

func TestFoldersAreWalkedByName(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"b.VUE", "a/z.vue", "a/x.html", "node_modules/n.vue", ".git/h.vue", "c.vue/d.vue", ".e.vue"} {
		write(t, folder, name, name+" ")
	}
	want := ".e.vue a/z.vue b.VUE c.vue/d.vue .git/h.vue in a/x.html "
	if errors.Join(os.Symlink(folder, filepath.Join(folder, "loop.vue")), os.Symlink("b.VUE", filepath.Join(folder, "link.vue"))) == nil {
		want = strings.Replace(want, "d.vue", "d.vue b.VUE", 1)
	}
	var out strings.Builder
	_, errs, err := echo(strings.NewReader("in "), &out, folder, filepath.Join(folder, ".git"), "-", filepath.Join(folder, "a/x.html"))
	if err = errors.Join(append(errs, err)...); err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
}

func TestOutputKeepsItsOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	folder := t.TempDir()
	var paths []string
	var want, got strings.Builder
	for i := range 1000 {
		repeats := map[int]int{0: 100_000, 1: 200_000, 500: 1_500_000, 501: 700_000}[i] + i%7
		text := strings.Repeat(fmt.Sprint(i, " "), repeats)
		paths = append(paths, write(t, folder, fmt.Sprint(i), text))
		want.WriteString(text)
	}
	names, errs, err := echo(nil, &got, paths...)
	if err = errors.Join(append(errs, err)...); err != nil || got.String() != want.String() || !slices.Equal(names, paths) {
		t.Errorf("the order is lost (%v)", err)
	}
}

// endless counts what is read from it, and fails every write.
type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) { e.read += len(p); return len(p), nil }
func (e *endless) Write([]byte) (int, error)  { return 0, io.ErrClosedPipe }

func TestEndlessInputIsRefusedAtTheLimit(t *testing.T) {
	var stdin endless
	if _, errs, _ := echo(&stdin, io.Discard, "-"); !errors.Is(errs[0], tree.ErrLimit) || stdin.read > 8<<20+1 {
		t.Errorf("got %v after %d bytes", errs, stdin.read)
	}
}

func TestAFailedWriteEndsTheRun(t *testing.T) {
	path := write(t, t.TempDir(), "a", strings.Repeat("a", 100_000))
	if names, _, err := echo(nil, &endless{}, slices.Repeat([]string{path}, 10_000)...); !errors.Is(err, io.ErrClosedPipe) || len(names) > 0 {
		t.Errorf("got %v after %d files", err, len(names))
	}
}

func TestOneFileAtATimeIsLarge(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(16))
	var large atomic.Int32
	b := batch.Batch{
		Out: io.Discard, MaxBytes: 1 << 20, MaxMemory: 1 << 30,
		NewTask: func() batch.Task {
			return func(file batch.File) error {
				file.WaitForMore()
				defer large.Add(-1)
				others := large.Add(1) - 1
				time.Sleep(time.Millisecond)
				if others > 0 || 16*file.Share > 1<<30/8 {
					return fmt.Errorf("%d other files are large, and the share is %d", others, file.Share)
				}
				return nil
			}
		},
		Done: func(_ string, err error, _ func()) {
			if err != nil {
				t.Error(err)
			}
		},
	}
	if err := b.Run(slices.Repeat([]string{write(t, t.TempDir(), "a", "a")}, 32)); err != nil {
		t.Error(err)
	}
}
