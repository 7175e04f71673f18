package report

import (
	"cmp"
	"fmt"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// finalFor returns the results of the last position that are not ruled out for a side.
func (r Reviewed) finalFor(side verdict.Side) outcome.Range {
	possible := r.Standings[len(r.Standings)-1].Possible
	if side == r.Final.Turn() {
		return possible
	}
	return possible.Opposite()
}

var scores = map[outcome.Result]pgn.Score{outcome.Win: pgn.WhiteWins, outcome.Draw: pgn.Drawn, outcome.Loss: pgn.BlackWins}

// finalScore returns the proved result of the last position, or "".
func (r Reviewed) finalScore() pgn.Score { return scores[r.finalFor(verdict.White).Result()] }

type contradictionKind string

const (
	drawWhenWon     contradictionKind = "draw_when_won"
	lossWhenNotLost contradictionKind = "loss_when_not_lost"
	wrongScore      contradictionKind = "wrong_score" // the laws give the game another result
)

// contradiction is a recorded result that gives a side less than its last position is proved to be worth.
type contradiction struct {
	Recorded pgn.Score         `json:"recorded"`
	Kind     contradictionKind `json:"kind"`
	Side     verdict.Side      `json:"side"`

	halfPoints int // that the side gave away: none, where the record is at fault
}

// findContradiction returns nil unless the board is proved to contradict the result.
func (r Reviewed) findContradiction() *contradiction {
	recorded := input.Of(r.Record).Score()
	for forWhite, score := range scores {
		if score == recorded {
			if c := r.shortfall(verdict.White, forWhite); c != nil {
				return c
			}
			return r.shortfall(verdict.Black, forWhite.Opposite())
		}
	}
	return nil
}

func (r Reviewed) shortfall(side verdict.Side, got outcome.Result) *contradiction {
	due := r.finalFor(side).Worst
	record := input.Of(r.Record)
	c := &contradiction{Recorded: record.Score(), Kind: wrongScore, Side: side}
	switch {
	case due > got && r.Ending != verdict.Playing:
		return c
	case got == outcome.Loss && game.Of(r.Final).CannotWin(game.Side(side.Other())) && record.Termination() != pgn.Forfeit:
		return c
	case due <= got, !r.concerns(side), record.Termination() == pgn.Forfeit:
		return nil
	case got == outcome.Draw:
		c.Kind = drawWhenWon
	default:
		c.Kind = lossWhenNotLost
	}
	c.halfPoints = int(due - got)
	return c
}

// laws names those that end a game whose position does not show it to be over.
var laws = map[verdict.Ending]string{verdict.FifthRepetition: "the fifth repetition", verdict.SeventyFiveMoves: "the 75-move rule"}

// endedByLaw says where one of those has ended the game, or returns "".
func (r Reviewed) endedByLaw() string {
	switch law := laws[r.Ending]; {
	case law == "":
		return ""
	case r.EndPlies == 0:
		return "was drawn by " + law + " before its first move"
	default:
		return "was drawn by " + law + " at " + r.turns(r.EndPlies, []verdict.Move{r.Record.History.Move(r.EndPlies)})[0]
	}
}

// isPastEnd reports whether a ply has ended the game by such a law, or follows the one that has.
func (r Reviewed) isPastEnd(ply int) bool { return ply >= r.EndPlies && laws[r.Ending] != "" }

// lawfulEnd says that such a law has ended the game, unless none has or a contradiction says so.
func (r Reviewed) lawfulEnd() string {
	switch {
	case r.endedByLaw() == "" || r.contradiction != nil:
		return ""
	case r.EndPlies == r.Record.History.Plies():
		return fmt.Sprintf("The game %s.", r.endedByLaw())
	default:
		return fmt.Sprintf("The game %s, so later moves do not count.", r.endedByLaw())
	}
}

// tell says what the record and the board make of the game's end.
func (r Reviewed) tell(c *contradiction) string {
	side := phrase.Capital(c.Side)
	onTime := ""
	if input.Of(r.Record).Termination() == pgn.OnTime {
		onTime = " on time"
	}
	switch c.Kind {
	case wrongScore:
		return fmt.Sprintf("The game is scored %s, but %s.", c.Recorded, r.whyMisscored(c.Side))
	case drawWhenWon:
		how := map[verdict.Ending]string{verdict.Repetition: " by repetition", verdict.FiftyMoves: " by the 50-move rule"}[r.Record.History.Ending(true)]
		return fmt.Sprintf("The game was drawn%s in a position that %s wins.", cmp.Or(how, onTime), side)
	}
	if r.Fifty && game.Of(r.Final).Clock() >= game.ClockLimit {
		return fmt.Sprintf("%s lost%s, and could have claimed a draw by the 50-move rule.", side, onTime)
	}
	return fmt.Sprintf("%s lost%s in a position that is %s for %s.", side, onTime, resultWords(r.finalFor(c.Side)), side)
}

// whyMisscored gives the law by which a side is due more than the score says.
func (r Reviewed) whyMisscored(side verdict.Side) string {
	switch r.Ending {
	case verdict.Playing:
		return phrase.Capital(side.Other()) + " cannot mate by any series of moves, so it is a draw"
	case verdict.Lost:
		return phrase.Capital(side) + " has won on the board"
	case verdict.Stalemate:
		return "it ends in stalemate"
	case verdict.TooFewMen:
		return "neither side has the men to win"
	case verdict.Dead:
		return "the position is dead: neither side can mate by any series of moves"
	default:
		return "it " + r.endedByLaw()
	}
}
