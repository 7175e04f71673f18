// Command worker is the page's handlers as WebAssembly. worker.js starts it, and gives it its files and its messages.
package main

import (
	"context"
	"net/url"
	"runtime/debug"
	"syscall/js"
	"time"

	"github.com/verdict-solver/verdict/internal/page"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
)

func main() {
	host := js.Global().Get("verdict")
	memory := int64(host.Get("memory").Float())
	debug.SetMemoryLimit(memory)
	solver := solve.New(supply.Config{Folder: "/tables", Memory: memory})
	handlers := page.New(solver, page.Config{Budget: time.Minute, InBrowser: true})
	cancels := map[int]context.CancelFunc{} // by the numbers of the requests. There is only one thread.

	answer := js.FuncOf(func(_ js.Value, args []js.Value) any {
		id, request := args[0].Get("id").Int(), requestOf(args[0])
		ctx, cancel := context.WithCancel(context.Background())
		cancels[id] = cancel
		go func() {
			defer delete(cancels, id)
			defer cancel()
			defer host.Call("end", id)
			handlers.Answer(ctx, request, func(line []byte) { host.Call("send", id, string(line)) })
		}()
		return nil
	})
	cancel := js.FuncOf(func(_ js.Value, args []js.Value) any {
		if cancel := cancels[args[0].Int()]; cancel != nil {
			cancel()
		}
		return nil
	})
	host.Call("serve", answer, cancel)
	select {}
}

func requestOf(message js.Value) page.Request {
	parameters, _ := url.ParseQuery(message.Get("query").String()) // the browser has written it
	body := make([]byte, message.Get("body").Length())
	js.CopyBytesToGo(body, message.Get("body"))
	return page.Request{Route: message.Get("route").String(), Parameters: parameters, Body: body}
}
