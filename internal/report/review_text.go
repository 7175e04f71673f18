package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/draw"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
)

// IsOneLine reports whether nothing is known of the game, so that Write gives only its heading.
func (r Game) IsOneLine() bool { return r.Study == nil && r.isBlank() }

// isBlank reports whether nothing is known of the main line.
func (r Game) isBlank() bool {
	return r.Judged == 0 && len(r.Suspects) == 0 && r.Contradiction == nil && r.lawfulEnd() == ""
}

// Write gives the findings for people.
func (r Game) Write(w io.Writer, style draw.Style) {
	if r.Study.HasStipulation() {
		r.writeStudy(w, style)
		return
	}
	r.writeMainLine(w, style)
	if r.Study != nil {
		r.writeAnalysis(w, style)
	}
}

// writeMainLine gives a heading, each mistake, only move and dual, and what the board says against the result.
func (r Game) writeMainLine(w io.Writer, style draw.Style) {
	fmt.Fprintf(w, "%s (%s, %d judged)\n", style.Paint(draw.Bold, r.title()), phrase.Count(r.Record.Played.Plies(), "ply"), r.Judged)
	if r.isBlank() {
		return
	}
	if spans := r.passedOver(); len(spans) > 0 {
		fmt.Fprint(w, phrase.Wrap("  Not judged: ", len("  Not judged: "), spans, ", "))
	}
	hasMistake := false
	for _, p := range r.Plies {
		hasMistake = hasMistake || p.IsMistake()
		r.writePly(w, style, p)
	}
	if !hasMistake && r.Judged > 0 {
		fmt.Fprintln(w, "  No judged move changed the result.")
	}
	for _, s := range r.Suspects {
		fmt.Fprintf(w, "  %s\n", r.suspectSentence(s))
		writeDetail(w, "Board:", []string{s.Move.From().String()}, "")
	}
	if end := r.lawfulEnd(); end != "" {
		fmt.Fprintf(w, "  %s\n", end)
	}
	if c := r.Contradiction; c != nil {
		fmt.Fprintf(w, "  %s\n", style.Paint(draw.Bad, r.tell(c)))
		writeDetail(w, "Board:", []string{r.Final.String()}, "")
	}
}

func (r Game) writePly(w io.Writer, style draw.Style, p review.Ply) {
	switch groups := r.dualGroups(p); {
	case p.IsMistake():
		fmt.Fprintf(w, "  %s %s\n", style.Paint(draw.Bad, r.numbered(p)+"?"), change(p))
		writeDetail(w, "Why:", strings.Fields(p.Reason), " ")
		writeDetail(w, "Instead:", r.shortInstead(p), ", ")
		writeDetail(w, "Board:", []string{p.Played.Move.From().String()}, "")
	case p.IsOnlyMove():
		fmt.Fprintf(w, "  %s %s\n", style.Paint(draw.Good, r.numbered(p)+"!"), onlyMove(p))
	case len(groups) > 0:
		fmt.Fprintf(w, "  %s%s has %s\n", r.numbered(p), r.distance(p.Played), phrase.List(each(groups, dualGroup.count)))
		for _, g := range groups {
			writeDetail(w, g.label, g.moves, ", ")
		}
	}
}

// writeDetail writes a labelled list under a move, unless it is empty.
func writeDetail(w io.Writer, label string, items []string, gap string) {
	if len(items) > 0 {
		lead := fmt.Sprintf("      %-9s", label)
		fmt.Fprint(w, phrase.Wrap(lead, len(lead), items, gap))
	}
}

// shortInstead returns the best of the moves that would have held. The other formats have all of them.
func (r Game) shortInstead(p review.Ply) []string {
	moves := r.instead(p)
	return slices.Concat(fewOf(moves[:len(p.Best)]), moves[len(p.Best):])
}

// passedOver names each run of moves that were not judged.
func (r Game) passedOver() (spans []string) {
	from, to := 0, 0
	for ply := 1; ply <= len(r.Standings); ply++ {
		isLast := ply == len(r.Standings)
		switch {
		case !isLast && !r.Concerns(r.Mover(ply)):
		case !isLast && !r.Standings[ply-1].Judged && !r.IsPastEnd(ply):
			to = game.MoveNumberAt(r.Record.Start, ply)
			from = cmp.Or(from, to)
		case from > 0 && from < to:
			spans = append(spans, fmt.Sprintf("moves %d to %d", from, to))
			from = 0
		case from > 0:
			spans = append(spans, fmt.Sprint("move ", from))
			from = 0
		}
	}
	return spans
}
