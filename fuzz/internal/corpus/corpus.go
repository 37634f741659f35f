// Package corpus lets a campaign ask a test binary how many rules a target's corpus fires.
// The binary has the spec, so the campaign's runner needs to know none.
package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	// Variable names, in the binary's environment, the folder of the corpus. That has the target's name.
	Variable = "VUELEX_CORPUS"
	// Prefix starts the line with the answer.
	Prefix = "the corpus fires "
)

// Entry is an input that the fuzzer has kept.
type Entry struct {
	Source  string
	Options uint32
}

// Asked reports whether this process is to call Report.
func Asked() bool { return os.Getenv(Variable) != "" }

// Target returns the name of the target that is asked about.
func Target() string { return filepath.Base(os.Getenv(Variable)) }

// Report prints what coverage says of the entries. It prints nothing if they do not start with a source and a number.
func Report(coverage func([]Entry) string) error {
	dir := os.Getenv(Variable)
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	entries := make([]Entry, len(files))
	for i, file := range files {
		data, err := os.ReadFile(filepath.Join(dir, file.Name()))
		if err != nil {
			return err
		}
		if n, _ := fmt.Sscanf(string(data), "go test fuzz v1\nstring(%q)\nuint32(%d)", &entries[i].Source, &entries[i].Options); n < 2 {
			return nil
		}
	}
	_, err = fmt.Println(Prefix + coverage(entries))
	return err
}
