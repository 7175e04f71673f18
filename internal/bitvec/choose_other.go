//go:build !amd64

package bitvec

func available() []bodies { return []bodies{portable} }
