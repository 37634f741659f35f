package output

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// ledgerName is the file that says what a build has written. The next build
// removes the files that it no longer has, unless someone has changed them.
const ledgerName = ".vuelex-files.json"

// A ledger has the checksum of each file by the digest of its name. It is
// deployed with the output, and so must not name files that nothing links to.
type ledger map[string]string

type ledgerFile struct {
	Digests ledger `json:"digests"`
}

func digest(name string) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(name))) }

// readLedger returns an empty one for a file that is missing or damaged, and then nothing is removed.
func readLedger(dir string) ledger {
	data, _ := os.ReadFile(filepath.Join(dir, ledgerName))
	var byName map[string]string // as the first release wrote it
	if json.Unmarshal(data, &byName) == nil {
		l := ledger{}
		for name, sum := range byName {
			l[digest(name)] = sum
		}
		return l
	}
	var file ledgerFile
	_ = json.Unmarshal(data, &file)
	return file.Digests
}

func (l ledger) encode() []byte {
	data, _ := json.MarshalIndent(ledgerFile{l}, "", "\t") // a map of strings has no fault
	return append(data, '\n')
}

// has reports whether a file is listed under a name, and is as it was then.
func (l ledger) has(name, path string) bool {
	want := l[digest(name)]
	return want != "" && want == checksumAt(path)
}
