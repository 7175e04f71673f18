// Package machine tells what this process may use, and gives the solvers their threads and large arrays.
package machine

import (
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"
)

// Threads returns how many threads can run at once, within any container's limit.
func Threads() int { return runtime.GOMAXPROCS(0) }

// Memory returns the bytes that Verdict uses at most unless told otherwise:
// three quarters of the machine's memory, or of a container's limit.
func Memory() int64 {
	total := memory.TotalMemory()
	if total == 0 {
		total = 4 << 30 // the system does not say
	}
	if limit, err := memlimit.FromCgroup(); err == nil && limit > 0 {
		total = min(total, limit)
	}
	return int64(total / 4 * 3)
}
