package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/vuelex/vuelex/bench/plain/clang"
	"github.com/vuelex/vuelex/bench/plain/golang"
	"github.com/vuelex/vuelex/bench/plain/python"
	"github.com/vuelex/vuelex/bench/plain/re2c"
)

// errNoInput marks a contest that this machine has no files for.
var errNoInput = errors.New("no input")

// holdLexerContests runs those contests of generated lexers whose name contains only, and reports whether there were any.
func holdLexerContests(rounds int, only string) (held bool, err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	hold := func(prepare func(name string) (contest, error)) func(string, int) error {
		return func(name string, rounds int) error {
			c, err := prepare(name)
			if err != nil {
				return err
			}
			return c.hold(rounds)
		}
	}
	for _, c := range []struct {
		name string
		hold func(name string, rounds int) error
	}{
		{"tokens of Go source", hold(goContest)},
		{"re2c on C headers", hold(re2cContest(cHeaders, clang.NewScanner(""), re2c.C))},
		{"re2c on Go files", hold(re2cContest(goSources, golang.NewScanner(""), re2c.Go))},
		{"re2c on Python files", hold(re2cContest(pythonSources, python.NewScanner(""), re2c.Python))},
		{"a stream of 1 GB", showStream},
		{"an edit in 1 MB", showEdit},
	} {
		if !strings.Contains(c.name, only) {
			continue
		}
		held = true
		if err := c.hold(c.name, rounds); errors.Is(err, errNoInput) {
			fmt.Printf("\n%s: not measured: %v\n", c.name, err)
		} else if err != nil {
			return true, fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return held, nil
}

// batchScanner is a generated package's Scanner.
type batchScanner[T any] interface {
	Reset(string)
	Scan([]T) []T
	Done() bool
}

// re2cContest has each side store all tokens of a file in a list that is large enough. It first checks that they are the same.
func re2cContest[K ~uint8, T ~struct {
	Kind       K
	Start, End int
}](load func() ([]string, error), ours batchScanner[T], theirs func(string, []re2c.Token) []re2c.Token) func(string) (contest, error) {
	return func(name string) (contest, error) {
		inputs, err := load()
		if err != nil {
			return contest{}, err
		}
		// re2c's lexers read bytes, and end at a zero.
		inputs = slices.DeleteFunc(inputs, func(src string) bool { return strings.Contains(src, "\x00") || !utf8.ValidString(src) })
		var padded []string
		longest := 0
		for _, src := range inputs {
			padded, longest = append(padded, src+"\x00"), max(longest, len(src))
		}
		ourTokens, theirTokens := make([]T, 0, 2*longest), make([]re2c.Token, 0, longest)
		scanOurs := func(src string) {
			ourTokens = ourTokens[:0]
			for ours.Reset(src); !ours.Done(); {
				ourTokens = ours.Scan(ourTokens)
			}
		}
		scanTheirs := func(src string) { theirTokens = theirs(src, theirTokens[:0]) }
		for i, src := range inputs {
			scanOurs(src)
			scanTheirs(padded[i])
			if !slices.EqualFunc(ourTokens, theirTokens, func(a T, b re2c.Token) bool {
				t := struct {
					Kind       K
					Start, End int
				}(a)
				return re2c.Token{Kind: uint8(t.Kind), Start: t.Start, End: t.End} == b
			}) {
				return contest{}, fmt.Errorf("the tokens differ for the file that starts with %.80q", src)
			}
		}
		return contest{name, size(inputs), []side{inGo("vuelex", inputs, scanOurs)}, []side{inGo("re2c", padded, scanTheirs)}}, nil
	}
}

func cHeaders() ([]string, error) { return filesUnder("/usr/include", ".h") }

func pythonSources() ([]string, error) {
	out, err := exec.Command("python3", "-c", `import sysconfig; print(sysconfig.get_path("stdlib"))`).Output()
	if err != nil {
		return nil, fmt.Errorf("%w: asking python3 for its library: %w", errNoInput, err)
	}
	return filesUnder(strings.TrimSpace(string(out)), ".py")
}

// filesUnder reads the first 8 MB of files with an extension.
func filesUnder(root, extension string) (inputs []string, err error) {
	total := 0
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case total > 8e6:
			return fs.SkipAll
		case err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != extension:
			return nil //nolint:nilerr // any files will do
		case strings.Contains(path, "site-packages"):
			return fs.SkipDir
		}
		text, err := os.ReadFile(path)
		inputs, total = append(inputs, string(text)), total+len(text)
		return err
	})
	if len(inputs) == 0 {
		return nil, fmt.Errorf("%w: %s has no %s files", errNoInput, root, extension)
	}
	return inputs, err
}
