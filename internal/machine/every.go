package machine

import (
	"sync"
	"time"
)

// Every calls a task after each pause, on a thread of its own. Once stop has returned, no call is under way or to come.
func Every(pause time.Duration, task func()) (stop func()) {
	done := make(chan struct{})
	var caller sync.WaitGroup
	caller.Go(func() {
		ticker := time.NewTicker(pause)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				task()
			}
		}
	})
	return func() {
		close(done)
		caller.Wait()
	}
}
