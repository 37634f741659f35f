// Package compress stands in for vite-plugin-compression and vite-plugin-compression2: it adds compressed copies to the output.
package compress

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"io"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
)

type algorithm struct {
	extension string
	writer    func(io.Writer) io.WriteCloser
}

// algorithmOf returns one by Node's name for it. The levels are those past which time grows much, and files shrink little.
func algorithmOf(o *option.Set, key string, name any) algorithm {
	if defined, ok := name.(*engine.Import); ok && len(defined.Args) > 0 { // by defineAlgorithm
		name = defined.Args[0]
	}
	switch name {
	case "gzip", "gz":
		return algorithm{".gz", func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }}
	case "brotliCompress", "brotli", "br":
		return algorithm{".br", func(w io.Writer) io.WriteCloser { return brotli.NewWriterLevel(w, 5) }}
	case "deflate":
		return algorithm{".gz", func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) }}
	case "deflateRaw":
		return algorithm{".gz", func(w io.Writer) io.WriteCloser { raw, _ := flate.NewWriter(w, flate.DefaultCompression); return raw }}
	}
	o.Refuse(key, "the algorithms are gzip, brotliCompress, deflate and deflateRaw")
	return algorithmOf(o, key, "gzip")
}

type compressor struct {
	plugin.Base
	algorithms            []algorithm
	takes                 func(name string) bool
	rename                func(name, extension string) (string, error)
	threshold             float64
	replaces, onlySmaller bool
}

// New returns vite-plugin-compression.
func New(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("verbose compressionOptions")
	filter := o.Filter("filter").Or(regexp.MustCompile(`(?i)\.(js|mjs|json|css|html)$`).MatchString)
	a := algorithmOf(o, "algorithm", o.String("algorithm", "gzip"))
	if extension := o.String("ext", ""); extension != "" {
		a.extension = "." + strings.TrimPrefix(extension, ".")
	}
	c := &compressor{
		algorithms: []algorithm{a}, threshold: o.Number("threshold", 1025), replaces: o.Bool("deleteOriginFile", false),
		takes:  func(name string) bool { return filter(paths.Absolute(p.OutDir, name)) },
		rename: func(name, extension string) (string, error) { return name + extension, nil },
	}
	if o.Bool("disable", false) {
		return plugin.Base{}
	}
	return c
}

// New2 returns vite-plugin-compression2.
func New2(p plugin.Project, o *option.Set) plugin.Plugin {
	o.Ignore("compressionOptions logLevel scheduler")
	include := o.Filter("include").Or(regexp.MustCompile(`\.(html|xml|css|json|js|mjs|svg|yaml|yml|toml)$`).MatchString)
	exclude := o.Filter("exclude")
	c := &compressor{
		threshold: o.Number("threshold", 0), replaces: o.Bool("deleteOriginalAssets", false), onlySmaller: o.Bool("skipIfLargerOrEqual", true),
		takes: func(name string) bool { return include(name) && !exclude.Match(name) }, rename: renamer(o),
	}
	key, names := "algorithms", []any{"gzip", "brotliCompress"}
	if strings.HasPrefix(engine.Version(p.Package, p.Root), "1.") {
		key, names = "algorithm", names[:1]
	} else {
		o.Ignore("algorithm") // as that version does
	}
	if o.Get(key) != nil {
		names = engine.List(o.Get(key))
	}
	for _, name := range names {
		c.algorithms = append(c.algorithms, algorithmOf(o, key, name))
	}
	return c
}

func renamer(o *option.Set) func(name, extension string) (string, error) {
	pattern := o.Get("filename")
	return func(name, extension string) (_ string, err error) {
		chosen := pattern
		if f, ok := pattern.(*engine.Func); ok {
			chosen, err = f.Call(name, map[string]any{"algorithm": map[bool]string{false: "gzip", true: "brotliCompress"}[extension == ".br"]})
		}
		text, ok := chosen.(string)
		if !ok {
			return name + extension, err
		}
		dir, base := path.Split(name)
		return strings.NewReplacer("[path]", dir, "[base]", base).Replace(text), err
	}
}

func (c *compressor) Finish(output []plugin.File) ([]plugin.File, error) {
	copies, errs := make([][]plugin.File, len(output)), make([]error, len(output))
	var group sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i, file := range output {
		if !c.takes(file.Name) {
			continue
		}
		slots <- struct{}{}
		group.Go(func() {
			copies[i], errs[i] = c.copiesOf(file)
			<-slots
		})
	}
	group.Wait()
	return slices.Concat(copies...), errors.Join(errs...)
}

func (c *compressor) copiesOf(file plugin.File) (copies []plugin.File, _ error) {
	data, err := file.Read()
	if err != nil || float64(len(data)) < c.threshold {
		return nil, err
	}
	removes := false
	for _, a := range c.algorithms {
		var packed bytes.Buffer
		w := a.writer(&packed)
		_, err := w.Write(data)
		name, unnamed := c.rename(file.Name, a.extension)
		if err := errors.Join(err, w.Close(), unnamed); err != nil {
			return nil, err
		}
		if !c.onlySmaller || packed.Len() < len(data) {
			copies = append(copies, plugin.File{Name: name, Read: func() ([]byte, error) { return packed.Bytes(), nil }})
			removes = c.replaces && name != file.Name
		}
	}
	if removes {
		copies = append(copies, plugin.File{Name: file.Name})
	}
	return copies, nil
}
