package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// untilSignal returns a context that ends with Ctrl-C, a request to terminate, or the closing of the terminal.
func untilSignal() (ctx context.Context, release func()) {
	ctx = context.Background()
	releaseHangUp := func() {}
	// Under nohup the signal is ignored, and asking for it would undo that. It stays caught to
	// the end, since a terminal that closes may send it twice, from the shell and from the kernel.
	if !signal.Ignored(syscall.SIGHUP) {
		ctx, releaseHangUp = signal.NotifyContext(ctx, syscall.SIGHUP)
	}
	ctx, releaseOthers := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	// A second one of these ends the program at once.
	context.AfterFunc(ctx, releaseOthers)
	return ctx, releaseHangUp
}
