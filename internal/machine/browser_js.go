package machine

import (
	"syscall/js"
	"time"
)

// Slowness is about how many times as long the kernels take here, without vector instructions, as on the machines to which their estimates are fitted.
const Slowness = 4

// In a browser Go has one thread and no preemption. While a goroutine computes, no other runs, no timer fires and no message comes in.
// The browser gets control only when every goroutine waits, so all that yield wait at one gate, which a message to ourselves opens.
var (
	opened = time.Now()
	gate   chan struct{} // nil while it is open
	opener = newOpener()
)

func newOpener() js.Value {
	// A timeout would do, but browsers stretch those to several milliseconds.
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		close(gate)
		gate = nil
		opened = time.Now()
		return nil
	}))
	return channel.Get("port2")
}

// Yield lets other work have a turn, if it has had none for a while. Long work calls it wherever it asks whether to stop.
func Yield() {
	const turn = 15 * time.Millisecond
	if time.Since(opened) < turn {
		return
	}
	if gate == nil {
		gate = make(chan struct{})
		opener.Call("postMessage", nil)
	}
	<-gate
}
