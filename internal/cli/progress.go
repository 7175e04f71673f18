package cli

import (
	"io"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/verdict-solver/verdict/internal/report/phrase"
)

// progressBar shows a build on a terminal, and leaves no trace. A nil progressBar shows nothing.
type progressBar struct {
	output    io.Writer
	container *mpb.Progress
	bar       *mpb.Bar
	labels    atomic.Pointer[[2]string] // before and after the bar
}

const barSteps = 1000

// show draws or updates the bar. Work that is about to end gets none.
func (p *progressBar) show(label string, done float64, left time.Duration) {
	if p == nil || p.bar == nil && left < 400*time.Millisecond {
		return
	}
	p.labels.Store(&[2]string{label, " about " + phrase.Roughly(max(left, time.Second).Round(time.Second)) + " left"})
	if p.bar == nil {
		text := func(i int) decor.Decorator {
			return decor.Any(func(decor.Statistics) string { return p.labels.Load()[i] })
		}
		p.container = mpb.New(mpb.WithOutput(p.output), mpb.WithWidth(30), mpb.WithRefreshRate(100*time.Millisecond))
		p.bar = p.container.AddBar(barSteps, mpb.PrependDecorators(text(0)), mpb.AppendDecorators(decor.Percentage(), text(1)))
	}
	p.bar.SetCurrent(min(int64(done*barSteps), barSteps-1))
}

// hide removes the bar until the next show.
func (p *progressBar) hide() {
	if p != nil && p.bar != nil {
		p.bar.Abort(true)
		p.container.Wait()
		p.bar = nil
		p.container = nil
	}
}

func (c *console) showProgress(table string, done float64, left time.Duration, ended bool) {
	if ended {
		c.progress.hide()
		return
	}
	c.flush()
	c.progress.show("building "+table, done, left)
}
