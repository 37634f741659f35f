package config

import (
	"cmp"
	"maps"
	"net"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/engine"
	"github.com/vuelex/vuelex/compiler/app/internal/option"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/compiler/app/internal/plugin"
	"github.com/vuelex/vuelex/internal/base/jstext"
)

// applySettings takes a configuration through the table.
func (l *loader) applySettings(config *engine.Object) {
	l.terser = config.Object("build").Get("minify") == "terser"
	groups := settingTable()
	var walk func(path string, group *option.Set)
	walk = func(path string, group *option.Set) {
		table := index(groups[path])
		for _, key := range group.Keys() {
			value, inner := group.Get(key), strings.TrimPrefix(path+"."+strings.Replace(key, "rolldownOptions", "rollupOptions", 1), ".")
			t, known := table[key]
			_, isGroup := groups[inner]
			switch {
			case value == nil || !t.actsIn(l.command()) || l.skips(inner) || l.skips(group.Name(key)):
			case isGroup && value == false: // as in "esbuild: false"
			case isGroup && len(engine.List(value)) == 1:
				walk(inner, group.Within(key, engine.List(value)[0]))
			case t.set != nil:
				t.set(l, group, key)
			case !known && !option.IsEmpty(value):
				group.Refuse(key, "")
			case !option.IsEmpty(value) && !option.IsOneOf(value, t.harmless...):
				group.Refuse(key, t.why)
			}
		}
	}
	top := option.New(l.opts.Dir, "", config, l.refuseSetting)
	walk("", top)
	top.Close()
}

func (l *loader) setShared(o *option.Set, key string) {
	folder := func() string {
		if !engine.Truthy(o.Get(key)) && (key == "publicDir" || o.Get(key) == false) {
			return ""
		}
		return paths.Absolute(l.Root, o.String(key, ""))
	}
	switch key {
	case "base":
		l.Base = o.String(key, l.Base)
	case "mode":
		l.Mode = o.String(key, l.Mode)
	case "publicDir":
		l.PublicDir = folder()
	case "envDir":
		l.EnvDir = folder()
	case "envPrefix":
		prefixes := o.Strings(key)
		if slices.Contains(prefixes, "") {
			o.Refuse(key, "an empty prefix would publish every variable")
		} else {
			l.EnvPrefix = prefixes
		}
	case "define":
		maps.Copy(l.Define, texts(o.Object(key)))
	case "assetsInclude":
		l.AssetsInclude = o.Filter(key)
	}
}

// texts returns an object of strings, numbers and Booleans.
func texts(o *option.Set) map[string]string {
	values := map[string]string{}
	for _, key := range o.Keys() {
		switch value := o.Get(key).(type) {
		case nil:
		case string, float64, bool:
			values[key] = engine.Text(value)
		default:
			o.Refuse(key, "it must be a string")
		}
	}
	return values
}

func (l *loader) setResolve(o *option.Set, key string) {
	r := &l.Resolve
	switch key {
	case "extensions":
		r.Extensions = slices.DeleteFunc(o.Strings(key), func(extension string) bool { return len(extension) < 2 || extension[0] != '.' })
	case "dedupe":
		r.Dedupe = append(r.Dedupe, o.Strings(key)...)
	case "conditions":
		r.Conditions = o.Strings(key)
		if i := slices.Index(r.Conditions, "development|production"); i >= 0 {
			r.Conditions[i] = l.phase()
		}
	case "mainFields":
		r.MainFields = append(o.Strings(key), "main")
	case "preserveSymlinks":
		r.PreserveSymlinks = o.Bool(key, false)
	case "tsconfigPaths":
		r.TSConfigPaths = o.Bool(key, false)
	}
}

