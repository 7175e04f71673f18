package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict/internal/eval"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/input/text"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
	"github.com/verdict-solver/verdict/internal/solve"
	"github.com/verdict-solver/verdict/outcome"
)

// Game writes the findings of a game.
type Game struct{ *review.Findings }

// turns numbers moves that start at a ply of the record.
func (r Game) turns(ply int, moves []game.BoundMove) []string {
	return phrase.Numbered(notations(moves), game.MoveNumberAt(r.Record.Start, ply), r.Mover(ply) == game.Black)
}

func (r Game) numbered(p review.Ply) string {
	return r.turns(p.Number, []game.BoundMove{p.Played.Move})[0]
}

// title names a game by its number and its players, and a study by its number and its credit.
func (r Game) title() string {
	noun, names := "Game", ""
	switch {
	case r.Study.HasStipulation():
		noun, names = "Study", r.credit()
	case review.PlayerName(r.Record, game.White)+review.PlayerName(r.Record, game.Black) != "":
		names = fmt.Sprintf("%.60s - %.60s", r.Record.Tag("White"), r.Record.Tag("Black"))
	case r.Study != nil:
		names = r.credit()
	}
	title := fmt.Sprint(noun, " ", r.Record.Number)
	if r.File != "" {
		title += " of " + r.File
	}
	if names != "" {
		title += ": " + names
	}
	return text.Printable(title)
}

// change says what a mistake did.
func change(p review.Ply) string {
	if p.IsCursed {
		return "turns a win into a draw by the 50-move rule."
	}
	return changeOf(p.Possible, p.Played.Possible)
}

func changeOf(before, after outcome.Range) string {
	return fmt.Sprintf("turns %s into %s.", resultWords(before), resultWords(after))
}

// mistakeSentence names a mistake, and says what it did and why.
func (r Game) mistakeSentence(p review.Ply) string {
	return r.numbered(p) + "? " + change(p) + " " + p.Reason
}

// doubtOf says what an engine holds against a move, and that this is no proof.
func doubtOf(s review.Suspect) string {
	score := func(lead eval.Centipawns) string {
		switch lead {
		case eval.Mated:
			return "a win"
		case -eval.Mated:
			return "a loss"
		default:
			return fmt.Sprintf("%+.1f", float64(lead)/100)
		}
	}
	return fmt.Sprintf("is suspect, but unproved: the engine's score falls from %s to %s.", score(s.Before), score(s.After))
}

func (r Game) suspectSentence(s review.Suspect) string {
	return r.turns(s.Number, []game.BoundMove{s.Move})[0] + " " + doubtOf(s)
}

// resultWords is for a range that rules some result out.
func resultWords(r outcome.Range) string {
	switch r.Worst {
	case r.Best:
		return fmt.Sprint("a ", r.Worst)
	case outcome.Draw:
		return "at least a draw"
	default:
		return "at most a draw"
	}
}

func onlyMove(p review.Ply) string {
	return fmt.Sprintf("is the only move that keeps the %s.", p.Before())
}

func (r Game) distance(m solve.MoveWorth) string {
	if label := Distance(r.Final, m.Worth); label != "" {
		return " (" + label + ")"
	}
	return ""
}

func (r Game) withDistance(m solve.MoveWorth) string { return m.Move.Notation() + r.distance(m) }

// instead lists the moves that would have held, and says if there may be more.
func (r Game) instead(p review.Ply) []string {
	moves := each(p.Best, r.withDistance)
	switch {
	case len(moves) == 0:
		return []string{"some other move; more --budget may find which"}
	case p.Unproved > 0:
		return append(moves, fmt.Sprintf("and perhaps others (%d not proved)", p.Unproved))
	default:
		return moves
	}
}

// dualGroup is the duals of one kind at a move.
type dualGroup struct {
	noun, label string
	moves       []string
}

func (g dualGroup) count() string { return phrase.Count(len(g.moves), g.noun) }

func (g dualGroup) sentence() string {
	return phrase.Capital(g.count()) + ": " + strings.Join(g.moves, ", ") + "."
}

// dualGroups sets the real duals of a move apart from its detours.
func (r Game) dualGroups(p review.Ply) []dualGroup { return r.grouped("dual", r.DualsAt(p)) }

// grouped sorts some moves by their kinds, given the word for the real ones.
func (r Game) grouped(noun string, duals []review.Dual) []dualGroup {
	groups := []dualGroup{{noun: noun, label: phrase.Capital(noun) + "s:"}, {noun: "possible " + noun, label: "Unsure:"}, {noun: "detour", label: "Detours:"}}
	for _, d := range duals {
		g := &groups[d.Kind.Place()]
		g.moves = append(g.moves, r.withDistance(d.MoveWorth))
	}
	return slices.DeleteFunc(groups, func(g dualGroup) bool { return len(g.moves) == 0 })
}

// laws names those that end a game whose position does not show it to be over.
var laws = map[game.Ending]string{game.FifthRepetition: "the fifth repetition", game.SeventyFiveMoves: "the 75-move rule"}

// endedByLaw says where one of those has ended the game, or returns "".
func (r Game) endedByLaw() string {
	switch law := laws[r.Ending]; {
	case law == "":
		return ""
	case r.EndPlies == 0:
		return "was drawn by " + law + " before its first move"
	default:
		return "was drawn by " + law + " at " + r.turns(r.EndPlies, []game.BoundMove{r.Record.Played.At(r.EndPlies - 1)})[0]
	}
}

// lawfulEnd says that such a law has ended the game, unless none has or a contradiction says so.
func (r Game) lawfulEnd() string {
	switch {
	case r.endedByLaw() == "" || r.Contradiction != nil:
		return ""
	case r.EndPlies == r.Record.Played.Plies():
		return fmt.Sprintf("The game %s.", r.endedByLaw())
	default:
		return fmt.Sprintf("The game %s, so later moves do not count.", r.endedByLaw())
	}
}

// tell says what the record and the board make of the game's end.
func (r Game) tell(c *review.Contradiction) string {
	side := phrase.Capital(c.Side)
	onTime := ""
	if r.Record.Termination() == pgn.OnTime {
		onTime = " on time"
	}
	switch c.Kind {
	case review.WrongScore:
		return fmt.Sprintf("The game is scored %s, but %s.", c.Recorded, r.whyMisscored(c.Side))
	case review.DrawWhenWon:
		how := map[game.Ending]string{game.Repetition: " by repetition", game.FiftyMoves: " by the 50-move rule"}[r.Record.Played.Ending(true)]
		return fmt.Sprintf("The game was drawn%s in a position that %s wins.", cmp.Or(how, onTime), side)
	}
	if r.Fifty && r.Final.Clock() >= game.ClockLimit {
		return fmt.Sprintf("%s lost%s, and could have claimed a draw by the 50-move rule.", side, onTime)
	}
	return fmt.Sprintf("%s lost%s in a position that is %s for %s.", side, onTime, resultWords(r.FinalFor(c.Side)), side)
}

// whyMisscored gives the law by which a side is due more than the score says.
func (r Game) whyMisscored(side game.Side) string {
	switch r.Ending {
	case game.Playing:
		return phrase.Capital(side.Other()) + " cannot mate by any series of moves, so it is a draw"
	case game.Lost:
		return phrase.Capital(side) + " has won on the board"
	case game.Stalemate:
		return "it ends in stalemate"
	case game.TooFewMen:
		return "neither side has the men to win"
	case game.Dead:
		return "the position is dead: neither side can mate by any series of moves"
	default:
		return "it " + r.endedByLaw()
	}
}
