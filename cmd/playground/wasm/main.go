//go:build js && wasm

// Wasm is the playground's module. It gives web/worker.js the function vuelex.
package main

import (
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"github.com/vuelex/vuelex/cmd/playground/internal/panes"
)

func main() {
	debug.SetGCPercent(400) // the heap is small, and a collection has no other core to run on
	debug.SetMemoryLimit(512 << 20)
	var session panes.Session
	// It takes "panes" or "steps" and a panes.Request, and returns JSON.
	js.Global().Set("vuelex", js.FuncOf(func(_ js.Value, args []js.Value) any {
		on := func(option string) bool { return args[1].Get(option).Truthy() }
		request := panes.Request{
			Text: args[1].Get("text").String(),
			Vue2: on("vue2"), Bare: on("bare"), Production: on("production"), Server: on("server"), Recover: on("recover"),
		}
		var answer any
		if args[0].String() == "steps" {
			answer = session.Steps(request)
		} else {
			answer = session.Panes(request)
		}
		data, err := json.Marshal(answer)
		if err != nil {
			panic(err) // the answers' types rule this out
		}
		return string(data)
	}))
	select {}
}
