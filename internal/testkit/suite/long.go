//go:build long

package suite

// IsLong is set by -tags long.
const IsLong = true
