//go:build !linux

package machine

func mapRegion(int) []byte { return nil }

func resizeRegion([]byte, int) []byte { return nil }

func unmapRegion([]byte) {}
