//go:build !js

package machine

// Slowness is about how many times as long the kernels take here as on the machines to which their estimates are fitted.
const Slowness = 1

// Yield lets other work have a turn, where nothing else would make it. Long work calls it wherever it asks whether to stop.
// Only a browser needs it.
func Yield() {}
