package machine

import (
	"sync"
	"time"
)

// A fresh page costs a fault and a clearing, which is a sixth of a solver's time if it needs one large
// array after another. So the process keeps one array's pages for a moment, in case another follows.
var spare struct {
	sync.Mutex
	region []byte
	expiry *time.Timer
}

// MakeUnset returns bytes with anything in them, for a caller that writes them all. They must not be used after the arena's Release.
func MakeUnset(a *Arena, count int) []byte {
	if FitsHeap(count) || a.unset != nil {
		return Make[byte](a, count)
	}
	const largePage = 2 << 20
	a.unset = resizeRegion(swapSpare(nil), (count+largePage-1)&^(largePage-1))
	if a.unset == nil {
		return make([]byte, count)
	}
	return a.unset[:count]
}

// swapSpare keeps a region, which may be nil, and returns the one that was kept.
func swapSpare(region []byte) (old []byte) {
	spare.Lock()
	defer spare.Unlock()
	if spare.expiry != nil {
		spare.expiry.Stop()
	}
	if region != nil {
		spare.expiry = time.AfterFunc(time.Second, dropSpare)
	}
	old = spare.region
	spare.region = region
	return old
}

func dropSpare() { unmapRegion(swapSpare(nil)) }
