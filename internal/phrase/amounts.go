package phrase

import (
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"
)

// Roughly writes a duration to the precision that an estimate has.
func Roughly(d time.Duration) string {
	seconds := d.Seconds()
	switch {
	case seconds < 0.095:
		return fmt.Sprintf("%d ms", max(1, d.Milliseconds()))
	case seconds < 9.95:
		return fmt.Sprintf("%.1f s", seconds)
	case seconds < 100:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds < 100*60:
		return fmt.Sprintf("%.0f min", d.Minutes())
	default:
		return fmt.Sprintf("%.1f h", d.Hours())
	}
}

// TimeLeft writes the time that some work has still to run, in whole seconds and never as none.
func TimeLeft(d time.Duration) string { return Roughly(max(d, time.Second).Round(time.Second)) }

// budgetFor returns a round value of --budget that allows a build of the given length.
func budgetFor(d time.Duration) string {
	d += d / 10
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%.0fs", math.Ceil(d.Seconds()))
	case d < 100*time.Minute:
		return fmt.Sprintf("%.0fm", math.Ceil(d.Minutes()))
	default:
		return fmt.Sprintf("%.0fh", math.Ceil(d.Hours()))
	}
}

// Bytes writes a size such as "900 MB".
func Bytes(n int64) string { return humanize.Bytes(uint64(max(n, 0))) }

// Build returns such text as "5 tables (about 3 min, 900 MB)".
func Build(tables int, estimate time.Duration, disk int64) string {
	return fmt.Sprintf("%s (about %s, %s)", Count(tables, "table"), Roughly(estimate), Bytes(disk))
}

// LongerBudget returns a budget that is worth trying after a proof has used one up. It is in whole minutes.
func LongerBudget(d time.Duration) time.Duration {
	minutes := math.Ceil(5 * d.Minutes())
	return time.Duration(max(1, minutes)) * time.Minute
}
