package report

import (
	"cmp"
	"fmt"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/internal/review"
)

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
