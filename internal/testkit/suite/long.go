//go:build long

package suite

func init() { IsLong = true }
