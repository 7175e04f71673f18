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
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Verdict says who wins, and also under the 50-move rule where that differs.
func Verdict(a solve.Analysis) string {
	p := a.Position
	if plies, _ := a.Value.Plies(); plies == 0 && isOver(p) {
		return game.DisplayOf(p).Status()
	}
	opening, result := phrase.Capital(p.Turn())+" to move. ", resultOf(a)
	switch clock := p.Clock(); {
	case !isCursed(a):
		return opening + result
	case clock == 0:
		return opening + result + " But under the 50-move rule it is a draw."
	default:
		return opening + fmt.Sprintf("It is a draw by the 50-move rule, with the clock at %d. Without the rule, %s", clock, result)
	}
}

// isCursed reports whether a win that was found without the 50-move rule is proved to be a draw under it.
func isCursed(a solve.Analysis) bool {
	return a.WithFifty != nil && a.WithFifty.Possible.Result() == outcome.Draw
}

// qualifications says what Verdict leaves out about a win: why it has no length, and whether it holds under the 50-move rule.
func qualifications(a solve.Analysis) (sentences []string) {
	if why := whyNoLength(a); why != "" {
		sentences = append(sentences, why)
	}
	switch {
	case a.WithFifty == nil, isCursed(a):
		return sentences
	case a.WithFifty.Possible.Result() == outcome.Unknown:
		return append(sentences, "Whether the 50-move rule makes it a draw is unknown.")
	default:
		return append(sentences, "The win holds under the 50-move rule.")
	}
}

// resultOf says in one sentence who wins, under the rules of the query.
func resultOf(a solve.Analysis) string {
	p := a.Position
	winner := p.Turn()
	if a.Value.Result() == outcome.Loss {
		winner = winner.Other()
	}
	plies, hasLength := a.Value.Plies()
	result := a.Value.Result()
	switch {
	case result == outcome.Draw && isDecided(a.WithoutFifty):
		return "It is a draw by the 50-move rule."
	case !isDecided(a.Value), !hasLength && a.WithoutFifty.Result() == outcome.Unknown:
		return Proved(p, a.Possible)
	case !hasLength:
		return phrase.Capital(winner) + " wins within the 50-move rule."
	case p.Game().Mates:
		return fmt.Sprintf("%s mates in %d.", phrase.Capital(winner), movesIn(plies))
	default:
		return fmt.Sprintf("%s wins in %s.", phrase.Capital(winner), phrase.Count(movesIn(plies), "move"))
	}
}

// Proved says what a range of results means for a position.
func Proved(p game.Position, r outcome.Range) string {
	switch {
	case r == outcome.Anything() || r == outcome.Range{}:
		return "The result is unknown."
	case r.Result() != outcome.Unknown:
		return phrase.Sentence(standing(p, r))
	case r.Worst == outcome.Draw:
		return fmt.Sprintf("%s. Whether %s wins is unknown.", standing(p, r), phrase.Capital(p.Turn()))
	default:
		return fmt.Sprintf("%s. Whether %s wins is unknown.", standing(p, r), phrase.Capital(p.Turn().Other()))
	}
}

// standing is Proved in a clause, for a range that rules some result out.
func standing(p game.Position, r outcome.Range) string {
	mover, other := phrase.Capital(p.Turn()), phrase.Capital(p.Turn().Other())
	switch {
	case r.Worst == outcome.Win:
		return mover + " wins"
	case r.Best == outcome.Loss:
		return other + " wins"
	case r.Result() == outcome.Draw:
		return "it is a draw"
	case r.Worst == outcome.Draw:
		return mover + " cannot lose"
	default:
		return other + " cannot lose"
	}
}

func isDecided(v outcome.Value) bool { return v.Result() == outcome.Win || v.Result() == outcome.Loss }

// movesIn counts the winner's moves in a number of plies.
func movesIn(plies int) int { return (plies + 1) / 2 }

// Remarks qualifies the verdict: what the 50-move rule does to it, and why a win has no length.
func Remarks(a solve.Analysis) (remarks []string) {
	clock := a.Position.Clock()
	_, hasLength := a.Value.Plies()
	if isCursed(a) {
		remarks = append(remarks, "The moves and the line are valued without the rule.")
	}
	if isDecided(a.WithoutFifty) && a.Value.Result() == outcome.Draw {
		winner, wins := a.Position.Turn(), "win"
		if a.WithoutFifty.Result() == outcome.Loss {
			winner = winner.Other()
		}
		if unruled, ok := a.WithoutFifty.Plies(); ok {
			wins = fmt.Sprint("mate in ", movesIn(unruled))
		}
		remarks = append(remarks, fmt.Sprintf("Without the rule, %s would %s.", phrase.Capital(winner), wins))
	}
	if count, ok := cmp.Or(a.CursedZeroing, a.Zeroing).Plies(); ok && (count > game.ClockLimit || game.IsKnown(a.CursedZeroing)) {
		remarks = append(remarks, fmt.Sprintf("The distance to zeroing is %s, and the clock is at %d.", pliesOf(count, a.Rounded), clock))
	} else if ok && !hasLength {
		remarks = append(remarks, fmt.Sprintf("The next capture, pawn move or mate comes in %s, and the clock is at %d.", pliesOf(count, a.Rounded), clock))
	}
	return append(remarks, qualifications(a)...)
}

