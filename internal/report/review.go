package report

import (
	"cmp"
	"context"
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

	defender int // the parity of the drawing side's plies
}

// Judge fills in the review. The record's opening is passed over.
func (r *Reviewed) Judge(ctx context.Context, solver *verdict.Solver) (err error) {
	r.Review, err = solver.Review(ctx, r.Record.Ending, r.Record.Moves, verdict.Query{Fifty: r.Fifty})
	if err != nil {
		return err
	}
	r.Unknown += len(r.Record.Opening)
	for i := range r.Plies {
		r.Plies[i].Number += len(r.Record.Opening)
	}
	r.defender = defenderOf(r.Plies)
	return nil
}

// duals returns the moves that would have served in place of one that kept the result.
func (r Reviewed) duals(p verdict.Ply) []verdict.MoveWorth {
	if !r.Duals || p.IsMistake() || p.Before == outcome.Loss || p.Before == outcome.Draw && p.Number%2 != r.defender {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.Best), func(m verdict.MoveWorth) bool { return m.Move == p.Played.Move })
}

// defenderOf returns the parity of the drawing side's plies. That is the side which more of its choices would have lost.
func defenderOf(plies []verdict.Ply) int {
	var risk [2]float64
	for _, p := range plies {
		if p.Before == outcome.Draw {
			risk[p.Number%2] += 1 - float64(len(p.Best))/float64(p.Choices)
		}
	}
	if risk[0] > risk[1] {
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
		Game: r.Final.Game(), Number: r.Record.Number, Tags: map[string]string{}, Plies: r.Record.Plies(), Final: r.Final.String(),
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
			g.Duals = append(g.Duals, dual{move, NewWorth(p.Played.Worth, r.Fifty), moveValues(g.Game, others, r.Fifty)})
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
	fmt.Fprintf(w, "%s (%s, %d judged)\n", style.Paint(render.Bold, heading), plies(r.Record.Plies()), len(r.Plies))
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
	if mistakes == 0 && len(r.Plies) > 0 {
		fmt.Fprintln(w, "  No judged move changed the result.")
	}
}

// passedOver names each run of moves that were not judged.
func (r Reviewed) passedOver() (spans []string) {
	first := 1
	for _, p := range append(slices.Clip(r.Plies), verdict.Ply{Number: r.Record.Plies() + 1}) {
		if first < p.Number {
			from := input.MoveNumber(r.Record.Start, first)
			to := input.MoveNumber(r.Record.Start, p.Number-1)
			spans = append(spans, fmt.Sprint("move ", from))
			if from < to {
				spans[len(spans)-1] = fmt.Sprintf("moves %d to %d", from, to)
			}
		}
		first = p.Number + 1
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
	if label := Distance(r.Final.Game(), m.Worth); label != "" {
		return " (" + label + ")"
	}
	return ""
}

func (r Reviewed) withDistances(moves []verdict.MoveWorth) []string {
	return each(moves, func(m verdict.MoveWorth) string { return m.Move.Notation() + r.distance(m) })
}

// ReviewSummary adds up the games of a run. The zero ReviewSummary is ready to use.
type ReviewSummary struct {
	games, judged, mistakes, unknown int
	lacks                            map[string]verdict.Lack
}

// Add counts a game.
func (s *ReviewSummary) Add(r verdict.Review) {
	s.games++
	s.judged += len(r.Plies)
	s.unknown += r.Unknown
	for _, p := range r.Plies {
		if p.IsMistake() {
			s.mistakes++
		}
	}
	for _, lack := range r.Missing {
		if s.lacks == nil {
			s.lacks = map[string]verdict.Lack{}
		}
		lack.Positions += s.lacks[lack.Table].Positions
		s.lacks[lack.Table] = lack
	}
}

// Totals returns one sentence, or none if there was no game.
func (s *ReviewSummary) Totals() []string {
	if s.games == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %s judged, %s, %s passed over.",
		render.Count(s.games, "game"), render.Count(s.judged, "move"), render.Count(s.mistakes, "mistake"), render.Count(s.unknown, "position"))}
}

// Advice names the builds that would answer the most of what was passed over. It is empty if none would.
func (s *ReviewSummary) Advice() (lines []string) {
	const mostShown = 5
	var lacks, shown []verdict.Lack
	for _, lack := range s.lacks {
		lack.Positions = 0
		for _, table := range lack.Builds {
			lack.Positions += s.lacks[table].Positions
		}
		lacks = append(lacks, lack)
	}
	slices.SortFunc(lacks, func(a, b verdict.Lack) int {
		return cmp.Or(b.Positions-a.Positions, cmp.Compare(a.Time, b.Time), strings.Compare(a.Table, b.Table))
	})
	for _, lack := range lacks {
		// A part of a build that is shown is worth a line only if it is much quicker.
		covers := func(other verdict.Lack) bool {
			return other.Time < 3*lack.Time && slices.Contains(other.Builds, lack.Table)
		}
		if len(shown) == mostShown || slices.ContainsFunc(shown, covers) {
			continue
		}
		shown = append(shown, lack)
		if len(shown) == 1 {
			lines = append(lines, "These tables would answer the most of what was passed over:")
		}
		lines = append(lines, fmt.Sprintf("  %s: `%s` (%s)", render.Count(lack.Positions, "position"), lack.Command, Estimate(&lack.Missing)))
	}
	return lines
}
