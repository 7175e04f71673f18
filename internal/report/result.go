package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/verdict-solver/verdict"
	"github.com/verdict-solver/verdict/internal/input"
	"github.com/verdict-solver/verdict/internal/input/pgn"
	"github.com/verdict-solver/verdict/internal/report/render"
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
	wrongScore      contradictionKind = "wrong_score" // the game ended on the board, in another way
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
	if r.finalFor(verdict.White) == outcome.Anything() {
		return nil
	}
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
	if due <= got {
		return nil
	}
	c := &contradiction{Recorded: input.Of(r.Record).Score(), Kind: lossWhenNotLost, Side: side, halfPoints: int(due - got)}
	switch ending := r.Record.History.Ending(r.Fifty); {
	case ending == verdict.Lost || ending == verdict.Stalemate || ending == verdict.TooFewMen:
		c.Kind = wrongScore
		c.halfPoints = 0
	case !r.concerns(side), r.isForfeited():
		return nil
	case got == outcome.Draw:
		c.Kind = drawWhenWon
	}
	return c
}

// isForfeited reports whether the result was decided away from the board.
func (r Reviewed) isForfeited() bool {
	termination := strings.ToLower(r.Record.Tag("Termination"))
	return strings.ContainsAny(r.Record.Tag("Result"), "+F") || slices.Contains([]string{"abandoned", "forfeit", "rules infraction", "emergency", "death"}, termination)
}

// tell says what the record and the board make of the game's end.
func (r Reviewed) tell(c *contradiction) string {
	side := render.Capital(c.Side)
	ending := r.Record.History.Ending(true)
	onTime := ""
	if strings.Contains(strings.ToLower(r.Record.Tag("Termination")), "time") {
		onTime = " on time"
	}
	switch {
	case c.Kind == wrongScore && ending == verdict.Lost:
		return fmt.Sprintf("The game is scored %s, but %s has won on the board.", c.Recorded, side)
	case c.Kind == wrongScore && ending == verdict.Stalemate:
		return fmt.Sprintf("The game is scored %s, but it ends in stalemate.", c.Recorded)
	case c.Kind == wrongScore:
		return fmt.Sprintf("The game is scored %s, but neither side has the men to win.", c.Recorded)
	case c.Kind == drawWhenWon:
		how := map[verdict.Ending]string{verdict.Repetition: " by repetition", verdict.FiftyMoves: " by the 50-move rule"}[ending]
		return fmt.Sprintf("The game was drawn%s in a position that %s wins.", cmp.Or(how, onTime), side)
	default:
		return fmt.Sprintf("%s lost%s in a position that is %s for %s.", side, onTime, resultWords(r.finalFor(c.Side)), side)
	}
}
