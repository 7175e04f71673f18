package suite

import (
	"context"
	"sync/atomic"
)

// Fuse is a context that ends once it has been asked so often whether it has. It cuts work short at a place that does not depend on the clock.
type Fuse struct {
	context.Context //nolint:containedctx // it is one
	Left            atomic.Int64
}

// Err counts one more question.
func (f *Fuse) Err() error {
	if f.Left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}
