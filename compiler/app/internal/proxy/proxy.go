// Package proxy sends requests on to a back end, as server.proxy says.
package proxy

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"

	"github.com/vuelex/vuelex/compiler/app/internal/config"
)

// A Proxy has a project's rules.
type Proxy struct {
	rules      []config.Proxy
	failed     func(error)
	transports map[bool]*http.Transport // by whether they take any certificate
}

// New returns a proxy that reports each request that gets no answer.
func New(rules []config.Proxy, failed func(error)) *Proxy {
	p := &Proxy{rules: rules, failed: failed, transports: map[bool]*http.Transport{}}
	for _, insecure := range [...]bool{false, true} {
		p.transports[insecure] = &http.Transport{DisableCompression: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: insecure}}
	}
	return p
}

// Close drops the connections that are idle.
func (p *Proxy) Close() {
	for _, t := range p.transports {
		t.CloseIdleConnections()
	}
}

// Forward reports whether a rule has taken the request.
func (p *Proxy) Forward(w http.ResponseWriter, r *http.Request) bool {
	isUpgrade := r.Header.Get("Upgrade") != ""
	for _, rule := range p.rules {
		if (rule.WebSocket || !isUpgrade) && rule.Match(r.URL.RequestURI()) {
			p.forward(rule, w, r)
			return true
		}
	}
	return false
}

func (p *Proxy) forward(rule config.Proxy, w http.ResponseWriter, r *http.Request) {
	fail := func(w http.ResponseWriter, _ *http.Request, err error) {
		if !errors.Is(err, context.Canceled) {
			p.failed(fmt.Errorf("the proxy for %s has no answer to %s %s: %w", rule.Context, r.Method, r.URL.EscapedPath(), err))
		}
		http.Error(w, "the back end gives no answer", http.StatusBadGateway)
	}
	target, asked, err := addresses(rule, r)
	if err != nil {
		fail(w, r, err)
		return
	}
	reverse := httputil.ReverseProxy{
		Transport: p.transports[rule.Insecure], FlushInterval: -1, ErrorHandler: fail, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(request *httputil.ProxyRequest) {
			out := request.Out
			out.URL.Path, out.URL.RawPath, out.URL.RawQuery = asked.Path, asked.RawPath, asked.RawQuery
			request.SetURL(target)
			if !rule.ChangeOrigin {
				out.Host = r.Host
			}
			if rule.Forwarded {
				request.SetXForwarded()
			}
			if rule.RewriteWebSocketOrigin && out.Header.Get("Upgrade") != "" && out.Header.Get("Origin") != "" {
				out.Header.Set("Origin", target.Scheme+"://"+target.Host)
			}
			for key, value := range rule.Headers {
				if strings.EqualFold(key, "Host") {
					out.Host = value
				} else {
					out.Header.Set(key, value)
				}
			}
		},
	}
	reverse.ServeHTTP(w, r)
}

// addresses returns the back end's URL, and the path and query to ask it for.
func addresses(rule config.Proxy, r *http.Request) (target, asked *url.URL, err error) {
	if target, err = url.Parse(rule.Target); err != nil {
		return nil, nil, err
	}
	target.Scheme = strings.Replace(target.Scheme, "ws", "http", 1)
	address := r.URL.RequestURI()
	if rule.Rewrite != nil {
		if address, err = rule.Rewrite(address); err != nil {
			return nil, nil, err
		}
	}
	asked, err = url.ParseRequestURI("/" + strings.TrimPrefix(address, "/"))
	return target, asked, err
}
