package build

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
	"github.com/vuelex/vuelex/compiler/app/internal/page"
	"github.com/vuelex/vuelex/compiler/app/internal/paths"
	"github.com/vuelex/vuelex/internal/base/jstext"
	"github.com/vuelex/vuelex/internal/compiler/fileurl"
)

// Base is where the output will be served.
type Base struct {
	URL        string // it ends in a slash
	isRelative bool   // files name each other by relative URLs
	isTemplate bool   // a server fills it in, in pages only
}

func parseBase(base string, serves bool) (Base, error) {
	b := Base{URL: "./", isRelative: true}
	if page.HasAction(base) {
		b.URL, b.isTemplate = strings.TrimSuffix(base, "/")+"/", true
	}
	if b.isTemplate || base == "" || base == "." || base == "./" {
		if serves {
			return Base{URL: "/"}, nil
		}
		return b, nil
	}
	u, err := url.Parse(base)
	if err != nil || u.RawQuery != "" || u.Fragment != "" || u.Opaque != "" || strings.HasPrefix(base, ".") {
		return b, fmt.Errorf(`the base %q is none of a path such as "/app/", a full URL, or "./"`, base)
	}
	if serves {
		u = &url.URL{Path: u.Path}
	}
	u.Path, u.RawPath = strings.TrimSuffix("/"+strings.Trim(u.Path, "/"), "/")+"/", ""
	return Base{URL: u.String()}, nil
}

// between returns the relative URL by which one file of the output names another.
func between(host, name string) string {
	return fileurl.Escape(fileurl.Relative("/"+path.Dir(host), "/"+name))
}

// address returns the URL by which one file of the output names another.
func (e *emitter) address(ref config.Reference) config.URL {
	var u config.URL
	if render := e.Config.Build.RenderURL; render != nil && !e.opts.Serve {
		var err error
		if u, err = render(ref); err == nil && u.Runtime != "" && ref.HostType != "js" {
			err = fmt.Errorf("renderBuiltUrl gives code for %s, but that works only in a script", ref.Host)
		}
		e.fail(messagesOf(err, e.File)...)
	}
	switch {
	case u.Text != "" || u.Runtime != "":
		return u
	case u.Relative || e.Base.isRelative && (!e.Base.isTemplate || ref.HostType != "html"):
		return config.URL{Text: between(ref.Host, ref.File), Relative: true}
	}
	return config.URL{Text: e.Base.URL + fileurl.Escape(ref.File)}
}

// assetURL is address for an asset, which may be inlined.
func (e *emitter) assetURL(a asset, host, hostType string) config.URL {
	data, name := e.addressOf(a)
	if data != "" {
		return config.URL{Text: data + a.rest}
	}
	u := e.address(config.Reference{File: name, Host: host, HostType: hostType, Public: a.kind == public})
	u.Text += a.rest
	if u.Runtime != "" && a.rest != "" {
		u.Runtime = "(" + u.Runtime + ")+" + jstext.Quote(a.rest)
	}
	return u
}

// expression returns a URL as JavaScript. A relative one starts from the script, since a router changes the page's own.
func expression(u config.URL, inWorker bool) string {
	switch {
	case u.Runtime != "":
		return "(" + u.Runtime + ")"
	case u.Relative && inWorker:
		return "new self.URL(" + jstext.Quote(u.Text) + ",self.location).href"
	case u.Relative:
		return "new self.URL(" + jstext.Quote(u.Text) + ",import.meta.url).href"
	}
	return jstext.Quote(u.Text)
}

// findAsset returns the file that an address in a page or a style sheet names.
func (r *run) findAsset(address, dir string) (a asset, ok bool) {
	name, rest := fileurl.Split(address)
	if file, ok := r.resolver.Public(name); ok && path.IsAbs(name) && !fileurl.IsRemote(address) {
		return asset{paths.Absolute(r.PublicDir, file), rest, public}, true
	}
	a.file, a.rest = r.resolver.FindURL(address, dir)
	switch a.rest {
	case "?inline":
		a.kind, a.rest = inlined, ""
	case "?no-inline":
		a.kind, a.rest = separate, ""
	}
	return a, a.file != ""
}
