package practice

import (
	"context"

	"github.com/verdict-solver/verdict/internal/game"
)

// strengths is what the side to move and the other side have, in pawns.
type strengths struct{ mover, waiter int }

func strengthsOf(p game.Position) strengths {
	return strengths{p.Strength(p.Turn()), p.Strength(p.Turn().Other())}
}

func (s strengths) lead() int { return s.mover - s.waiter }

// settle returns the strengths once the captures and promotions that are at hand are played out.
func settle(p game.Position) strengths {
	const plies = 3
	return settleWithin(p, plies)
}

func settleWithin(p game.Position, plies int) strengths {
	best := strengthsOf(p)
	if plies == 0 {
		return best
	}
	for _, m := range p.Gains() {
		// An even trade is taken, so that the partner does not offer one.
		if gained := settleWithin(p.After(m), plies-1).swapped(); gained.lead() >= best.lead() {
			best = gained
		}
	}
	return best
}

// worth says how much the side to move likes the men. Its own count for more, so that it avoids even trades.
func (s strengths) worth() int { return perOwnPawn*s.mover - perOtherPawn*s.waiter }

func (s strengths) swapped() strengths { return strengths{s.waiter, s.mover} }

// tacticalLoss returns how far below some worth the side to move's opponent can be forced by one
// move that threatens something, such as a fork or a skewer. It looks no further once ctx ends.
func tacticalLoss(ctx context.Context, p game.Position, worth int) (loss int) {
	for _, threat := range p.Moves() {
		if ctx.Err() != nil {
			break
		}
		threatened := p.After(threat)
		least := 0
		for i, defence := range threatened.Moves() {
			lost := worth - settle(threatened.After(defence)).swapped().worth()
			if i == 0 || lost < least {
				least = lost
			}
			if least <= loss {
				break
			}
		}
		loss = max(loss, least)
	}
	return loss
}
