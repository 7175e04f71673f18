package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/report/render"
	"github.com/verdict-solver/verdict/outcome"
)

// Reviewed is a game with its review.
type Reviewed struct {
	Record input.Record
	verdict.Review
	// Duals asks for the other moves that keep the result, at each move of the winning or drawing side.
	Duals bool
	Fifty bool

	judged []run      // from the last to the first
	risk   [2]float64 // by the ply's parity: the shares of moves that would have lost a draw, added up
}

// run is some plies that follow one another.
type run struct{ first, last int }

// Note takes each judged move, from the last to the first, and reports whether the report may mention it.
func (r *Reviewed) Note(p verdict.Ply) bool {
	if n := len(r.judged); n > 0 && r.judged[n-1].first == p.Number+1 {
		r.judged[n-1].first = p.Number
	} else {
		r.judged = append(r.judged, run{p.Number, p.Number})
	}
	if p.Before == outcome.Draw {
		r.risk[p.Number%2] += 1 - float64(len(p.Best))/float64(p.Choices)
	}
	return p.IsMistake() || p.IsOnlyMove() || r.Duals && p.Before != outcome.Loss && len(p.Best) > 1
}

// duals returns the moves that would have served in place of one that kept the result.
func (r Reviewed) duals(p verdict.Ply) []verdict.MoveWorth {
	if !r.Duals || p.IsMistake() || p.Before == outcome.Loss || p.Before == outcome.Draw && p.Number%2 != r.defender() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Best), func(m verdict.MoveWorth) bool { return m.Move == p.Played.Move })
}

// defender returns the parity of the drawing side's plies. That is the side which more of its choices would have lost.
func (r Reviewed) defender() int {
	if r.risk[0] > r.risk[1] {
		return 0
	}
	return 1
}

// GameReview is the JSON of `review`.
type GameReview struct {
	Game      verdict.Game      `json:"game"`
	Number    int               `json:"number"`
	Tags      map[string]string `json:"tags"`
	Plies     int               `json:"plies"`
	Final     string            `json:"final"`
	Mistakes  []mistake         `json:"mistakes"`
	OnlyMoves []played          `json:"only_moves"`
	Duals     []dual            `json:"duals,omitzero"`
	Unknown   int               `json:"unknown"`
	Warnings  []string          `json:"warnings"`
}

type played struct {
	Ply  int    `json:"ply"`
	Move string `json:"move"`
}

type mistake struct {
	played
	Before outcome.Result `json:"before"`
	After  outcome.Result `json:"after"`
	Best   []string       `json:"best"`
	Line   []string       `json:"line"`
}

type dual struct {
	played
	Worth
	Others []MoveValue `json:"others"`
}

// JSON shapes the review.
func (r Reviewed) JSON() GameReview {
	g := GameReview{
		Game: r.Final.Game(), Number: r.Record.Number, Tags: map[string]string{}, Plies: r.Record.Played.Plies(), Final: r.Final.String(),
		Mistakes: []mistake{}, OnlyMoves: []played{}, Unknown: r.Unknown, Warnings: filled(r.Record.Warnings),
	}
	for _, tag := range r.Record.Tags {
		g.Tags[tag.Name] = tag.Value
	}
	if r.Duals {
		g.Duals = []dual{}
	}
	for _, p := range r.Plies {
		move := played{p.Number, p.Played.Move.String()}
		if p.IsMistake() {
			best := each(p.Best, func(m verdict.MoveWorth) string { return m.Move.String() })
			g.Mistakes = append(g.Mistakes, mistake{move, p.Before, p.Played.Value.Result(), best, names(p.Punishment)})
		} else if p.IsOnlyMove() {
			g.OnlyMoves = append(g.OnlyMoves, move)
		}
		if others := r.duals(p); len(others) > 0 {
			g.Duals = append(g.Duals, dual{move, NewWorth(p.Played.Worth, r.Fifty), moveValues(rulesOf(r.Final), others, r.Fifty)})
		}
	}
	return g
}

// turns numbers moves that start at a ply of the record.
func (r Reviewed) turns(ply int, moves []verdict.Move) []string {
	blackFirst := (r.Record.Start.Turn() == verdict.Black) == (ply%2 == 1)
	return render.Numbered(notations(moves), input.MoveNumber(r.Record.Start, ply), blackFirst)
}

// Write gives a heading, and then each mistake, only move and dual.
func (r Reviewed) Write(w io.Writer, style render.Style) {
	heading := fmt.Sprintf("Game %d", r.Record.Number)
	if white, black := r.Record.Tag("White"), r.Record.Tag("Black"); strings.Trim(white+black, "? ") != "" {
		heading += text.Printable(fmt.Sprintf(": %.60s - %.60s", white, black))
	}
	fmt.Fprintf(w, "%s (%s, %d judged)\n", style.Paint(render.Bold, heading), plies(r.Record.Played.Plies()), r.Judged)
	if spans := r.passedOver(); len(spans) > 0 {
		fmt.Fprintf(w, "  Not judged, for too many men or a missing table: %s.\n", strings.Join(spans, ", "))
	}
	mistakes := 0
	for _, p := range r.Plies {
		move := r.turns(p.Number, []verdict.Move{p.Played.Move})[0]
		others := r.duals(p)
		switch {
		case p.IsMistake():
			mistakes++
			fmt.Fprintf(w, "  %s %s\n", style.Paint(render.Bad, move+"?"), change(p.Before, p.Played.Value.Result()))
			fmt.Fprint(w, render.Wrap("      Instead: ", len("      Instead: "), r.withDistances(p.Best), ", "))
			if len(p.Punishment) > 0 {
				fmt.Fprint(w, render.Wrap("      Then:    ", len("      Then:    "), r.turns(p.Number+1, p.Punishment), " "))
			}
		case p.IsOnlyMove():
			fmt.Fprintf(w, "  %s %s\n", style.Paint(render.Good, move+"!"), onlyMove(p))
		case len(others) > 0:
			fmt.Fprintf(w, "  %s%s has %s\n", move, r.distance(p.Played), render.Count(len(others), "dual"))
			fmt.Fprint(w, render.Wrap("      ", len("      "), r.withDistances(others), ", "))
		}
	}
	if mistakes == 0 && r.Judged > 0 {
		fmt.Fprintln(w, "  No judged move changed the result.")
	}
}

// passedOver names each run of moves that were not judged.
func (r Reviewed) passedOver() (spans []string) {
	first := 1
	pastTheEnd := run{first: r.Record.Played.Plies() + 1}
	for _, judged := range slices.Backward(append([]run{pastTheEnd}, r.judged...)) {
		from := input.MoveNumber(r.Record.Start, first)
		to := input.MoveNumber(r.Record.Start, judged.first-1)
		switch {
		case first == judged.first:
		case from < to:
			spans = append(spans, fmt.Sprintf("moves %d to %d", from, to))
		default:
			spans = append(spans, fmt.Sprint("move ", from))
		}
		first = judged.last + 1
	}
	return spans
}

// change says what a mistake did.
func change(before, after outcome.Result) string {
	return fmt.Sprintf("turns a %s into a %s.", before, after)
}

func onlyMove(p verdict.Ply) string {
	return fmt.Sprintf("is the only move that keeps the %s.", p.Before)
}

func (r Reviewed) distance(m verdict.MoveWorth) string {
	if label := Distance(r.Final, m.Worth); label != "" {
		return " (" + label + ")"
	}
	return ""
}

func (r Reviewed) withDistances(moves []verdict.MoveWorth) []string {
	return each(moves, func(m verdict.MoveWorth) string { return m.Move.Notation() + r.distance(m) })
}