// pliesOf words a count to zeroing, which if it is rounded may be a ply short.
func pliesOf(count int, isRounded bool) string {
	if isRounded {
		return fmt.Sprintf("%d or %d plies", count, count+1)
	}
	return phrase.Count(count, "ply")
}

// whyNoLength explains a win that comes with no distance of any kind, or returns nothing.
func whyNoLength(a solve.Analysis) string {
	_, hasLength := a.Value.Plies()
	switch {
	case hasLength || !isDecided(a.Value) || a.IsUnderFifty && isDecided(a.Zeroing):
		return ""
	case a.Source == game.Syzygy:
		return "Syzygy gives no shortest mate."
	case a.Source == game.Proved:
		return "This is proved, but a proof gives no shortest mate."
	default:
		return "One move is known to win, but another may be quicker."
	}
}

// WriteBrief gives a position and its verdict on one line.
func WriteBrief(w io.Writer, a solve.Analysis) {
	fmt.Fprintf(w, "%s  %s\n", a.Position, strings.Join(append([]string{Verdict(a)}, qualifications(a)...), " "))
}

// WriteSolution gives the board, the verdict, the moves by result, and the main line.
func WriteSolution(w io.Writer, a solve.Analysis, style draw.Style) {
	s := game.DisplayOf(a.Position).Diagram(style)
	s.Notes = append(Remarks(a), s.Notes...)
	writeDiagram(w, s, a.Position, Verdict(a), style)
	if len(a.Moves) > 0 {
		fmt.Fprintln(w)
	}
	for _, group := range []struct {
		result outcome.Result
		title  string
		ink    draw.Ink
	}{{outcome.Win, "Winning", draw.Good}, {outcome.Draw, "Drawing", draw.Even}, {outcome.Unknown, "Unknown", draw.Faint}, {outcome.Loss, "Losing", draw.Bad}} {
		moves := slices.DeleteFunc(slices.Clone(a.Moves), func(m solve.MoveWorth) bool { return m.Value.Result() != group.result })
		if len(moves) > 0 {
			fmt.Fprintln(w, style.Paint(group.ink, fmt.Sprintf("%s (%d)", group.title, len(moves))))
			writeMoves(w, a, moves)
		}
	}
	if line := slices.Concat(a.Line, a.DrawingLine); len(line) > 0 {
		fmt.Fprintf(w, "\n%s\n%s", style.Paint(draw.Bold, LineTitle(a)), Line("  ", a.Position, line))
	}
}

// LineTitle says what kind of line a position has.
func LineTitle(a solve.Analysis) string {
	switch {
	case a.Value.Result() == outcome.Draw:
		return "One way to draw"
	case whyNoLength(a) != "":
		return "One way to win"
	default:
		return "Main line"
	}
}

// writeMoves gives a row to each distance.
func writeMoves(w io.Writer, a solve.Analysis, moves []solve.MoveWorth) {
	labels := each(moves, func(m solve.MoveWorth) string { return MoveLabel(a.Position, m) })
	width := 0
	for _, label := range labels {
		width = max(width, len(label))
	}
	for first, end := 0, 0; first < len(moves); first = end {
		var row []string
		for ; end < len(moves) && labels[end] == labels[first]; end++ {
			row = append(row, moves[end].Move.Notation())
		}
		if moves[first].Move == a.Moves[0].Move && a.IsOnlyMove() {
			row = append(row, "(only move)")
		}
		lead := "  "
		if width > 0 {
			lead = fmt.Sprintf("  %-*s  ", width, labels[first])
		}
		fmt.Fprint(w, phrase.Wrap(lead, len(lead), row, " "))
	}
}

// MoveLabel is Distance for a known move. Of an unknown one it says what is proved, if anything is.
func MoveLabel(p game.Position, m solve.MoveWorth) string {
	switch m.Possible {
	case outcome.Range{Worst: outcome.Draw, Best: outcome.Win}:
		return "does not lose"
	case outcome.Range{Worst: outcome.Loss, Best: outcome.Draw}:
		return "does not win"
	default:
		return Distance(p, m.Worth)
	}
}

// Distance says how soon a move ends the game of a position, in the winner's moves. It is empty for a draw.
func Distance(p game.Position, w solve.Worth) string {
	length, hasLength := w.Value.Plies()
	zeroing, hasZeroing := w.Zeroing.Plies()
	verbs := map[outcome.Result]string{outcome.Win: "wins", outcome.Loss: "loses"}
	if p.Game().Mates {
		verbs = map[outcome.Result]string{outcome.Win: "mate", outcome.Loss: "mated"}
	}
	switch {
	case hasLength:
		return fmt.Sprintf("%s in %d", verbs[w.Value.Result()], movesIn(length))
	case zeroing > game.ClockLimit:
		return "past the 50-move rule"
	case hasZeroing:
		return "clock reset in " + pliesOf(zeroing, w.Rounded)
	default:
		return ""
	}
}

// Line writes moves from a position with their numbers, wrapped after a lead.
func Line(lead string, from game.Position, moves []game.BoundMove) string {
	return phrase.Wrap(lead, len(lead), numbered(from, moves), " ")
}

func numbered(from game.Position, moves []game.BoundMove) []string {
	return phrase.Numbered(notations(moves), from.MoveNumber(), from.Turn() == game.Black)
}
