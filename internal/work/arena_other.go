//go:build !linux

package work

func mapRegion(int) []byte { return nil }

func unmapRegion([]byte) {}
