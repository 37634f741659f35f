package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"

	webapp "github.com/vuelex/vuelex/compiler/app"
	"github.com/vuelex/vuelex/internal/base/termtext"
)

const usualPort = 5173

// serve runs until it is interrupted.
func (a *app) serve(ctx context.Context, opts webapp.Options, port int, hasPort bool) error {
	if a.limitHeap != nil && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400) // a collection makes the first page, or a save, wait
		go a.keepRoom(ctx)
	}
	// Once the output is closed there is nobody to tell, and the server goes on.
	var printing sync.Mutex
	printing.Lock() // the address comes first
	ready := sync.OnceFunc(printing.Unlock)
	server, err := webapp.NewServer(ctx, opts, func(e webapp.Event) {
		printing.Lock()
		defer printing.Unlock()
		if e.Outcome != webapp.NoAnswer {
			_ = a.writeMessages(slices.Concat(e.Warnings, e.Errors))
		}
		_, _ = fmt.Fprintln(a.stdout, e)
	})
	if failure, ok := errors.AsType[*webapp.Error](err); ok {
		a.totals.Faulty++
		return cmp.Or(a.writeMessages(failure.Errors), failure.Unwrap())
	} else if err != nil {
		return err
	}
	defer func() { _ = server.Close() }() // the process ends
	defer ready()
	if !hasPort {
		port = cmp.Or(server.Port, usualPort)
	}
	listener, err := listen(port, hasPort || server.StrictPort)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(a.stdout, "serving http://%s%s\n", listener.Addr(), termtext.Line(server.Base))
	ready()

	web := &http.Server{Handler: server, ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// keepRoom raises the heap's limit for a project that needs more. The collector would otherwise run without pause.
func (a *app) keepRoom(ctx context.Context) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for ticks, limit := time.Tick(200*time.Millisecond), a.limits.MemoryBytes; ctx.Err() == nil; <-ticks {
		metrics.Read(live)
		if wanted := int(min(live[0].Value.Uint64()/2*3, math.MaxInt)); wanted > limit {
			limit = wanted
			a.limitHeap(limit)
		}
	}
}

// listen takes one of the next ports if that is in use, unless it is strict.
func listen(port int, strict bool) (net.Listener, error) {
	const tries = 20
	for next := port; ; next++ {
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(next)))
		if !errors.Is(err, syscall.EADDRINUSE) {
			return listener, err
		}
		if strict || next == port+tries {
			return nil, fmt.Errorf("port %d is in use: choose another with --port", port)
		}
	}
}
