package app

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// ledgerName is the file that lists what a build has written, with a checksum of each file.
// The next build removes those that it no longer has, unless someone has changed them.
const ledgerName = ".vuelex-files.json"

// Write puts a result without errors into a folder. It writes all files aside first, and the page last.
func (p *Project) Write(r *Result, outdir string) error {
	outdir, err := resolved(outdir)
	if err != nil {
		return err
	}
	if err := p.checkTarget(r, outdir); err != nil {
		return err
	}
	if err := os.MkdirAll(outdir, 0o777); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(outdir, ".vuelex-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)

	files := slices.Clone(r.Files)
	slices.SortStableFunc(files, func(a, b File) int { return cmp.Compare(rank(a), rank(b)) })
	staged := func(i int) string { return filepath.Join(stage, fmt.Sprint(i)) }
	ledger := map[string]string{}
	for i, f := range files {
		if ledger[f.Name], err = f.save(staged(i)); err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(filepath.Join(outdir, f.Name)), 0o777); err != nil {
			return err
		}
	}
	earlier := readLedger(outdir)
	for i, f := range files {
		if err := os.Rename(staged(i), filepath.Join(outdir, f.Name)); err != nil {
			return err
		}
	}
	for name, sum := range earlier {
		if _, kept := ledger[name]; !kept {
			removeStale(outdir, name, sum)
		}
	}
	data, _ := json.MarshalIndent(ledger, "", "\t") // a map of strings has no fault
	if err := os.WriteFile(staged(-1), append(data, '\n'), 0o666); err != nil {
		return err
	}
	return os.Rename(staged(-1), filepath.Join(outdir, ledgerName))
}

func rank(f File) int {
	if f.Name == pageName {
		return 1
	}
	return 0
}

// checkTarget refuses a folder in which the output would take the place of its own sources, or could not be whole.
func (p *Project) checkTarget(r *Result, outdir string) error {
	if public, _ := resolved(filepath.Join(p.Dir, publicName)); isWithin(p.Dir, outdir) || isWithin(outdir, public) {
		return fmt.Errorf("%s holds the project or its public files: choose another folder for the output", outdir)
	}
	for _, f := range r.Files {
		target := filepath.Join(outdir, f.Name)
		if info, err := os.Lstat(target); err == nil && r.inputs.files[target] {
			return fmt.Errorf("the output would replace %s, which the build has read: choose another folder for it", target)
		} else if err == nil && info.IsDir() {
			return fmt.Errorf("the output has a file where %s is a folder", target)
		}
	}
	return nil
}

// save writes the file to a path, and returns its checksum.
func (f File) save(path string) (sum string, err error) {
	var from io.Reader = bytes.NewReader(f.Contents)
	if f.Public != "" {
		file, err := os.Open(f.Public)
		if err != nil {
			return "", err
		}
		defer file.Close()
		from = file
	}
	to, err := os.Create(path)
	if err != nil {
		return "", err
	}
	sum, err = checksum(io.TeeReader(from, to))
	return sum, errors.Join(err, to.Close())
}

func checksum(r io.Reader) (string, error) {
	sum := sha256.New()
	_, err := io.Copy(sum, r)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// readLedger returns nothing for one that is missing or damaged, and then nothing is removed.
func readLedger(outdir string) (ledger map[string]string) {
	if data, err := os.ReadFile(filepath.Join(outdir, ledgerName)); err != nil || json.Unmarshal(data, &ledger) != nil {
		return nil
	}
	return ledger
}

// removeStale removes a file of an earlier build if it is as that build left it, and then the folders that this empties.
// One that cannot be removed does no harm.
func removeStale(outdir, name, sum string) {
	path := filepath.Join(outdir, name)
	if target, err := resolved(path); err != nil || target != path || !filepath.IsLocal(name) || !isFile(path) {
		return
	}
	file, err := os.Open(path)
	if err != nil {
		return
	}
	now, err := checksum(file)
	if err = errors.Join(err, file.Close()); err == nil && now == sum {
		for path != outdir && os.Remove(path) == nil {
			path = filepath.Dir(path)
		}
	}
}
