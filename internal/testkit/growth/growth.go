// Package growth fuzzes a reader for input on which its work grows faster than the input does. Only tests import it.
package growth

import (
	"flag"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Shape is an input of any size: a head, a run of one piece of text, a run of another, and a tail.
type Shape struct{ Head, First, Second, Tail string }

// Text returns the input with runs of about so many bytes together.
func (s Shape) Text(bytes int) string {
	times := bytes / max(1, len(s.First)+len(s.Second))
	return s.Head + strings.Repeat(s.First, times) + strings.Repeat(s.Second, times) + s.Tail
}

// Fuzz gives a reader shapes of input. It fails if the reader panics, or if what it allocates grows far faster than
// the input. Under `go test -fuzz` it also times the reader, which finds one that goes over its input again without allocating.
func Fuzz(f *testing.F, seeds []Shape, read func(input string)) {
	for _, s := range seeds {
		f.Add(s.Head, s.First, s.Second, s.Tail)
	}
	f.Fuzz(func(t *testing.T, head, first, second, tail string) {
		const smallest = 2 << 10
		shape := Shape{head, first, second, tail}
		// For 16 times the input a quadratic reader takes 256 times the bytes. A linear one takes up to some 40 times, as slices grow in steps.
		limit := 80 * max(smallest, leastRise(allocated, shape.Text(smallest), 2, read))
		if long := shape.Text(16 * smallest); leastRise(allocated, long, 1, read) > limit && leastRise(allocated, long, 3, read) > limit {
			t.Fatalf("%.60q allocates over 80 times as much for 16 times the input", shape)
		}
		if flag.Lookup("test.fuzz").Value.String() == "" {
			return
		}
		// Only a shape that looks steep at one size is tried at the next, which is eight times as large.
		small := leastRise(nanoseconds, shape.Text(smallest), 1, read)
		for i, limit := range []int64{11, 16, 28} {
			large := leastRise(nanoseconds, shape.Text(smallest<<(3*(i+1))), i+1, read)
			if large < limit*small {
				return
			}
			small = large
		}
		if took := time.Duration(small); took > 200*time.Millisecond {
			t.Errorf("%.60q takes %s for a megabyte, and grows faster than its size", shape, took)
		}
	})
}

// leastRise returns the least by which a meter rises in some runs. That leaves out a first run's set-up, and other goroutines' work.
func leastRise(meter func() int64, input string, runs int, read func(string)) int64 {
	least := int64(math.MaxInt64)
	for range runs {
		before := meter()
		read(input)
		least = min(least, meter()-before)
	}
	return least
}

func nanoseconds() int64 { return time.Now().UnixNano() }

func allocated() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.TotalAlloc)
}
