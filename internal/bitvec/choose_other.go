//go:build !amd64 && !arm64

package bitvec

func vectorBodies() []bodies { return nil }
