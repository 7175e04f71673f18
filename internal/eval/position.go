package eval

import (
	"context"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/morris"
)

// Position is how a position looks to a player who has not worked it out. The positions of every game implement it.
type Position interface {
	Material() Material
	// Gains returns the legal moves that capture or promote.
	Gains() []game.Move
	// Pressure rises, by about 1 for a step forward, as the side that has just moved closes in.
	Pressure() float64
	// Appeal is how much a move tempts a player, apart from the men that it wins or loses. It is in the units of [Likelihood].
	Appeal(game.Move) float64
}

// Of returns how a position looks.
func Of(p game.Position) Position { return p.(Position) }

// Material is what the side to move and the other side have, counted in pawns or in stones.
type Material struct{ Mover, Waiter int }

// ChessMaterial adds up the men of a board.
func ChessMaterial(p *chess.Position) Material {
	var sums [2]int
	for _, piece := range p.Men() {
		sums[piece.Color()] += PieceValue(p.Rules(), piece.Role())
	}
	return Material{sums[p.Turn()], sums[p.Turn().Other()]}
}

// MorrisMaterial counts the stones on the board and in hand.
func MorrisMaterial(p morris.Position) Material {
	return Material{p.Side(p.Turn()).Total(), p.Side(p.Turn().Other()).Total()}
}

// Lead is how far the side to move is ahead.
func (m Material) Lead() int { return m.Mover - m.Waiter }

// Swapped returns the material as the other side sees it.
func (m Material) Swapped() Material { return Material{m.Waiter, m.Mover} }

// Score says how much the side to move likes the material, in the steps that Pressure counts.
// Its own men count for more, so that it avoids even trades.
func (m Material) Score() int {
	const perOwnPawn, perOtherPawn = 15, 10
	return perOwnPawn*m.Mover - perOtherPawn*m.Waiter
}

// Quiesce returns the material after a short quiescence search, in which the captures and promotions at hand are played out.
func Quiesce(p game.Position) Material {
	const plies = 3
	return quiesceWithin(p, plies)
}

// Gain returns the men that the move from one position to the next wins, once the captures at hand are played out.
func Gain(before, after game.Position) int {
	return -Quiesce(after).Lead() - Of(before).Material().Lead()
}

func quiesceWithin(p game.Position, plies int) Material {
	best := Of(p).Material()
	if plies == 0 {
		return best
	}
	for _, m := range Of(p).Gains() {
		// An even trade is taken, so that a player who wants to keep its men does not offer one.
		if gained := quiesceWithin(p.After(m), plies-1).Swapped(); gained.Lead() >= best.Lead() {
			best = gained
		}
	}
	return best
}

// TacticalLoss returns how far below some score the side to move's opponent can be forced by one
// move that threatens something, such as a fork or a skewer. It looks no further once ctx ends.
func TacticalLoss(ctx context.Context, p game.Position, score int) (loss int) {
	for _, threat := range p.Moves() {
		if ctx.Err() != nil {
			break
		}
		threatened := p.After(threat)
		least := 0
		for i, defence := range threatened.Moves() {
			lost := score - Quiesce(threatened.After(defence)).Swapped().Score()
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

// Distance is the Manhattan distance of two squares: the files and the ranks between them.
func Distance(a, b chess.Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files) + max(ranks, -ranks)
}

// ChessPressure is for the side that has just moved. It likes pawns that are far on, and a king that is
// near the other men, above all the pawns. With no pawn on the board, it likes the other king near a corner.
func ChessPressure(p *chess.Position) float64 {
	const perPawnStep = 1.5
	us, size := p.Turn().Other(), p.Size()
	king, other := p.King(us), p.King(us.Other())
	var advance, pawns, pawnDistance float64
	for sq, piece := range p.Men() {
		if piece.Role() != chess.Pawn {
			continue
		}
		pawns++
		pawnDistance += float64(Distance(king, sq))
		if piece.Color() == us {
			advance += perPawnStep * float64([...]int{sq.Rank(), size.Ranks - 1 - sq.Rank()}[us])
		}
	}
	if king == chess.NoSquare || other == chess.NoSquare {
		return advance
	}
	kingDistance := float64(Distance(king, other))
	if pawns > 0 {
		return advance - pawnDistance/pawns - kingDistance/2
	}
	toCorner := min(other.File(), size.Files-1-other.File()) + min(other.Rank(), size.Ranks-1-other.Rank())
	return -kingDistance - float64(toCorner)
}

// MorrisPressure counts the empty points that would close a mill of the side that has just moved.
func MorrisPressure(p morris.Position) float64 {
	own := p.Side(p.Turn().Other()).Board
	return float64((own.Closers() &^ own &^ p.Side(p.Turn()).Board).Count())
}
