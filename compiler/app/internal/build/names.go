package build

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/internal/base/lazyregexp"
)

const hashLength = 8

func hash[T string | []byte](data T) string {
	sum := sha256.Sum256([]byte(data))
	return base32.StdEncoding.EncodeToString(sum[:])[:hashLength]
}

// A draft is a script or a style sheet whose name has a placeholder for its hash. Such files name each
// other in circles, so the hashes come last. A placeholder is as long as a hash, which keeps source maps true.
type draft struct {
	name     string
	contents []byte
	sources  func() (sourceMap string, err error) // nil if there is none
	hash     string
}

// placeholderStart is followed by a draft's number in base 36. No escaping changes it, and no real text has it.
const placeholderStart = "q_Zx0"

var (
	hashField   = lazyregexp.New(`\[hash(:\d+)?\]`)
	unsafeInURL = lazyregexp.New("[\\x00-\\x1f\\x7f\"#$%&*+,:;<=>?\\[\\\\\\]^`{|}]")
)

// safeName replaces what a file system or a server may trip over.
func safeName(name string) string { return unsafeInURL.ReplaceAllString(name, "_") }

// pattern returns the configuration's pattern for a file.
func (e *emitter) pattern(o config.Output) string {
	pattern, err := e.Config.Build.FileName(o)
	e.fail(messagesOf(err, e.File)...)
	if e.opts.Serve && o.Kind != config.EntryOutput && !hashField.MatchString(pattern) { // a page keeps the files of its own build
		return path.Join(e.Config.Build.AssetsDir, "[name]-[hash][extname]")
	}
	return pattern
}

// nameOf fills in the pattern for a file, and makes the name unique.
func (e *emitter) nameOf(o config.Output, hash string) string {
	pattern, name, extension := e.pattern(o), o.Name, ".js"
	if o.Kind == config.AssetOutput {
		extension = path.Ext(name)
		name = strings.TrimSuffix(name, extension)
	}
	name = safeName(name)
	if hashField.MatchString(pattern) {
		name = strings.TrimLeft(name, "._") // which go:embed would leave out
		if name == "" {
			name = "file"
		}
	}
	name = path.Clean(strings.NewReplacer(
		"[name]", name, "[extname]", safeName(extension), "[ext]", safeName(strings.TrimPrefix(extension, ".")), "[format]", "es",
	).Replace(hashField.ReplaceAllLiteralString(pattern, hash)))
	if !filepath.IsLocal(name) {
		e.fail(messagesOf(fmt.Errorf("the file name %q leads out of the folder for the output", name), e.File)...)
	}
	for unique := name; ; {
		count := e.taken[strings.ToLower(unique)]
		e.taken[strings.ToLower(unique)]++
		if count == 0 {
			return unique
		}
		unique = strings.TrimSuffix(unique, path.Ext(unique)) + strconv.Itoa(count+1) + path.Ext(unique)
	}
}

func (e *emitter) newDraft(o config.Output) *draft {
	number := strconv.FormatInt(int64(len(e.drafts)), 36)
	d := &draft{name: e.nameOf(o, placeholderStart+strings.Repeat("0", max(hashLength-len(placeholderStart)-len(number), 0))+number)}
	e.drafts = append(e.drafts, d)
	return d
}

func (e *emitter) addAsset(file string, contents []byte) (name string) {
	name = e.nameOf(config.Output{Kind: config.AssetOutput, Name: filepath.Base(file), Source: file}, hash(contents))
	e.files[name] = contents
	return name
}

// settle gives the drafts their hashes. That of one which names another tells of them all, so that a name stands for all that is behind it.
func (e *emitter) settle() {
	all := ""
	for _, d := range e.drafts {
		d.hash = hash(d.contents)
		all += d.hash
	}
	all = hash(all)
	for _, d := range e.drafts {
		if bytes.Contains(d.contents, []byte(placeholderStart)) {
			d.hash = hash(d.hash + all)
		}
	}
	for _, d := range e.drafts {
		d.name, d.contents = string(e.withHashes([]byte(d.name))), e.withHashes(d.contents)
	}
}

// withHashes changes the text in place.
func (e *emitter) withHashes(text []byte) []byte {
	for rest := text; ; rest = rest[len(placeholderStart):] {
		i := bytes.Index(rest, []byte(placeholderStart))
		if i < 0 || len(rest) < i+hashLength {
			return text
		}
		rest = rest[i:]
		if n, err := strconv.ParseUint(string(rest[len(placeholderStart):hashLength]), 36, 31); err == nil && int(n) < len(e.drafts) {
			copy(rest, e.drafts[n].hash)
		}
	}
}
