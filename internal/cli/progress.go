package cli

import (
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/internal/table/supply"
	"github.com/verdict-solver/verdict/outcome"
)

// progressBar shows a build or a proof on a terminal, and leaves no trace. A nil progressBar shows nothing.
type progressBar struct {
	output    io.Writer
	container *mpb.Progress
	bar       *mpb.Bar
	labels    atomic.Pointer[[2]string] // before and after the bar
}

const (
	barSteps = 1000
	// tooBrief is the time within which a bar would only flicker.
	tooBrief = 400 * time.Millisecond
)

// showProgress prints the answers so far, and draws or updates the bar. Work that is about to end gets none.
// The qualifier, such as "about", stands before the time that is left.
func (c *console) showProgress(label string, done float64, left time.Duration, qualifier string) {
	c.flush()
	p := c.progress
	if p == nil || p.bar == nil && left < tooBrief {
		return
	}
	p.labels.Store(&[2]string{label, " " + qualifier + " " + phrase.TimeLeft(left) + " left"})
	if p.bar == nil {
		text := func(i int) decor.Decorator {
			return decor.Any(func(decor.Statistics) string { return p.labels.Load()[i] })
		}
		p.container = mpb.New(mpb.WithOutput(p.output), mpb.WithWidth(30), mpb.WithRefreshRate(100*time.Millisecond))
		p.bar = p.container.AddBar(barSteps, mpb.PrependDecorators(text(0)), mpb.AppendDecorators(decor.Percentage(), text(1)))
	}
	p.bar.SetCurrent(min(int64(done*barSteps), barSteps-1))
}

// hide removes the bar until the next showProgress.
func (p *progressBar) hide() {
	if p != nil && p.bar != nil {
		p.bar.Abort(true)
		p.container.Wait()
		p.bar = nil
		p.container = nil
	}
}

func (c *console) showBuild(p supply.Progress) {
	if p.Ended {
		c.progress.hide()
		return
	}
	verb := "building "
	switch {
	case p.Exports:
		verb = "exporting "
	case p.Verifies:
		verb = "verifying "
	}
	c.showProgress(verb+p.Table, p.Done, p.Left, "about")
}

// showProof leaves out a proof's first moments, as most need no more.
func (c *console) showProof(p solve.ProofProgress) {
	if p.Ended {
		c.progress.hide()
		return
	}
	if p.Spent < tooBrief {
		return
	}
	label := "proving"
	if p.Possible != outcome.Anything() {
		proved, _, _ := strings.Cut(report.Proved(p.Position, p.Possible), ".")
		label = proved + "; proving the rest"
	}
	c.showProgress(label, float64(p.Spent)/float64(p.Spent+p.Left), p.Left, "at most")
}

func (c *console) showReview(p review.Progress) {
	if p.Spent < tooBrief {
		return
	}
	label := fmt.Sprintf("%s judged, %s", phrase.Count(p.Games, "game"), phrase.Count(p.Mistakes, "mistake"))
	c.showProgress(label, float64(p.Spent)/float64(p.Spent+p.Left), p.Left, "at most")
}

// showReading is called after each game of a file.
func (c *console) showReading(file openText, games int) {
	const step = 2000
	if c.progress == nil || games%step != 0 {
		return
	}
	if done := file.share(); done > 0 {
		left := time.Duration(float64(time.Since(file.opened)) * (1 - done) / done)
		c.showProgress(phrase.Count(games, "game")+" read", done, left, "about")
	}
}
