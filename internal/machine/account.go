package machine

import (
	"sync"
	"sync/atomic"
)

// Account is a pool's memory for work that cannot say beforehand how much it needs. It is safe for concurrent use.
type Account struct {
	pool           *Pool
	used, reserved atomic.Int64
	mu             sync.Mutex // for changes of reserved
}

// NewAccount returns an account that has nothing reserved.
func (p *Pool) NewAccount() *Account { return &Account{pool: p} }

// Add counts bytes that have come into use, or if negative, that have been freed.
func (a *Account) Add(bytes int64) { a.used.Add(bytes) }

// Used returns the bytes in use.
func (a *Account) Used() int64 { return a.used.Load() }

// HasRoom reports whether so many more bytes may be used. If the account lacks them it takes them from the pool, with a little to spare. It does not wait.
func (a *Account) HasRoom(bytes int64) bool {
	if a.used.Load()+bytes <= a.reserved.Load() {
		return true
	}
	const step = 1 << 20
	a.mu.Lock()
	defer a.mu.Unlock()
	short := a.used.Load() + bytes - a.reserved.Load()
	if short <= 0 {
		return true
	}
	if !a.pool.freeMemory.TryAcquire(short + step) {
		return false
	}
	a.reserved.Add(short + step)
	return true
}

// Settle gives back to the pool what is reserved and not in use.
func (a *Account) Settle() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if spare := a.reserved.Load() - a.used.Load(); spare > 0 {
		a.reserved.Add(-spare)
		a.pool.freeMemory.Release(spare)
	}
}

// IsHalfFull reports whether the account uses more than half of the pool's memory for work.
func (a *Account) IsHalfFull() bool { return 2*a.Used() > a.pool.WorkMemory() }

// CanSpare reports whether so many bytes are a small part of the pool's memory for work, and the account has room for them.
func (a *Account) CanSpare(bytes int64) bool {
	return 16*bytes <= a.pool.WorkMemory() && a.HasRoom(bytes)
}
