// Package suite says how much the tests do. Plain `go test` takes a few minutes, and with
// `-tags long` it adds the long comparisons. Only tests import it.
package suite

import "testing"

// IsLong is set by -tags long.
var IsLong bool

// SkipUnlessLong skips a test that belongs to the long run alone.
func SkipUnlessLong(t testing.TB) {
	t.Helper()
	if !IsLong {
		t.Skip("it takes long: pass -tags long")
	}
}

// Pick returns a test's size or its cases: the first in the quick run, and the second in the long one.
func Pick[T any](quick, long T) T {
	if IsLong {
		return long
	}
	return quick
}
