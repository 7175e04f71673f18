//go:build !(linux || darwin || freebsd || windows)

package machine

// FreeDisk returns the bytes that can still be written in a folder, if the system says.
func FreeDisk(string) (bytes int64, ok bool) { return 0, false }
