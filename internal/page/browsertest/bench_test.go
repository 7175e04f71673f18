package browsertest

import (
	"testing"
	"time"
)

// BenchmarkSite times a paste until its result is on the page, in a new Chromium that has just started the solver. Run it with -benchtime 1x.
func BenchmarkSite(b *testing.B) {
	for _, c := range []struct{ name, position, press, result string }{
		{"KQvKR", queenAgainstRook, "", "White mates in 35"},
		{"Fine70", laskerStudy, "", "White wins"},
		{"Lucena", "1K1k4/1P6/8/8/8/8/r7/2R5 w", "", "White wins"},
		{"Morris6v4", "W../WW./WBB/...WB./W.B/.../... w", "", "White wins in"},
		{"KRBvKR", "8/8/8/3k4/4r3/8/8/RKB5 w", "", "It is a draw"},
		{"KRPvKR", "1K1k4/1P6/8/8/8/8/r7/2R5 w", "#build-start", "White mates in"},
	} {
		b.Run(c.name, func(b *testing.B) {
			page := newChromium(newStaticHost(b).host)
			opened := time.Now()
			page.visit("")
			page.await("true")
			start := time.Since(opened)
			b.ResetTimer()
			page.paste(c.position)
			if c.press != "" {
				page.click(c.press)
			}
			for !evaluate[bool](page.browser, `verdict.textContent.includes(%q)`, c.result) {
				time.Sleep(20 * time.Millisecond)
			}
			b.ReportMetric(start.Seconds(), "s/start")
		})
	}
}
