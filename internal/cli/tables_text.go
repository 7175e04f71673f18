package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/table"
)

// writePlan gives each step of a plan with its estimates and what it needs.
func writePlan(w io.Writer, p verdict.Plan) {
	if len(p.Steps) == 0 {
		fmt.Fprintln(w, "nothing to build")
		return
	}
	width := len("table")
	for _, step := range p.Steps {
		width = max(width, len(step.Table.String()))
	}
	const row = "%-*s  %7s  %7s  %s\n"
	fmt.Fprintf(w, row, width, "table", "time", "disk", "needs")
	for _, step := range p.Steps {
		var needs []string
		for _, need := range step.Needs {
			needs = append(needs, need.Name)
		}
		fmt.Fprintf(w, row, width, step.Table, phrase.Roughly(step.Time), phrase.Bytes(step.Disk), cmp.Or(strings.Join(needs, " "), "-"))
	}
	fmt.Fprintf(w, "%s, with about %s of memory", phrase.Build(len(p.Steps), p.Time, p.Disk), phrase.Bytes(p.Memory))
	if p.Scratch > 0 {
		fmt.Fprintf(w, ", and %s more of disk meanwhile", phrase.Bytes(p.Scratch))
	}
	fmt.Fprintln(w)
}

// writeStats gives the counts, the longest win and a histogram of depths, for each side to move.
func writeStats(w io.Writer, s verdict.TableStats) {
	fmt.Fprint(w, s.Name)
	if s.Board != "-" {
		fmt.Fprint(w, " on ", s.Board)
	}
	if s.Metric == "dtz" {
		fmt.Fprint(w, ", under the 50-move rule: plies count to the next capture, pawn move or mate")
	}
	fmt.Fprintln(w)
	for i, side := range []verdict.SideStats{s.White, s.Black} {
		if side.Total() == 0 {
			continue
		}
		fmt.Fprintf(w, "\n%s to move: %s\n", [...]string{"White", "Black"}[i], shares(side.Counts))
		if side.DoubleMills != nil && side.DoubleMills.Total() > 0 {
			fmt.Fprintf(w, "  With a double mill: %s\n", shares(*side.DoubleMills))
		}
		if side.DoubleMillLoss != "" {
			fmt.Fprintf(w, "  A double mill that loses: %s\n", side.DoubleMillLoss)
		}
		if side.LongestWin != nil {
			fmt.Fprintf(w, "  Longest win: %s, from %s\n", longest(s, side), *side.LongestPosition)
		}
		histogram(w, side.Depths)
	}
}

func longest(s verdict.TableStats, side verdict.SideStats) string {
	switch {
	case side.LongestWin == nil:
		return "-"
	case s.Metric == "dtm":
		return fmt.Sprintf("mate in %d", (*side.LongestWin+1)/2)
	default:
		return phrase.Count(*side.LongestWin, "ply")
	}
}

func shares(c verdict.Counts) string {
	return fmt.Sprintf("%s won (%s), %s drawn (%s), %s lost (%s)",
		comma(c.Win), percent(c.Win, c), comma(c.Draw), percent(c.Draw, c), comma(c.Loss), percent(c.Loss, c))
}

func comma(n uint64) string { return humanize.Comma(int64(n)) }

// percent never rounds some to none, or nearly all to all.
func percent(part uint64, c verdict.Counts) string {
	share := 100 * float64(part) / float64(c.Total())
	switch {
	case part == 0:
		return "0%"
	case part == c.Total():
		return "100%"
	case share < 0.05:
		return "<0.1%"
	case share >= 99.95:
		return ">99.9%"
	default:
		return fmt.Sprintf("%.1f%%", share)
	}
}

// histogram draws wins as + and losses as -, with depths in at most 20 bands.
func histogram(w io.Writer, depths []verdict.Depth) {
	if len(depths) == 0 {
		return
	}
	const maxBands, barWidth = 20, 30
	deepest := depths[len(depths)-1].Plies
	step := 2 * (deepest/(2*maxBands) + 1)
	bands, tallest := make([]verdict.Counts, deepest/step+1), uint64(0)
	for _, d := range depths {
		band := &bands[d.Plies/step]
		band.Win += d.Win
		band.Loss += d.Loss
		tallest = max(tallest, band.Total())
	}
	bar := func(mark string, n uint64) string { return strings.Repeat(mark, int((n*barWidth+tallest-1)/tallest)) }
	fmt.Fprintf(w, "  %9s %15s %15s\n", "plies", "won (+)", "lost (-)")
	for i, band := range bands {
		row := fmt.Sprintf("  %9s %15s %15s  %s", fmt.Sprintf("%d-%d", i*step, (i+1)*step-1), comma(band.Win), comma(band.Loss), bar("+", band.Win)+bar("-", band.Loss))
		fmt.Fprintln(w, strings.TrimRight(row, " "))
	}
}

// statsRows writes several tables a line each, as they come. The zero statsRows is ready to use.
type statsRows struct {
	started     bool
	doubleMills table.Counts
}

// add writes a table's line.
func (s *statsRows) add(w io.Writer, stats verdict.TableStats) {
	const row = "%-15s %-6s %7s %7s %7s  %-12s %7s %7s %7s  %s\n"
	if !s.started {
		s.started = true
		fmt.Fprintf(w, "%26s%-37s%s\n", "", "White to move", "Black to move")
		fmt.Fprintf(w, row, "table", "board", "won", "drawn", "lost", "longest win", "won", "drawn", "lost", "longest win")
	}
	white, black := stats.White, stats.Black
	// Where both sides have the same forces, their positions are the same ones with the colours exchanged.
	for i, side := range []verdict.SideStats{white, black} {
		if side.DoubleMills != nil && (i == 0 || white.Counts != black.Counts) {
			s.doubleMills.Merge(table.Counts(*side.DoubleMills))
		}
	}
	fmt.Fprintf(w, row, stats.Name, stats.Board,
		percent(white.Win, white.Counts), percent(white.Draw, white.Counts), percent(white.Loss, white.Counts), longest(stats, white),
		percent(black.Win, black.Counts), percent(black.Draw, black.Counts), percent(black.Loss, black.Counts), longest(stats, black))
}

// end writes what the tables add up to, if anything.
func (s *statsRows) end(w io.Writer) {
	if s.doubleMills.Total() > 0 {
		fmt.Fprintf(w, "\nThe side to move has a double mill: %s\n", shares(verdict.Counts(s.doubleMills)))
	}
}
