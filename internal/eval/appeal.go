package eval

import (
	"cmp"
	"math"
	"slices"

	"github.com/verdict-solver/verdict/chess"
	"github.com/verdict-solver/verdict/internal/game"
	"github.com/verdict-solver/verdict/morris"
)

// Likelihood guesses how readily a player who has not worked a position out would make a move.
// It is the logarithm of the move's odds, so only the difference between two moves has a meaning.
func Likelihood(p game.Position, m game.Move) float64 {
	// The first pawn that is won or lost counts for most, so that a player still considers giving up a piece.
	const perMaterial, forCheck = 1.3, 1.0
	after := p.After(m)
	gain := float64(Gain(p, after))
	likelihood := Of(p).Appeal(m) + perMaterial*math.Copysign(math.Log2(1+math.Abs(gain)), gain)
	if after.InCheck() {
		likelihood += forCheck
	}
	return likelihood
}

// ChessAppeal likes a capture, a pawn that runs, and a king that comes nearer to where the play is.
func ChessAppeal(p *chess.Position, m chess.Move) (appeal float64) {
	const forCapture, forPush, forRun, forUnderPromotion, perKingStep = 1.0, 0.3, 2.0, -2.0, 1.0
	if p.IsCapture(m) {
		appeal += forCapture
	}
	switch role := p.At(m.From).Role(); {
	case m.Promotion != chess.NoRole && m.Promotion != BestPromotion(p.Rules()):
		appeal += forUnderPromotion
	case role == chess.Pawn && !isOutrun(p, m.To):
		appeal += forPush + forRun/math.Sqrt(float64(1+StepsToGo(p, p.Turn(), m.To)))
	case role == chess.King:
		appeal += perKingStep * approach(p, m)
	}
	return appeal
}

// StepsToGo returns the ranks that a side's pawn has yet to advance.
func StepsToGo(p *chess.Position, side chess.Color, pawn chess.Square) int {
	return [...]int{p.Size().Ranks - 1 - pawn.Rank(), pawn.Rank()}[side]
}

// isOutrun reports whether a pawn on a square comes too late in the pawn race, where the other side has no king and wins by promoting.
func isOutrun(p *chess.Position, pawn chess.Square) bool {
	if p.King(p.Turn().Other()) != chess.NoSquare {
		return false
	}
	for sq, piece := range p.Men() {
		if piece == chess.Pawn.Of(p.Turn().Other()) && StepsToGo(p, piece.Color(), sq) <= StepsToGo(p, p.Turn(), pawn)+1 {
			return true
		}
	}
	return false
}

// approach returns how much nearer a king's move comes to the path of a pawn: above all to that of
// the pawns that are far on. With no pawn on the board, it is to the other king and the centre.
func approach(p *chess.Position, m chess.Move) float64 {
	nearer := func(file, rank float64) float64 {
		distance := func(sq chess.Square) float64 { return math.Hypot(float64(sq.File())-file, float64(sq.Rank())-rank) }
		return distance(m.From) - distance(m.To)
	}
	var sum, weights float64
	for sq, piece := range p.Men() {
		if piece.Role() != chess.Pawn {
			continue
		}
		// A king that is far off heads for where the pawn will be by then.
		toGo := StepsToGo(p, piece.Color(), sq)
		ahead := min(toGo, max(1, Distance(m.From, sq)/2)) * (1 - 2*int(piece.Color()))
		weight := 1 / float64(toGo)
		if piece.Color() == p.Turn() {
			weight /= 2
		}
		sum += weight * nearer(float64(sq.File()), float64(sq.Rank()+ahead))
		weights += weight
	}
	if weights > 0 {
		return sum / weights
	}
	other := p.King(p.Turn().Other())
	return (nearer(float64(other.File()), float64(other.Rank())) + nearer(float64(p.Size().Files-1)/2, float64(p.Size().Ranks-1)/2)) / 2
}

// MorrisAppeal likes a move that closes a mill, makes one ready, or takes away the opponent's room to move.
func MorrisAppeal(p morris.Position, m morris.Move) float64 {
	const forMill, perOpenMill, perStep = 1.5, 0.6, 0.25
	after := p.After(m)
	own, other := after.Side(p.Turn()).Board, after.Side(after.Turn()).Board
	empty := morris.AllPoints &^ own &^ other
	appeal := perOpenMill * float64((own.Closers()&empty).Count()-(other.Closers()&empty).Count())
	appeal += perStep * float64((own.Neighbors()&empty).Count()-(other.Neighbors()&empty).Count())
	if m.Take != morris.NoPoint {
		appeal += forMill
	}
	return appeal
}

// ByAppeal returns a position's moves, the most tempting first.
func ByAppeal(p game.Position) []game.Move {
	type rated struct {
		move   game.Move
		appeal float64
	}
	moves, looks := p.Moves(), Of(p)
	all := make([]rated, len(moves))
	for i, m := range moves {
		all[i] = rated{m, looks.Appeal(m)}
	}
	slices.SortFunc(all, func(a, b rated) int { return cmp.Or(cmp.Compare(b.appeal, a.appeal), cmp.Compare(a.move, b.move)) })
	for i, r := range all {
		moves[i] = r.move
	}
	return moves
}
