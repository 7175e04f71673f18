package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
)

// writeStudy gives a study's heading, its verdict, its cooks, its faults, the duals of its main line and what is not proved.
func (r Game) writeStudy(w io.Writer, style draw.Style) {
	s := r.Study
	fmt.Fprintf(w, "%s (%s, %d checked)\n", style.Paint(draw.Bold, r.title()), phrase.Count(s.Moves, "move"), s.Checked)
	fmt.Fprintf(w, "  %s: %s\n", r.stipulated(), r.Record.Start)
	colour := map[review.Verdict]draw.Ink{review.Sound: draw.Good, review.Cooked: draw.Bad, review.NoSolution: draw.Bad, review.Undecided: draw.Bold}[s.Verdict]
	writeSentence(w, style, colour, r.verdictSentence())
	for _, g := range r.rivalGroups() {
		writeDetail(w, g.label, fewOf(g.moves), ", ")
	}
	for _, cook := range s.Rivals {
		if cook.Reason != "" {
			ply := len(s.Key.Nodes)
			fmt.Fprintf(w, "  %s is a cook.\n", style.Paint(draw.Bad, r.turns(ply, []game.BoundMove{cook.Move})[0]))
			writeDetail(w, "Why:", strings.Fields(cook.Reason), " ")
			writeDetail(w, "Line:", game.Written(r.Record.Start, ply, game.Tree{{Move: cook.Move, Replies: cook.Line}}.MainLine()), " ")
		}
	}
	r.writeFaults(w, style)
	for _, p := range r.shownPlies() {
		r.writePly(w, style, p)
	}
	r.writeGaps(w)
}

// writeSentence wraps a sentence that has details below it.
func writeSentence(w io.Writer, style draw.Style, ink draw.Ink, sentence string) {
	const lead = "  "
	fmt.Fprintln(w, style.Paint(ink, strings.TrimSuffix(phrase.Wrap(lead, len(lead), strings.Fields(sentence), " "), "\n")))
}

func (r Game) writeFaults(w io.Writer, style draw.Style) {
	for _, f := range r.shownFaults() {
		writeSentence(w, style, draw.Bad, r.faultSentence(f))
		if f.Cause != nil {
			writeDetail(w, "Why:", []string{text.Printable(f.Cause.Error())}, "")
			continue
		}
		writeDetail(w, "Why:", strings.Fields(f.Reason), " ")
		// A short line is all in the reason.
		if written := game.Written(r.Record.Start, len(f.Path.Nodes)+1, f.Line.MainLine()); !strings.Contains(f.Reason, strings.Join(written, " ")) {
			writeDetail(w, "Line:", written, " ")
		}
		writeDetail(w, "Instead:", fewOf(each(f.Instead, r.withDistance)), ", ")
		board := f.Position
		if f.IsAboutMove() {
			board = f.Path.Nodes[len(f.Path.Nodes)-1].Move.From()
		}
		writeDetail(w, "Board:", []string{board.String()}, "")
	}
}

func (r Game) writeGaps(w io.Writer) {
	const lead = "    - "
	gaps := r.shownGaps()
	if len(r.Study.Gaps) > 0 {
		fmt.Fprintln(w, "  Not proved:")
	}
	var last []string
	for _, g := range gaps[:min(len(gaps), mostGaps)] {
		fmt.Fprint(w, phrase.Wrap(lead, len(lead), strings.Fields(r.gapSentence(g)), " "))
		needs := remedies(g)
		if slices.Equal(needs, last) {
			writeDetail(w, "Needs:", []string{"the same"}, "")
		} else {
			writeDetail(w, "Needs:", needs, ", or ")
		}
		last = needs
	}
	if len(gaps) > mostGaps {
		fmt.Fprintf(w, "%s%d more, which --json lists.\n", lead, len(gaps)-mostGaps)
	}
	if crowded := len(r.Study.Gaps) - len(gaps); crowded > 0 {
		fmt.Fprintf(w, "%s%s with too many men left for a proof.\n", lead, phrase.Count(crowded, "line"))
	}
	if r.Study.Unlisted > 0 {
		fmt.Fprintf(w, "  There is no room for %d more faults and unproved lines.\n", r.Study.Unlisted)
	}
}

// writeAnalysis follows the review of a game's main line.
func (r Game) writeAnalysis(w io.Writer, style draw.Style) {
	s := r.Study
	if r.Record.MateIn() > 0 {
		fmt.Fprintf(w, "  This is a mate in %d, so only illegal moves were looked for: `verdict mate` finds its keys.\n", r.Record.MateIn())
	} else {
		fmt.Fprintf(w, "  With the variations: %s, %d checked.\n", phrase.Count(s.Moves, "move"), s.Checked)
	}
	r.writeFaults(w, style)
	r.writeGaps(w)
}

// analysisLines returns the totals of the variations that were checked, if any were.
func analysisLines(s review.AnalysisSummary) (lines []string) {
	if s.Studies > 0 {
		lines = append(lines, fmt.Sprintf("%s: %d sound, %d cooked, %d without a solution, %d unknown.",
			phrase.Count(s.Studies, "study"), s.Verdicts[review.Sound], s.Verdicts[review.Cooked], s.Verdicts[review.NoSolution], s.Verdicts[review.Undecided]))
	}
	var faults []string
	for _, kind := range faultKinds {
		if s.Faults[kind] > 0 {
			faults = append(faults, phrase.Count(s.Faults[kind], faultNames[kind]))
		}
	}
	if len(faults) == 0 {
		faults = []string{"no fault"}
	}
	if s.Records > 0 {
		lines = append(lines, fmt.Sprintf("Analysis: %d of %s checked, with %s.", s.Checked, phrase.Count(s.Moves, "move"), phrase.List(faults)))
	}
	return lines
}