func (l *loader) setAlias(o *option.Set, key string) {
	type alias struct {
		find        any
		replacement string
	}
	var aliases []alias
	if list, ok := o.Get(key).([]any); ok {
		for _, item := range list {
			entry := o.Within(key, item)
			aliases = append(aliases, alias{entry.Get("find"), entry.String("replacement", "")})
		}
	} else {
		entries := o.Object(key)
		for _, find := range entries.Keys() {
			if entries.Get(find) != nil {
				aliases = append(aliases, alias{find, entries.String(find, "")})
			}
		}
	}
	l.Resolve.Alias = func(specifier string) (string, bool) {
		for _, a := range aliases {
			switch find := a.find.(type) {
			case *engine.RegExp:
				if find.Test(specifier) {
					return find.Replace(specifier, a.replacement), true
				}
			case string:
				replacement := a.replacement
				if strings.HasSuffix(find, "/") && strings.HasSuffix(filepath.ToSlash(replacement), "/") {
					find, replacement = find[:len(find)-1], replacement[:len(replacement)-1]
				}
				if rest, ok := strings.CutPrefix(specifier, find); ok && (rest == "" || rest[0] == '/') {
					return replacement + rest, true
				}
			}
		}
		return specifier, false
	}
}

func (l *loader) setServer(o *option.Set, key string) {
	switch key {
	case "port":
		port, err := net.LookupPort("tcp", engine.Text(o.Get(key)))
		if err != nil && o.Get(key) != "" {
			o.Refuse(key, "it must be a number up to 65535")
		}
		l.Server.Port = port
	case "strictPort":
		l.Server.StrictPort = o.Bool(key, false)
	case "headers":
		l.Server.Headers = texts(o.Object(key))
	case "host":
		if !option.IsOneOf(o.Get(key), false, "localhost", "127.0.0.1", "::1") {
			l.Warnings = append(l.Warnings, &plugin.Error{File: l.File, Text: "server.host is not applied: the server listens on loopback only"})
		}
	}
}

func (l *loader) setProxy(o *option.Set, key string) {
	rules := o.Object(key)
	for _, context := range rules.Keys() {
		p := Proxy{Context: context, Match: func(url string) bool { return strings.HasPrefix(url, context) }}
		if strings.HasPrefix(context, "^") {
			pattern, err := l.engine.Run(l.ctx, "module.exports = { pattern: new RegExp("+jstext.Quote(context)+") }")
			if err != nil {
				rules.Refuse(context, err.Error())
				continue
			}
			p.Match = pattern.Get("pattern").(*engine.RegExp).Test
		}
		switch rule := rules.Get(context).(type) {
		case nil:
			continue
		case string:
			p.Target, p.ChangeOrigin = rule, true
		default:
			readProxy(&p, rules.Object(context))
		}
		p.WebSocket = p.WebSocket || strings.HasPrefix(p.Target, "ws:") || strings.HasPrefix(p.Target, "wss:")
		l.Server.Proxy = append(l.Server.Proxy, p)
	}
}

func readProxy(p *Proxy, o *option.Set) {
	o.Ignore("timeout proxyTimeout preserveHeaderKeyCase")
	o.Ignore("withCredentials pathRewrite logLevel changeOrgin") // Vite ignores them too
	o.Only("prependPath", true)
	o.Only("followRedirects", false)
	if target, ok := o.Get("target").(*engine.Object); ok {
		host := cmp.Or(target.Text("hostname"), target.Text("host"), "localhost")
		if engine.Truthy(target.Get("port")) {
			host += ":" + engine.Text(target.Get("port"))
		}
		p.Target = strings.TrimSuffix(cmp.Or(target.Text("protocol"), "http"), ":") + "://" + host + target.Text("pathname")
	} else {
		p.Target = o.String("target", "")
	}
	p.ChangeOrigin, p.WebSocket, p.Forwarded = o.Bool("changeOrigin", false), o.Bool("ws", false), o.Bool("xfwd", false)
	p.Insecure, p.RewriteWebSocketOrigin = !o.Bool("secure", true), o.Bool("rewriteWsOrigin", false)
	p.Headers = texts(o.Object("headers"))
	if rewrite := o.Func("rewrite"); rewrite != nil {
		p.Rewrite = func(url string) (string, error) { return text("the proxy's rewrite", rewrite, url) }
	}
}
