package page

import (
	"fmt"

	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/internal/phrase"
	"github.com/verdict-solver/verdict/outcome"
)

// goal is what passes a lesson. The empty one is never reached.
type goal string

// The goals. To win the game reaches each of them.
const (
	toWin     goal = "win"
	toPromote goal = "promote"
	toCapture goal = "capture"
	toHold    goal = "hold"
)

// heldMoves is how long a draw must be held, unless the game ends sooner.
const heldMoves = 10

// result returns what the user must keep.
func (g goal) result() outcome.Result {
	if g == toHold {
		return outcome.Draw
	}
	return outcome.Win
}

// isReached takes a game in which the user has moved first, and what is proved of its last position.
func (g goal) isReached(h *game.History, possible outcome.Range) bool {
	hasUserMoved := h.Plies()%2 == 1
	if hasUserMoved {
		possible = possible.Opposite()
	}
	if g == "" || h.Plies() == 0 || possible.Worst < g.result() {
		return false
	}
	last, ending := h.At(h.Plies()-1), h.Ending(false)
	switch {
	case g == toHold:
		return ending != game.Playing || h.Plies() >= 2*heldMoves-1
	case ending != game.Playing:
		return ending == game.Lost
	case g == toPromote:
		return hasUserMoved && last.Places().Promotion != ""
	default:
		return g == toCapture && hasUserMoved && h.Last().Men() < last.From().Men()
	}
}

// task tells the user, who is to move, what is left to do. It is empty if that is not proved to be possible.
func (g goal) task(h *game.History, possible outcome.Range) string {
	switch {
	case possible.Worst < g.result():
		return ""
	case g == toHold && h.Plies() == 0:
		return fmt.Sprintf("Hold the draw for %d moves.", heldMoves)
	case g == toHold:
		return fmt.Sprintf("Hold the draw: %s to go.", phrase.Count(heldMoves-h.Plies()/2, "move"))
	case g == toWin && h.Start().Game().Mates:
		return "Give mate."
	default:
		return map[goal]string{toWin: "Win the game.", toPromote: "Promote a pawn, and keep the win.", toCapture: "Play on until you have won a man."}[g]
	}
}

// praise is for a goal that is reached before the game has ended.
func (g goal) praise() string {
	if g == toHold {
		return "You have held the draw."
	}
	return "That keeps the win."
}
