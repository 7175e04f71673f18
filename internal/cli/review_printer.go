package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/report"
	"github.com/verdict-solver/verdict/internal/review"
)

// reviewPrinter writes the games of a review in the chosen format, and then the summary.
type reviewPrinter struct {
	reviewCommand
	out       *console
	summary   report.Summary
	exercises *exerciseFile // nil unless asked for

	// held is the games' text, which is kept back so that the overview can be printed first.
	// It is nil once it has been printed, because it grew too long or the input paused.
	held       *bytes.Buffer
	hasText    bool
	wasOneLine bool
}

func newReviewPrinter(c reviewCommand, out *console, sources []source) (p *reviewPrinter, err error) {
	p = &reviewPrinter{reviewCommand: c, out: out, summary: report.Summary{Budget: c.Budget}, held: &bytes.Buffer{}}
	if c.Exercises != "" {
		p.exercises, err = newExerciseFile(c.Exercises, c.Force, sources)
	}
	return p, err
}

func (p *reviewPrinter) printReview(ctx context.Context, g queuedGame, reviewed review.Review) {
	if reviewed.Err != nil && ctx.Err() == nil {
		g.err = text.Errorf(g.record.Line, "game %d: %w", g.record.Number, reviewed.Err)
		p.out.fail(g.source.locate(g.err))
		p.printUnplayed(g)
		return
	}
	file := ""
	if len(p.Files) > 1 || g.source.isMember {
		file = g.source.name
	}
	found := report.Game{Findings: review.NewFindings(g.record, reviewed, p.Player, file)}
	p.summary.Add(found.Findings)
	p.exercises.add(found)
	if p.Findings && !found.Any() && len(found.Suspects) == 0 {
		return
	}
	if p.out.isTerminal {
		p.out.progress.hide()
	}
	switch {
	case p.JSON:
		p.out.printJSON(found.JSON())
	case p.PGN:
		found.WritePGN(p.out)
	default:
		found.Write(p.startText(found.IsOneLine()), p.out.style)
	}
}

// printUnplayed keeps the place of a bad game, or of a remark between games.
func (p *reviewPrinter) printUnplayed(g queuedGame) {
	if p.JSON && g.err != nil {
		p.out.printFailure(g.source, g.err)
	} else if p.PGN && !p.Findings && g.record.Game != nil {
		g.record.WriteAsRead(p.out)
	}
}

// startText returns the writer for the next part of the text. Parts of one line stand together.
func (p *reviewPrinter) startText(isOneLine bool) io.Writer {
	const mostHeld = 4 << 20
	var w io.Writer = p.out
	if p.held != nil && p.held.Len() < mostHeld {
		w = p.held
	} else {
		p.release()
	}
	if p.hasText && (!isOneLine || !p.wasOneLine) {
		fmt.Fprintln(w)
	}
	p.hasText = true
	p.wasOneLine = isOneLine
	return w
}

// release prints any text that is held. The overview will then follow the games.
func (p *reviewPrinter) release() {
	if p.held != nil && p.hasText {
		p.out.progress.hide()
		p.out.printf("%s", p.held)
		p.held = nil
	}
}

func (p *reviewPrinter) finish() error {
	p.out.progress.hide()
	if p.JSON || p.PGN {
		p.saySummary()
	} else {
		p.printSummary()
	}
	return p.exercises.close(p.out)
}

// saySummary writes the summary to standard error. A single game gets only the advice.
func (p *reviewPrinter) saySummary() {
	lines := p.summary.Advice()
	if p.summary.Read > 1 {
		lines = p.summary.Lines()
	}
	for _, line := range lines {
		p.out.say(line)
	}
}

func (p *reviewPrinter) printSummary() {
	if p.summary.HasOverview() && p.held != nil && p.hasText {
		p.summary.WriteOverview(p.out, p.out.style)
		p.out.printf("\n")
	} else if p.summary.HasOverview() {
		p.summary.WriteOverview(p.startText(false), p.out.style)
	}
	if lines := p.summary.Lines(); len(lines) > 0 {
		fmt.Fprintln(p.startText(false), p.out.withFolder(strings.Join(lines, "\n")))
	}
	p.release()
}
