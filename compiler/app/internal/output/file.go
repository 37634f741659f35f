package output

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
)

// File is a file of the output.
type File struct {
	Name     string // with forward slashes
	Contents []byte
	Source   string // if not empty, the file to copy, in place of Contents
	Size     int64
}

// Read returns the contents, wherever they are.
func (f File) Read() ([]byte, error) {
	if f.Source != "" {
		return os.ReadFile(f.Source)
	}
	return f.Contents, nil
}

// save writes the file to a path, and returns its checksum.
func (f File) save(path string) (sum string, err error) {
	to, err := os.Create(path)
	if err != nil {
		return "", err
	}
	sum, err = f.copyTo(to)
	return sum, errors.Join(err, to.Close())
}

// copyTo returns the checksum of what it has written.
func (f File) copyTo(to io.Writer) (sum string, err error) {
	var from io.Reader = bytes.NewReader(f.Contents)
	if f.Source != "" {
		file, err := os.Open(f.Source)
		if err != nil {
			return "", err
		}
		defer file.Close()
		from = file
	}
	hash := sha256.New()
	_, err = io.Copy(io.MultiWriter(hash, to), from)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// checksumAt returns that of a regular file, and "" for anything else.
func checksumAt(path string) string {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	sum, err := File{Source: path}.copyTo(io.Discard)
	if err != nil {
		return ""
	}
	return sum
}
