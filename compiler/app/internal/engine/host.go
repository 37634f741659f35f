package engine

import (
	"crypto/md5"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"embed"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

//go:embed node/*.js
var node embed.FS

// nodeModules are all of Node's. One that has no file in the folder node can be imported, and refuses every use.
const nodeModules = `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain
	events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream
	string_decoder timers tls tty url util v8 vm worker_threads zlib`

// standIn returns the source that takes the place of a module, or "".
func (e *Engine) standIn(specifier, dir string) string {
	name, isNode := strings.CutPrefix(specifier, "node:")
	name, part, _ := strings.Cut(name, "/")
	switch {
	case isNode || slices.Contains(strings.Fields(nodeModules), name):
		return "module.exports = host.nodeModule(" + jstext.Quote(name) + ", " + jstext.Quote(part) + ")"
	case e.opts.Replace != nil:
		return e.opts.Replace(specifier, dir)
	}
	return ""
}

func (e *Engine) runStandIn(name, source string) (goja.Value, error) {
	if exports, ok := e.standIns[source]; ok {
		return exports, nil
	}
	value, err := e.vm.RunScript(name, "(function (host, module) {'use strict';"+source+"\nreturn module.exports})")
	if err != nil {
		return nil, err
	}
	function, _ := goja.AssertFunction(value)
	exports, err := function(nil, e.host, e.vm.NewObject())
	if err == nil {
		e.standIns[source] = exports
	}
	return exports, err
}

// builtin returns the exports of a file in the folder node, or undefined.
func (e *Engine) builtin(name string) (goja.Value, error) {
	source, _ := node.ReadFile("node/" + name + ".js")
	return e.runStandIn("node:"+name, string(source))
}

// require bundles a module while the code runs, for a name that it has computed.
func (e *Engine) require(specifier, dir string) (goja.Value, error) {
	if source := e.standIn(specifier, dir); source != "" {
		return e.runStandIn(specifier, source)
	}
	if exports, ok := e.packages[specifier]; ok {
		return exports, nil
	}
	b, err := e.bundle(specifier, dir, nil)
	if err != nil {
		return nil, err
	}
	if b.awaits {
		return nil, fmt.Errorf("%s awaits at its top level, and so must be imported by a name that is not computed", specifier)
	}
	exports, err := e.evaluate(b)
	if err == nil && paths.IsInstalled(specifier) { // the project's own files may change
		e.packages[specifier] = exports
	}
	return exports, err
}

// newHost returns all that the stand-ins can ask of Go. Nothing in it changes the machine.
func (e *Engine) newHost() *goja.Object {
	buffer := func(data []byte, err error) (goja.ArrayBuffer, error) { return e.vm.NewArrayBuffer(data), err }
	home, _ := os.UserHomeDir()
	functions := map[string]any{
		"cwd": e.opts.Dir, "environ": e.opts.Environ, "os": runtime.GOOS, "arch": runtime.GOARCH, "home": home, "tmp": os.TempDir(),
		"builtin": e.builtin, "standIn": e.require, "require": e.require, "refuse": e.refuse, "here": e.here,
		"hostname": os.Hostname, "cores": runtime.NumCPU(), "find": Find, "packageDir": PackageDir,

		"separator": string(filepath.Separator), "isAbs": filepath.IsAbs, "clean": filepath.Clean, "rel": filepath.Rel, "cleanSlashes": path.Clean,

		"readText": func(name string) (string, error) { data, err := e.read(name); return string(data), err },
		"read":     func(name string) (goja.ArrayBuffer, error) { return buffer(e.read(name)) },
		"stat":     e.stat, "readDir": e.readDir, "realPath": filepath.EvalSymlinks, "glob": e.glob,
		"isMissing": func(err error) bool { return errors.Is(err, fs.ErrNotExist) },

		"decode": func(text, encoding string) (goja.ArrayBuffer, error) { return buffer(decode(text, encoding)) },
		"encode": encode, "parseURL": parseURL,
		"digest": func(algorithm string, data []byte) (goja.ArrayBuffer, error) { return buffer(digest(algorithm, data)) },
		"random": func(data []byte) { _, _ = rand.Read(data) }, // it never fails
	}
	host := e.vm.NewObject()
	for _, set := range [...]map[string]any{functions, e.opts.Host} {
		for name, f := range set {
			_ = host.Set(name, f) // a new object takes any
		}
	}
	return host
}

func (e *Engine) read(name string) ([]byte, error) {
	e.note(name)
	return plugin.ReadFile(name)
}

func (e *Engine) stat(name string, follow bool) (map[string]any, error) {
	e.note(name)
	stat := os.Lstat
	if follow {
		stat = os.Stat
	}
	info, err := stat(name)
	if err != nil {
		return nil, err
	}
	return map[string]any{"kind": kindOf(info.Mode()), "size": info.Size(), "time": info.ModTime().UnixMilli()}, nil
}

func kindOf(mode fs.FileMode) string { return mode.Type().String()[:1] } // "-", "d", "L" and so on

// readDir returns each entry's kind and name.
func (e *Engine) readDir(name string) (list []string, err error) {
	e.note(name)
	entries, err := os.ReadDir(name)
	for _, entry := range entries {
		list = append(list, kindOf(entry.Type())+entry.Name())
	}
	return list, err
}

func (e *Engine) glob(dir string, patterns []string) ([]string, error) {
	return plugin.Glob(dir, patterns, e.note)
}

func decode(text, encoding string) ([]byte, error) {
	switch encoding {
	case "utf8":
		return []byte(text), nil
	case "hex":
		return hex.DecodeString(text)
	case "base64", "base64url":
		return base64.RawStdEncoding.DecodeString(strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text))
	}
	return nil, fmt.Errorf("the encoding %q is not available", encoding)
}

func encode(data []byte, encoding string) (string, error) {
	switch encoding {
	case "utf8":
		return string(data), nil
	case "hex":
		return hex.EncodeToString(data), nil
	case "base64":
		return base64.StdEncoding.EncodeToString(data), nil
	case "base64url":
		return base64.RawURLEncoding.EncodeToString(data), nil
	}
	return "", fmt.Errorf("the encoding %q is not available", encoding)
}

func digest(algorithm string, data []byte) ([]byte, error) {
	start, ok := map[string]func() hash.Hash{"md5": md5.New, "sha1": sha1.New, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New}[algorithm]
	if !ok {
		return nil, fmt.Errorf("the hash %q is not available", algorithm)
	}
	h := start()
	h.Write(data)
	return h.Sum(nil), nil
}

// parseURL returns the parts of an address, as JavaScript's URL names them.
func parseURL(address, base string) (map[string]any, error) {
	from, err := url.Parse(base)
	if err != nil {
		return nil, err
	}
	u, err := from.Parse(address)
	if err != nil || u.Scheme == "" {
		return nil, fmt.Errorf("%q is not a valid URL", address)
	}
	password, _ := u.User.Password()
	return map[string]any{
		"protocol": u.Scheme + ":", "username": u.User.Username(), "password": password, "port": u.Port(),
		"hostname": strings.TrimSuffix(u.Host, ":"+u.Port()), "pathname": u.Opaque + u.EscapedPath(), "query": u.RawQuery, "fragment": u.EscapedFragment(),
	}, nil
}
