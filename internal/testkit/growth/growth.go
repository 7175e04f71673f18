// Package growth fuzzes a reader for input on which its time grows faster than
// the input does. Only tests import it.
package growth

import (
	"flag"
	"math"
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

// Fuzz gives a reader shapes of input, which it must survive. Under `go test -fuzz` it
// also times the reader, and fails if eight times the input takes far more than eight times as long.
func Fuzz(f *testing.F, seeds []Shape, read func(input string)) {
	for _, s := range seeds {
		f.Add(s.Head, s.First, s.Second, s.Tail)
	}
	isFuzzing := flag.Lookup("test.fuzz").Value.String() != ""
	f.Fuzz(func(t *testing.T, head, first, second, tail string) {
		const smallest = 2 << 10
		shape := Shape{head, first, second, tail}
		if !isFuzzing {
			read(shape.Text(smallest))
			return
		}
		// Only a shape that looks steep at one size is tried at the next.
		small := fastest(shape.Text(smallest), 1, read)
		for i, limit := range []float64{11, 16, 28} {
			large := fastest(shape.Text(smallest<<(3*(i+1))), i+1, read)
			if large.Seconds() < limit*small.Seconds() {
				return
			}
			small = large
		}
		if small > 200*time.Millisecond {
			t.Errorf("%.60q takes %s for a megabyte, and grows faster than its size", shape, small)
		}
	})
}

func fastest(input string, runs int, read func(string)) time.Duration {
	best := time.Duration(math.MaxInt64)
	for range runs {
		started := time.Now()
		read(input)
		best = min(best, time.Since(started))
	}
	return best
}
